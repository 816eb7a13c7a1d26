"""The screens between problems: signing in, the start of each part, and the results."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from coursepath.tutor.lessons import lesson_for
from coursepath.tutor.records import LONGEST_NAME, Learner, Stage
from coursepath.tutor.results import results_of, status_of
from coursepath.tutor.skills import TEST_LENGTH, TITLES, Skill
from coursepath_gui.tutor.histogram import Histogram
from coursepath_gui.tutor.parts import Screen, speak, strong
from coursepath_gui.widgets.layout import PAGE_MARGIN, STRETCH, Card, column, row
from coursepath_gui.widgets.skill_report import SkillReport
from coursepath_gui.widgets.table import Column, RecordTable
from coursepath_gui.widgets.text import Label, note, title

PARTS = {
    Stage.PRETEST: "Starting quiz",
    Stage.PRACTICE: "Lessons and practice",
    Stage.POSTTEST: "Final quiz",
}
_INTRODUCTIONS = {
    Stage.PRETEST: (
        "First, what do you know already?",
        f"These {TEST_LENGTH} questions help the tutor to fit the course to you. You get one try at each, and you "
        "won't be told the answers.\n\nIf histograms are new to you, most will be a mystery. That is fine: choose "
        "“I don't know yet” and move on.",
    ),
    Stage.PRACTICE: (
        "Thank you. Now for the good part.",
        "Each skill opens with a short lesson, and then you try it yourself. Take as many tries and hints as you "
        "like: mistakes are how this works.\n\nThe bars along the top show how sure the tutor is that you have each "
        "skill. They rise when you get a problem right at the first try, without a hint.",
    ),
    Stage.POSTTEST: (
        "Practice is done. See how far you have come.",
        f"There are {TEST_LENGTH} last questions, like the ones at the start but with new data. You get one try at "
        "each, with no hints. Your results follow straight after.",
    ),
}
_CARD_WIDTH = 620


class Welcome(Screen):
    started = Signal(str)
    resumed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.name_field = QLineEdit(placeholderText="Your name or a nickname", maxLength=LONGEST_NAME)
        self.name_field.setAccessibleName("Your name or a nickname")
        self.name_field.setTextMargins(6, 5, 6, 5)
        self.main_button = self.step_button("Start", lambda: self.started.emit(self.name_field.text()), primary=True)
        columns: list[Column[Learner]] = [
            Column("Learner", lambda learner: learner.name, stretch=True),
            Column("Progress", status_of),
        ]
        self.learners = RecordTable("Learners on this computer", columns)
        self.learners.record_activated.connect(self._resume)
        self.continue_button = self.step_button("Continue", lambda: self._resume(self.learners.current))
        self._returning = Card(strong("Coming back?"), self.learners, row(STRETCH, self.continue_button))
        self._returning.hide()
        new = Card(
            strong("New here?"), row(self.name_field, self.main_button), note("Your answers stay on this computer.")
        )
        doors = column(new, self._returning, STRETCH)
        doors.setStretch(1, 100)
        layout = row(_invitation(), doors)
        layout.setSpacing(PAGE_MARGIN)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def first_control(self) -> QWidget:
        return self.name_field

    def show_learners(self, learners: Sequence[Learner]) -> None:
        self.learners.set_records([learner for learner in reversed(learners) if learner.local])
        self._returning.setVisible(bool(self.learners.records))
        if self.learners.current is None:
            self.learners.select_first(lambda _: True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.learners.hasFocus():  # There, Enter continues the selected learner.
            super().keyPressEvent(event)

    def _resume(self, learner: Learner | None) -> None:
        if learner:
            self.resumed.emit(learner.id)


class Introduction(Screen):
    done = Signal()

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        headline, text = _INTRODUCTIONS[stage]
        part = Label(f"Part {list(Stage).index(stage) + 1} of {len(Stage)}  ·  {PARTS[stage]}", "accent")
        self.main_button = self.step_button("Begin", self.done.emit, primary=True)
        card = Card(part, title(headline), Label(text, wrap=True), row(STRETCH, self.main_button))
        card.body.setContentsMargins(*(2 * PAGE_MARGIN,) * 4)
        card.body.setSpacing(PAGE_MARGIN)
        card.setFixedWidth(_CARD_WIDTH)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH, STRETCH))
        speak(self, f"{headline} {text}")


class ResultsScreen(Screen):
    """The results at the end, or the progress so far."""

    done = Signal()
    lesson_wanted = Signal(Skill)

    def __init__(self, learner: Learner) -> None:
        super().__init__()
        results = results_of(learner)
        summary = f"You have mastered {results.mastered} of the {len(Skill)} skills."
        if learner.finished:
            before, after = learner.score(Stage.PRETEST), learner.score(Stage.POSTTEST)
            summary = f"You scored {after} of {TEST_LENGTH} in the final quiz, and {before} at the start. {summary}"
        self.summary = strong(summary)
        self.main_button = self.step_button("Finish" if learner.finished else "Go on", self.done.emit, primary=True)
        self.lessons_button = QPushButton("Reread a lesson")
        self.lessons_button.setMinimumHeight(self.main_button.minimumHeight())
        menu = QMenu(self)
        for skill in Skill:
            menu.addAction(TITLES[skill], partial(self.lesson_wanted.emit, skill))
        self.lessons_button.setMenu(menu)
        report, top = SkillReport(results), row(self.summary, self.lessons_button, self.main_button, grow=self.summary)
        self.setLayout(column(top, report, grow=report))
        speak(self, summary)


def _invitation() -> Card:
    sample = Histogram(lesson_for(Skill.DESCRIBING).charts["visits"])
    sample.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # It is decoration, and the name field should come first.
    pitch = Label(
        "A histogram turns a heap of numbers into a picture. In about an hour you will learn to read one and to build "
        "your own, with no statistics needed. The course has a short quiz, lessons with practice that adapts to you, "
        "and a final quiz. Stop whenever you like: you will come back to the same place.",
        wrap=True,
    )
    card = Card(title("Learn to read histograms"), pitch, sample, grow=sample)
    card.body.setContentsMargins(*(PAGE_MARGIN + 4,) * 4)
    card.body.setSpacing(PAGE_MARGIN)
    return card
