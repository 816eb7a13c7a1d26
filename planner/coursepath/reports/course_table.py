"""A graph of courses as rows."""

from coursepath.reports.course_diagram import CourseDiagram
from coursepath.reports.diagrams.model import Edge


def course_table(graph: CourseDiagram) -> list[list[str]]:
    """Each card, with the links drawn into it."""
    nodes = {node.id: node for node in graph.diagram.nodes}
    into: dict[str, list[Edge]] = {name: [] for name in nodes}
    for edge in graph.diagram.edges:
        into[edge.target].append(edge)

    def words(edge: Edge) -> str:
        source = nodes[edge.source]
        if source.style.shape != "junction":
            return source.title + ("" if edge.style.meaning in ("", "Prerequisite") else f" [{edge.style.meaning}]")
        parts = [words(each) for each in into[source.id]]
        plain = source.title in ("and", "or")
        return (
            f"({f' {source.title} '.join(parts)})" if plain else f"{source.title} ({', '.join(parts) or source.note})"
        )

    cards = [node for node in nodes.values() if node.style.shape != "junction"]
    rows = (
        [node.title, node.subtitle, node.style.meaning, node.note, "; ".join(map(words, into[node.id]))]
        for node in cards
    )
    return [["Code", "Title", "State", "Note", "After"], *rows]
