"""The table of learners, with mastery shaded so that a weak skill shows down its column."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex
from PySide6.QtGui import QBrush
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from coursepath.tutor.mastery import as_shown, is_mastered
from coursepath.tutor.records import Stage
from coursepath.tutor.results import Results, status_of
from coursepath.tutor.skills import TITLES, Skill
from coursepath_gui import theme
from coursepath_gui.widgets.table import Column, RecordTable

_FACTS: list[Column[Results]] = [
    Column("Learner", lambda results: results.learner.name, stretch=True),
    Column("Progress", lambda results: status_of(results.learner)),
    Column("Pre", lambda results: results.learner.score(Stage.PRETEST)),
    Column("Post", lambda results: results.learner.score(Stage.POSTTEST)),
    Column("Minutes", lambda results: round(results.learner.minutes)),
]


class RosterTable(RecordTable[Results]):
    def __init__(self) -> None:
        super().__init__("Learners", [*_FACTS, *(_mastery_column(place, skill) for place, skill in enumerate(Skill))])
        self.setItemDelegate(_Shading(self))


class _Shading(QStyledItemDelegate):
    def __init__(self, table: RosterTable) -> None:
        super().__init__(table)
        self._table = table

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        if index.column() >= len(_FACTS) and option.text:
            known = self._table.records[index.row()].skills[index.column() - len(_FACTS)].known
            colors = theme.colors()
            if is_mastered(known):
                option.backgroundBrush = QBrush(theme.tint(colors.good, 0.2))
                option.text = f"{option.text} ✓"
            else:
                option.backgroundBrush = QBrush(theme.tint(colors.warning, 0.25 * (1 - known)))


def _mastery_column(place: int, skill: Skill) -> Column[Results]:
    def known(results: Results) -> float | None:
        return None if results.learner.stage is Stage.PRETEST else as_shown(results.skills[place].known)

    return Column(TITLES[skill], known, ".0%")
