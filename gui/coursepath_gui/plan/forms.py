"""Short dialogs, and the fields in them."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from coursepath.catalog.course import CourseKey, Season
from coursepath.planning.terms import Term
from coursepath_gui.context import Context
from coursepath_gui.widgets.layout import PAGE_MARGIN, Item, column, row
from coursepath_gui.widgets.pickers import CoursePicker, InstitutionPicker
from coursepath_gui.widgets.text import note

_WIDTH = 440


class Form(QDialog):
    """Some widgets above Cancel and a button named after what it does. It deletes itself when closed."""

    def __init__(self, parent: QWidget, title: str, verb: str = "") -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(_WIDTH)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go_ahead = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go_ahead.setDefault(bool(verb))
        self.go_ahead.setHidden(not verb)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *items: Item, grow: Item = None) -> None:
        self.setLayout(column(*items, self.buttons, grow=grow, margin=PAGE_MARGIN))

    def ask(self, then: Callable[[], object]) -> None:
        self.accepted.connect(then)
        self.open()


def fields(*rows: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for label, widget in rows:
        widget.setAccessibleName(widget.accessibleName() or label)
        layout.addRow(label, widget)
    return layout


def credits_box(value: float | None, unset: str) -> QDoubleSpinBox:
    """Zero stands for no value, and shows as `unset`."""
    box = _CreditsBox(maximum=999, specialValueText=unset)
    box.setValue(value or 0)
    return box


def split_list(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, text.replace(";", ",").replace("\n", ",").split(",")))))


def ask_name(parent: QWidget, title: str, verb: str, name: str, then: Callable[[str], object]) -> None:
    form, edit = Form(parent, title, verb), QLineEdit(name, maxLength=100)
    edit.selectAll()
    form.lay_out(fields(("Name", edit)))
    form.ask(lambda: then(edit.text()))


def ask_course(
    parent: QWidget, context: Context, title: str, institution: str, then: Callable[[CourseKey], object]
) -> None:
    form = Form(parent, title)
    school, picker = InstitutionPicker(context, "Catalog"), CoursePicker(context, "Code or title")
    school.select(institution)
    picker.institution = school.institution
    school.institution_changed.connect(lambda: setattr(picker, "institution", school.institution))
    picker.course_picked.connect(then)
    picker.course_picked.connect(form.accept)
    for each in form.buttons.buttons():
        each.setProperty("autoDefault", False)  # Enter picks a course.
    advice = note("A course from another catalog is planned beside those of your own.")
    form.lay_out(fields(("Course", picker), ("From", school)), advice)
    form.open()


class TermEdit(QWidget):
    def __init__(self, term: Term | None, *, optional: bool = False) -> None:
        super().__init__()
        self.season, self.year = QComboBox(), QSpinBox(minimum=1950, maximum=2150)
        self.season.setAccessibleName("Season")
        self.year.setAccessibleName("Year")
        self.season.addItems(["Not given"] * optional + list(Season))
        self.season.setCurrentText(term.season if term else "")
        self.year.setValue(term.year if term else date.today().year)
        self.setLayout(row(self.season, self.year))

    @property
    def term(self) -> Term | None:
        season = self.season.currentText()
        return Term(self.year.value(), Season(season)) if season in list(Season) else None


class _CreditsBox(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g")
