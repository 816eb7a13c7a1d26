"""The top of the course: whose it is, which part this is, and how far along they are."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from coursepath.tutor.lessons import lesson_for
from coursepath.tutor.mastery import mastery
from coursepath.tutor.records import Learner, Stage
from coursepath.tutor.skills import TEST_LENGTH
from coursepath_gui.tutor.mastery_bars import MasteryBars
from coursepath_gui.tutor.waypoints import PARTS
from coursepath_gui.widgets.layout import button, column, row
from coursepath_gui.widgets.text import Label, title

_SLIM_BAR = """
QProgressBar { background: palette(mid); border: none; border-radius: 3px; }
QProgressBar::chunk { background: palette(highlight); border-radius: 3px; }
"""


class Header(QWidget):
    progress_wanted = Signal()
    pause_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title, self._name, self.mastery = title(), Label(tone="muted"), MasteryBars()
        self._test_progress = QProgressBar(maximum=TEST_LENGTH, textVisible=False)
        self._test_progress.setAccessibleName("Questions answered")
        self._test_progress.setFixedHeight(6)
        self._test_progress.setStyleSheet(_SLIM_BAR)
        self.progress_button = button("My progress", self.progress_wanted.emit)
        self.pause_button = button("Take a break", self.pause_wanted.emit)
        top = row(self.title, self._name, self.progress_button, self.pause_button, grow=self.title)
        self.setLayout(column(top, self.mastery, self._test_progress))

    def show_learner(self, learner: Learner) -> None:
        """Mastery is hidden in a test, where its movement would be feedback."""
        practising, skill = learner.stage is Stage.PRACTICE, learner.answers[-1].skill
        done = len(learner.settled(learner.stage))
        if learner.finished:
            self.title.setText("You finished the course. Well done!")
        elif practising:
            opened = learner.answers[-1].stage is Stage.PRACTICE
            self.title.setText(lesson_for(skill).title if opened else PARTS[Stage.PRACTICE])
            self.mastery.show_mastery(mastery(learner.answers), skill if opened else "")
        else:
            self.title.setText(f"{PARTS[learner.stage]}: question {done + 1} of {TEST_LENGTH}")
            self._test_progress.setValue(done)
        self._name.setText(learner.name)
        self.mastery.setVisible(practising)
        self.progress_button.setVisible(practising)
        self._test_progress.setVisible(not practising and not learner.finished)
        self.pause_button.setVisible(not learner.finished)
