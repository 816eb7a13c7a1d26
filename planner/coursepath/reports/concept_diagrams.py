"""The concept graph as diagrams: around one concept, or behind one link between courses."""

from collections.abc import Sequence

from coursepath.catalog.course import CourseKey
from coursepath.catalog.decisions import Link
from coursepath.phrasing import counted
from coursepath.prediction.results import ConceptLink, ConceptNeighbours
from coursepath.reports.diagrams.model import Diagram, Edge, EdgeStyle, Node, NodeStyle

_LEARNED = EdgeStyle("Learned by the model; thicker is stronger", "predicted", "dashed")
_TEACHES = EdgeStyle("Taught in the course", "muted", "solid", "none")
_CONCEPT = NodeStyle("Concept", "predicted")
_FOCUS = NodeStyle(tone="accent", bold=True, wash=0.15)
_COURSE = NodeStyle("Course", "accent", shape="square", bold=True, wash=0.1)
_CAPTION = "Learned from course descriptions; not the registrar's word."


def neighbours_diagram(neighbours: ConceptNeighbours) -> Diagram:
    name, courses = neighbours.concept
    focus = Node("focus", name, f"in {counted(courses, 'course')}", style=_FOCUS, data={"concept": name})
    strongest = _strongest([*neighbours.before, *neighbours.after])
    nodes, edges = [focus], []
    for link in neighbours.before:
        nodes.append(_concept_node("before", link.before, _strength(link, strongest)))
        edges.append(_learned_edge(nodes[-1], focus, link, strongest))
    for link in neighbours.after:
        nodes.append(_concept_node("after", link.after, _strength(link, strongest)))
        edges.append(_learned_edge(focus, nodes[-1], link, strongest))
    return Diagram(f"Before and after {name}", nodes, edges, _CAPTION, focus.id, ranked=True)


def evidence_diagram(link: Link, titles: dict[CourseKey, str], concept_links: Sequence[ConceptLink]) -> Diagram:
    first = _course_node("prerequisite", link.prerequisite, titles)
    then = _course_node("course", link.course, titles)
    before = {each.before: _concept_node("before", each.before) for each in concept_links}
    after = {each.after: _concept_node("after", each.after) for each in concept_links}
    strongest = _strongest(concept_links)
    edges = [
        *(Edge(first.id, node.id, _TEACHES) for node in before.values()),
        *(_learned_edge(before[each.before], after[each.after], each, strongest) for each in concept_links),
        *(Edge(node.id, then.id, _TEACHES) for node in after.values()),
    ]
    title = f"Why {link.prerequisite.code} may prepare for {link.course.code}"
    return Diagram(title, [first, *before.values(), *after.values(), then], edges, _CAPTION)


def concept_of(node: Node) -> str | None:
    return str(node.data["concept"]) if "concept" in node.data else None


def course_of(node: Node) -> CourseKey | None:
    return CourseKey(str(node.data["institution"]), str(node.data["code"])) if "code" in node.data else None


def _concept_node(side: str, name: str, note: str = "") -> Node:
    return Node(f"{side}: {name}", name, note=note, style=_CONCEPT, data={"concept": name})


def _course_node(role: str, key: CourseKey, titles: dict[CourseKey, str]) -> Node:
    return Node(role, key.code, titles[key], key.institution, _COURSE, data=key._asdict())


def _learned_edge(source: Node, target: Node, link: ConceptLink, strongest: float) -> Edge:
    return Edge(source.id, target.id, _LEARNED, link.strength / strongest, f"{link}: {_strength(link, strongest)}")


def _strongest(links: Sequence[ConceptLink]) -> float:
    return max((link.strength for link in links), default=1.0) or 1.0


def _strength(link: ConceptLink, strongest: float) -> str:
    return f"strength {link.strength / strongest:.2f}"
