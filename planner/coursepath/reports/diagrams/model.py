"""What a diagram shows. It says nothing of where things go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from coursepath.reports.tones import Tone

Line = Literal["solid", "dashed", "dotted", "dash-dot", "double"]
Head = Literal["arrow", "hollow arrow", "dot", "hollow dot", "none"]


@dataclass(frozen=True)
class NodeStyle:
    meaning: str = ""  # Its line in the legend, if it needs one.
    tone: Tone = "muted"
    line: Line = "solid"
    shape: Literal["card", "square", "stack", "junction"] = "card"  # A junction is a small pill, such as "or".
    bold: bool = False
    wash: float = 0.0  # How much of the tone fills it, from 0 to 1.
    symbol: str = ""  # One character in its corner.


@dataclass(frozen=True)
class EdgeStyle:
    meaning: str = ""
    tone: Tone = "muted"
    line: Line = "solid"
    head: Head = "arrow"


@dataclass(frozen=True)
class Node:
    id: str
    title: str
    subtitle: str = ""
    note: str = ""  # A last line in small print.
    style: NodeStyle = NodeStyle()
    shade: float | None = None  # A measure from 0 to 1, which replaces the style's wash.
    figure: str = ""  # That measure in its own unit, shown beside the title.
    tooltip: str = ""
    data: Mapping[str, str | float] = field(default_factory=dict, compare=False)  # More columns for GraphML.


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    style: EdgeStyle = EdgeStyle()
    weight: float = 0.0  # From 0 to 1; a heavier edge is thicker.
    tooltip: str = ""


@dataclass(frozen=True)
class Diagram:
    """Edges run from left to right. They may form loops, but each end must be among the nodes."""

    title: str
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    caption: str = ""
    focus: str | None = None  # The node to keep in view when the whole does not fit.
    shading: str = ""  # What the nodes' shade measures, for the legend.
    ranked: bool = False  # Each column lists its nodes in the order given, even if more edges cross.
