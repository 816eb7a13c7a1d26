"""The queue of suggestions, decided with one key each."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QPushButton

from coursepath.operations.reviewing import Item, Kind, Question, decide, review_queue, verdicts
from coursepath.phrasing import counted
from coursepath.progress import Progress
from coursepath.workspace import catalogs, decisions, models
from coursepath_gui.context import Context
from coursepath_gui.page import Page
from coursepath_gui.review.evidence_pane import EvidencePane
from coursepath_gui.widgets.dialogs import export_csv
from coursepath_gui.widgets.empty_state import OrEmpty
from coursepath_gui.widgets.layout import SPACING, STRETCH, button, column, panel, row
from coursepath_gui.widgets.model_state import ModelStateLine
from coursepath_gui.widgets.pickers import DepartmentPicker, InstitutionPicker
from coursepath_gui.widgets.splitter import splitter
from coursepath_gui.widgets.table import Column, RecordTable
from coursepath_gui.widgets.task_bar import TaskBar
from coursepath_gui.widgets.text import Label

_VIEWS: dict[str, Kind | None] = {
    "Likely missing prerequisites": Kind.MISSING,
    "Doubtful declared prerequisites": Kind.DOUBTFUL,
    "Suggested equivalents": Kind.EQUIVALENT,
    "Already decided": None,
}
_STATES = {None: "Open", True: "Accepted", False: "Rejected"}
_COLUMNS: list[Column[Item]] = [
    Column("Course", lambda item: item.question.course.code, stretch=True),
    Column("Link", lambda item: "equals" if item.question.kind is Kind.EQUIVALENT else "needs"),
    Column("Other course", lambda item: item.question.other.code, stretch=True),
    Column("Predicted", lambda item: item.score, ".0%"),
    Column("State", lambda item: _STATES[item.verdict]),
]


class ReviewQueue(Page):
    """Asking the model is slow, so a decision only filters the list that it gave."""

    watches = (*catalogs.TABLES, *models.TABLES)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._asking, self._filtering = context.task(self), context.task(self)
        self._suggested: list[Item] = []
        self._left_out: set[Question] = set()  # Already decided when the model was asked.
        self.view = QComboBox()
        self.view.setAccessibleName("What to review")
        self.view.addItems(list(_VIEWS))
        self.institution = InstitutionPicker(context, "Institution under review")
        self.department = DepartmentPicker(context, self.institution, "Department under review")
        self.source = InstitutionPicker(context, "Where the equivalents come from")
        self.source.setCurrentIndex(min(1, self.source.count() - 1))
        self._from = panel(row(Label("from"), self.source))
        self.table, self.evidence = RecordTable("Suggestions", _COLUMNS), EvidencePane(context)
        self._count = Label(tone="muted")
        self._lay_out()
        self.table.record_selected.connect(self.evidence.show_item)
        self.view.currentIndexChanged.connect(self.refresh)
        self.institution.institution_changed.connect(self.refresh)
        self.department.department_changed.connect(self.refresh)
        self.source.institution_changed.connect(self.refresh)
        context.changed.connect(self._notice_decisions)

    def refresh(self) -> None:
        kind, institution = self._kind, self.institution.institution
        source, department, workspace = self.source.institution, self.department.department, self.context.workspace
        self._from.setVisible(kind is Kind.EQUIVALENT)
        self.department.setVisible(kind is not None)
        self._filtering.cancel()
        self._suggested = []
        if institution is None:
            self.body.show_empty("Nothing to review", "Import a catalog first, from the File menu.")
            return

        def ask(progress: Progress) -> tuple[list[Item], dict[Question, bool]]:
            decided = verdicts(workspace)
            if kind is None:
                return [], decided
            items = review_queue(workspace, kind, institution, source=source, department=department, progress=progress)
            return items, decided

        self.body.show_empty("Asking the model…", "A large catalog is quicker one department at a time.")
        self._asking.start(ask, lambda answer: self._receive(*answer), partial(self.body.show_empty, "No suggestions"))

    @property
    def _kind(self) -> Kind | None:
        return _VIEWS[self.view.currentText()]

    def _lay_out(self) -> None:
        self.accept = self._verdict_button("Accept", "A", True)
        self.reject = self._verdict_button("Reject", "R", False)
        self.reopen = self._verdict_button("Reopen", "O", None)
        listing = column(self.table, row(self._count, STRETCH, button("Export…", self._export)))
        judging = column(self.evidence, row(self.accept, self.reject, self.reopen, STRETCH), grow=self.evidence)
        self.body = OrEmpty(splitter(self.context.settings, "review", (panel(listing), 470), (panel(judging), 700)))
        filters = row(self.view, Label("at"), self.institution, self.department, self._from, STRETCH)
        layout = column(
            filters, TaskBar(self._asking, "Asking"), self.body, ModelStateLine(self.context), grow=self.body
        )
        layout.setContentsMargins(0, SPACING, 0, 0)
        self.setLayout(layout)

    def _verdict_button(self, verb: str, key: str, verdict: bool | None) -> QPushButton:
        widget = button(f"{verb} ({key})", partial(self._decide, verdict), primary=verdict is True)
        shortcut = QShortcut(QKeySequence(key), self, widget.click)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.setAutoRepeat(False)
        return widget

    def _decide(self, verdict: bool | None) -> None:
        if self.body.is_empty or (item := self.table.current) is None:
            return
        # Move on at once, so that a quick second key decides the next item rather than this one again.
        self.table.selectRow(min(self.table.currentIndex().row() + 1, len(self.table.records) - 1))
        self.context.change(partial(decide, self.context.workspace, item.question, verdict))

    def _notice_decisions(self, tables: frozenset[str]) -> None:
        if not tables.isdisjoint(decisions.TABLES) and not self._asking.running:
            self._filtering.start(lambda _: verdicts(self.context.workspace), self._show)

    def _receive(self, items: list[Item], decided: dict[Question, bool]) -> None:
        self._suggested, self._left_out = items, set(decided)
        self._show(decided)
        if not isinstance(self.focusWidget(), QComboBox):
            self.table.setFocus()

    def _show(self, decided: dict[Question, bool]) -> None:
        if self._kind is None:
            here = self.institution.institution
            items = [
                Item(asked, None, verdict) for asked, verdict in decided.items() if asked.course.institution == here
            ]
        elif self._left_out <= decided.keys():
            items = [item for item in self._suggested if item.question not in decided]
        else:
            self.refresh()
            return
        position = max(0, self.table.currentIndex().row()) if self.table.current and not self.body.is_empty else 0
        self.table.set_records(items)
        self._count.setText(counted(len(items), "open question" if self._kind else "decision"))
        self.reopen.setEnabled(self._kind is None)
        if not items:
            advice = "Try another department or another list." if self._kind else "What you decide is listed here."
            self.body.show_empty("Nothing here", advice)
            return
        self.body.show_content()
        if self.table.current is None:
            self.table.selectRow(min(position, len(items) - 1))

    def _export(self) -> None:
        export_csv(self, self.context, self.view.currentText(), self.table.as_rows())
