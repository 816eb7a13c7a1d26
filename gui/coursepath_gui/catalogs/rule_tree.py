"""A course's rules drawn as a tree, beside the sentence that they were read from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from coursepath.catalog.course import Catalog, Course
from coursepath.catalog.rules import AllOf, AnyOf, Rule, Take
from coursepath.phrasing import titled
from coursepath_gui import theme
from coursepath_gui.widgets.layout import STRETCH, Item, clear, column, panel, row
from coursepath_gui.widgets.link_button import LinkButton
from coursepath_gui.widgets.text import Label, Tone, note

T = TypeVar("T")
_SHOWN_AT_FIRST = 8
_SHOWN_PER_CLICK = 40
_INDENT = 14


def selectable(text: str = "", tone: Tone = "text") -> Label:
    label = Label(text, tone, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setMinimumWidth(40)  # Or one long word would widen the pane.
    return label


class GrowingList(QWidget, Generic[T]):
    """Shows the first few items, and more on request: a wildcard can stand for hundreds of courses."""

    def __init__(self, items: Sequence[T], build: Callable[[T], QWidget]) -> None:
        super().__init__()
        self._waiting, self._build = list(items), build
        self._column = column()
        self._column.setSpacing(2)
        self._more: LinkButton | None = None
        self.setLayout(self._column)
        self._show(_SHOWN_AT_FIRST + (len(items) == _SHOWN_AT_FIRST + 1))

    def _show(self, count: int) -> None:
        shown, self._waiting = self._waiting[:count], self._waiting[count:]
        for item in shown:
            self._column.addWidget(self._build(item))
        if self._more:
            self._more.hide()
        if self._waiting:
            self._more = LinkButton(f"{len(self._waiting):,} more…", partial(self._show, _SHOWN_PER_CLICK))
            self._column.addWidget(self._more)


class _Branch(QWidget):
    """A caption over its parts, which a line holds together: solid for all of them, dotted for a choice."""

    def __init__(self, caption: str, parts: QWidget, *, is_choice: bool) -> None:
        super().__init__()
        self._parts, self._is_choice = parts, is_choice
        parts.setContentsMargins(_INDENT, 0, 0, 2)
        layout = column(note(caption), parts)
        layout.setSpacing(2)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        brush = Qt.BrushStyle.Dense4Pattern if self._is_choice else Qt.BrushStyle.SolidPattern
        with QPainter(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QBrush(theme.tint(theme.colors().muted, 0.7), brush))
            painter.drawRect(QRectF(3, self._parts.y() + 2, 2, self._parts.height() - 6))


class RuleTree(QWidget):
    """Courses are links if there is a way to open them."""

    def __init__(self, open_course: Callable[[str], object] | None = None) -> None:
        super().__init__()
        self._open_course = open_course
        self._column = column()
        self.setLayout(self._column)

    def show_course(self, course: Course, catalog: Catalog) -> None:
        items: list[Item] = []
        if course.prerequisites:
            items.append(self._node(catalog, course.prerequisites))
        if course.corequisites:
            alongside = panel(column(self._node(catalog, course.corequisites)))
            items.append(_Branch("Before it or in the same term", alongside, is_choice=False))
        if not items:
            items.append(note("Nothing is required."))
        items += [selectable(f"⚠ {doubt.message}", "warning") for doubt in course.doubts]
        clear(self._column)
        self._column.addLayout(column(*items))

    def _node(self, catalog: Catalog, rule: Rule) -> QWidget:
        match rule:
            case Take():
                return self._course(catalog, rule)
            case AllOf(parts):
                return _Branch("All of", GrowingList(parts, partial(self._node, catalog)), is_choice=False)
            case AnyOf(parts, count, label):
                caption = ("One of" if count == 1 else f"{count} of") + (f": {label}" if label else "")
                return _Branch(caption, GrowingList(parts, partial(self._node, catalog)), is_choice=True)
        return selectable(f"“{rule.text}”")

    def _course(self, catalog: Catalog, take: Take) -> QWidget:
        course = catalog.courses.get(take.code)
        caption = titled(take.code, course.title) if course else take.code
        link = course and self._open_course and LinkButton(caption, partial(self._open_course, take.code))
        remarks = [
            "" if course else "not in this catalog",
            f"at least {take.min_grade}" if take.min_grade else "",
            "may be taken in the same term" if take.concurrent else "",
        ]
        layout = column(link or selectable(caption))
        layout.setSpacing(0)
        if remark := ", ".join(filter(None, remarks)):
            layout.addWidget(Label(f"  {remark}", "muted" if course else "warning", wrap=True))
        return panel(layout)


class Reading(QWidget):
    """The tree beside the words behind it, which are marked if they are the user's own."""

    def __init__(self, open_course: Callable[[str], object]) -> None:
        super().__init__()
        self.tree, self.author, self.sentence = RuleTree(open_course), Label(wrap=True), selectable()
        self._words = panel(column(self.author, self.sentence, STRETCH))
        layout = row()
        layout.setSpacing(20)
        layout.addLayout(column(self.tree, STRETCH), 3)
        layout.addWidget(self._words, 2)
        self.setLayout(layout)

    def show_course(self, course: Course, catalog: Catalog) -> None:
        self.tree.show_course(course, catalog)
        self.author.setText("✎ Edited by you, not the registrar's word" if course.edited else "The catalog says")
        self.author.set_tone("warning" if course.edited else "muted")
        self.sentence.setText(course.requisite_text)
        self._words.setVisible(bool(course.requisite_text or course.edited))
