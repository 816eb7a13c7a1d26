"""Choosing a department of whichever institution is picked."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox

from coursepath.catalog.course import Catalog
from coursepath.catalog.departments import departments, most_structured
from coursepath.workspace.catalogs import CatalogStore
from coursepath_gui.context import Context
from coursepath_gui.widgets.pickers import InstitutionPicker

_ALL = "All departments"
_MOST_COURSES_AT_ONCE = 500  # Asking the model about more takes several seconds.


class DepartmentPicker(QComboBox):
    """`department` is None for all of them, and settled once `ready`. With `narrows`, a large catalog starts on one."""

    department_changed = Signal()

    def __init__(self, context: Context, institutions: InstitutionPicker, name: str, *, narrows: bool = True) -> None:
        super().__init__()
        self._store, self._loading = CatalogStore(context.workspace), context.task(self)
        self._institutions, self._narrows = institutions, narrows
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)
        self.currentTextChanged.connect(self.department_changed)
        institutions.institution_changed.connect(self._start_over)
        context.changed.connect(self._notice_change)
        self._start_over()

    @property
    def ready(self) -> bool:
        return self.count() > 0

    @property
    def department(self) -> str | None:
        return self.currentText() if self.currentIndex() > 0 else None

    def setCurrentText(self, text: str) -> None:
        """While the departments load, the choice is kept for later."""
        self._wanted: str | None = text
        super().setCurrentText(text)

    def _notice_change(self, tables: frozenset[str]) -> None:
        if "courses" in tables:
            self._load()

    def _start_over(self) -> None:
        self._wanted = None
        with QSignalBlocker(self):
            self.clear()
        self._load()

    def _load(self) -> None:
        if name := self._institutions.institution:
            self._loading.start(
                lambda _: self._choices(self._store.load(name)),
                lambda choices: self._show(*choices),
                lambda _: self._show([], None),
            )

    def _choices(self, catalog: Catalog) -> tuple[list[str], str | None]:
        too_many = self._narrows and len(catalog.courses) > _MOST_COURSES_AT_ONCE
        return departments(catalog), most_structured(catalog) if too_many else None

    def _show(self, names: list[str], default: str | None) -> None:
        before, choices = self.currentText(), [_ALL, *names]
        with QSignalBlocker(self):
            self.clear()
            self.addItems(choices)
            super().setCurrentText(next(each for each in (before, self._wanted, default, _ALL) if each in choices))
        if self.currentText() != before:
            self.currentTextChanged.emit(self.currentText())
