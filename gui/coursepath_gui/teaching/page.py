"""The Teaching page."""

from PySide6.QtWidgets import QTabWidget

from coursepath_gui.context import Context
from coursepath_gui.page import Page
from coursepath_gui.teaching.curves_pane import CurvesPane
from coursepath_gui.teaching.method_form import MethodForm
from coursepath_gui.teaching.models_pane import ModelsPane
from coursepath_gui.teaching.picks_pane import PicksPane
from coursepath_gui.teaching.policy_pane import PolicyPane
from coursepath_gui.teaching.preview_pane import PreviewPane
from coursepath_gui.teaching.scores_pane import ScoresPane
from coursepath_gui.widgets.layout import PAGE_MARGIN, column, row
from coursepath_gui.widgets.text import title

_LAST_TAB = "teaching/tab"


class TeachingPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.form = MethodForm(context)
        self.policy, self.curves, self.scores = PolicyPane(context), CurvesPane(context), ScoresPane(context)
        self.preview, self.picks, self.models = PreviewPane(context), PicksPane(context), ModelsPane(context)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Views of the teaching")
        for pane, name in (
            (self.policy, "Current policy"),
            (self.curves, "Learning curves"),
            (self.scores, "Test scores"),
            (self.preview, "Preview"),
            (self.picks, "Your picks"),
            (self.models, "Student models"),
        ):
            self.tabs.addTab(pane, name)
        self.tabs.setCurrentIndex(int(str(context.settings.value(_LAST_TAB, 0))))
        self.tabs.currentChanged.connect(lambda index: context.settings.setValue(_LAST_TAB, index))
        body = row(self.form, self.tabs, grow=self.tabs)
        body.setSpacing(PAGE_MARGIN)
        self.setLayout(column(title("Teaching"), body, grow=body, margin=PAGE_MARGIN))
