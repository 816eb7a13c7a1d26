"""A sortable table of records, described by its columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from coursepath_gui.widgets.text import tooltip

T = TypeVar("T")
_Index = QModelIndex | QPersistentModelIndex
_NO_PARENT = QModelIndex()
_SHOWN, _TOOLTIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole  # Looking these up is slow.
_ROWS_MEASURED = 60
_CELL_PADDING = 10
_WIDEST_FITTED_COLUMN = 260


@dataclass(frozen=True)
class Column(Generic[T]):
    header: str
    value: Callable[[T], Any]  # What is sorted and exported; None is an empty cell.
    format: str | Callable[[Any], str] = ""  # A specification for showing it, such as ".0%", or a function.
    stretch: bool = False

    def text(self, record: T) -> str:
        value = self.value(record)
        if value is None:
            return ""
        return self.format(value) if callable(self.format) else format(value, self.format)


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[Any]], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.records: list[Any] = []

    def rowCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.records)

    def columnCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _SHOWN) -> object:
        wanted = role == _SHOWN and orientation == Qt.Orientation.Horizontal
        return self.columns[section].header if wanted else None

    def data(self, index: _Index, role: int = _SHOWN) -> object:
        if role not in (_SHOWN, _TOOLTIP):
            return None
        text = self.columns[index.column()].text(self.records[index.row()])
        return text if role == _SHOWN else tooltip(text)

    def replace(self, records: Sequence[Any], by: int, order: Qt.SortOrder) -> None:
        self.beginResetModel()
        self.records = list(records)
        if 0 <= by < len(self.columns):
            value = self.columns[by].value
            filled = [record for record in records if value(record) is not None]
            filled.sort(key=value, reverse=order == Qt.SortOrder.DescendingOrder)
            self.records = filled + [record for record in records if value(record) is None]
        self.endResetModel()


class RecordTable(QTableView, Generic[T]):
    record_selected = Signal(object)
    record_activated = Signal(object)  # By double click or Enter.

    def __init__(self, accessible_name: str, columns: Sequence[Column[T]]) -> None:
        super().__init__()
        self._model = _Model(columns, self)
        self._given: Sequence[T] = ()
        self.setModel(self._model)
        self.setAccessibleName(accessible_name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self._set_up_header(self.horizontalHeader())
        self.selectionModel().currentRowChanged.connect(self._announce_selection)
        self.activated.connect(self._announce_activation)

    @property
    def records(self) -> list[T]:
        """In the order shown."""
        return self._model.records

    @property
    def current(self) -> T | None:
        index = self.currentIndex()
        return self.records[index.row()] if index.isValid() else None

    def set_records(self, records: Sequence[T]) -> None:
        self._given = records
        self._arrange()
        for index in range(len(self._model.columns)):
            self._fit_column(index)

    def set_columns(self, columns: Sequence[Column[T]]) -> None:
        """Starts again, with no records and no sorting."""
        self._model.beginResetModel()
        self._given = self._model.records = []
        self._model.columns = columns
        self._model.endResetModel()
        self._stretch_columns()
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def select_first(self, wanted: Callable[[T], bool]) -> bool:
        position = next((index for index, record in enumerate(self.records) if wanted(record)), None)
        if position is not None:
            self.selectRow(position)
        return position is not None

    def as_rows(self) -> list[Sequence[object]]:
        """The header and the values, for export."""
        columns = self._model.columns
        values = ([column.value(record) for column in columns] for record in self.records)
        return [[column.header for column in columns], *values]

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.currentIndex().isValid() and not self.selectionModel().hasSelection():
            self.selectRow(self.currentIndex().row())  # Qt makes the first row current without showing it.

    def _set_up_header(self, header: QHeaderView) -> None:
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._arrange)
        header.sortIndicatorChanged.connect(self._fit_column)
        self._stretch_columns()

    def _stretch_columns(self) -> None:
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        header.setStretchLastSection(not any(column.stretch for column in self._model.columns))
        for index, column in enumerate(self._model.columns):
            header.setSectionResizeMode(index, modes.Stretch if column.stretch else modes.Interactive)

    def _fit_column(self, index: int) -> None:
        """Qt would keep room for the sorting arrow in every column. Only the sorted one needs it."""
        header, columns = self.horizontalHeader(), self._model.columns
        if 0 <= index < len(columns) and not columns[index].stretch:
            texts = {columns[index].header, *map(columns[index].text, self.records[:_ROWS_MEASURED])}
            width = max(map(self.fontMetrics().horizontalAdvance, texts)) + _CELL_PADDING
            if index == header.sortIndicatorSection():
                width = max(width, header.sectionSizeHint(index))
            self.setColumnWidth(index, min(width + _CELL_PADDING, _WIDEST_FITTED_COLUMN))

    def _arrange(self) -> None:
        header, selected = self.horizontalHeader(), self.current
        self._model.replace(self._given, header.sortIndicatorSection(), header.sortIndicatorOrder())
        if selected is not None:
            self.select_first(lambda record: record == selected)

    def _announce_selection(self, index: QModelIndex) -> None:
        if index.isValid():
            self.record_selected.emit(self.records[index.row()])

    def _announce_activation(self, index: QModelIndex) -> None:
        self.record_activated.emit(self.records[index.row()])
