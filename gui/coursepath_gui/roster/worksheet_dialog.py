"""Choosing and saving a worksheet."""

import random
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from coursepath.files import write_text
from coursepath.reports.worksheet import worksheet_html
from coursepath.tutor.skills import TITLES, Skill
from coursepath.tutor.worksheet import worksheet
from coursepath_gui.context import Context
from coursepath_gui.roster.worksheet_pdf import write_worksheet_pdf
from coursepath_gui.widgets.dialogs import ask_save_path, save_in_background
from coursepath_gui.widgets.layout import PAGE_MARGIN, column
from coursepath_gui.widgets.text import note

_MOST_PROBLEMS = 200
_LAST_SHEET = 9999


class WorksheetDialog(QDialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context = context
        self.setWindowTitle("Worksheet")
        self.count = QSpinBox(minimum=1, maximum=_MOST_PROBLEMS, value=16)
        self.seed = QSpinBox(minimum=1, maximum=_LAST_SHEET, value=random.randint(1, _LAST_SHEET))
        self.count.setAccessibleName("Problems")
        self.seed.setAccessibleName("Sheet number")
        self.skills = {skill: QCheckBox(TITLES[skill]) for skill in Skill}
        grid, form = QGridLayout(), QFormLayout()
        for place, box in enumerate(self.skills.values()):
            grid.addWidget(box, *divmod(place, 2))
            box.setChecked(True)
            box.toggled.connect(self._require_a_skill)
        form.addRow("&Problems", self.count)
        form.addRow("Sheet &number", self.seed)
        form.addRow("Skills", grid)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        self.save_button = buttons.button(QDialogButtonBox.StandardButton.Save)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        advice = note("The same choices give the same sheet again. The key follows on pages of its own.")
        self.setLayout(column(form, advice, buttons, margin=PAGE_MARGIN))

    def _require_a_skill(self) -> None:
        self.save_button.setEnabled(any(box.isChecked() for box in self.skills.values()))

    def _save(self) -> None:
        count, seed = self.count.value(), self.seed.value()
        skills = [skill for skill, box in self.skills.items() if box.isChecked()]

        def write(path: Path) -> None:
            items = worksheet(count, seed, skills)
            if path.suffix.lower() == ".pdf":
                write_worksheet_pdf(path, items, seed)
            else:
                write_text(path, worksheet_html(items, seed))

        kinds = {".pdf": "PDF", ".html": "Web page"}
        if path := ask_save_path(self, self._context, "Save worksheet", f"Histograms {seed}", kinds):
            save_in_background(self._context, path, write)
            self.accept()
