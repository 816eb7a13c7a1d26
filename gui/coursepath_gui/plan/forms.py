"""Short dialogs, and the fields in them."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPushButton,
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
        self.buttons = QDialogButtonBox()
        self.buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self.go_ahead = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go_ahead.setHidden(not verb)
        self.go_ahead.setEnabled(bool(verb))
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *items: Item, grow: Item = None) -> None:
        self.setLayout(column(*items, self.buttons, grow=grow, margin=PAGE_MARGIN))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)
        self.go_ahead.setDefault(True)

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


class NumberEdit(QLineEdit):
    """A number that may be left out, in which case it shows what that means."""

    def __init__(self, value: float | None, unset: str, *, whole: bool = False) -> None:
        super().__init__(placeholderText=unset)
        pattern = "[0-9]{0,3}" if whole else "[0-9]{0,4}|[0-9]{1,4}[.,][0-9]{0,2}"
        self.setValidator(QRegularExpressionValidator(pattern, self))
        self.set_value(value)

    @property
    def value(self) -> float | None:
        return float(self.text().replace(",", ".")) if self.text() else None

    @property
    def whole(self) -> int | None:
        return None if self.value is None else int(self.value)

    def set_value(self, value: float | None) -> None:
        self.setText("" if value is None else f"{value:g}")
