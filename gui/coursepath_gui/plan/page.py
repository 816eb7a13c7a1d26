"""The Plan page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QStackedWidget, QTabBar

from coursepath.operations import plan_views
from coursepath.operations.saved_plans import plan_toward
from coursepath.workspace.catalogs import CatalogStore
from coursepath_gui.context import Context
from coursepath_gui.page import Page
from coursepath_gui.places import CatalogImport, Place, PlanToward
from coursepath_gui.plan.compare_tab import CompareTab
from coursepath_gui.plan.header import Header, ask_new_plan
from coursepath_gui.plan.next_tab import NextTab
from coursepath_gui.plan.parts import fresh_menu
from coursepath_gui.plan.record_tab import RecordTab
from coursepath_gui.plan.requirements_tab import RequirementsTab
from coursepath_gui.plan.session import Pane, Session
from coursepath_gui.plan.sharing import fill_share_menu, open_hand_over
from coursepath_gui.plan.terms_tab import TermsTab
from coursepath_gui.widgets.empty_state import OrEmpty
from coursepath_gui.widgets.layout import PAGE_MARGIN, STRETCH, button, column, row

_TAB_STYLE = """
QTabBar::tab { padding: 6px 11px; border: none; border-bottom: 2px solid transparent;
               color: palette(placeholder-text); }
QTabBar::tab:hover { color: palette(text); }
QTabBar::tab:selected { color: palette(text); border-bottom-color: palette(highlight); }
"""


class PlanPage(Page):
    watches = plan_views.WATCHED

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.session = session = Session(context, self)
        self._makers: dict[str, Callable[[Session], Pane]] = {
            "Terms": lambda _: TermsTab(session, lambda: self.open_tab("Requirements")),
            "Record": RecordTab,
            "Requirements": RequirementsTab,
            "Take next": NextTab,
            "Compare": CompareTab,
        }
        self._panes: dict[str, Pane] = {}
        self._stack, self._tabs, self.share = (
            QStackedWidget(),
            QTabBar(drawBase=False, expanding=False),
            QPushButton("Share"),
        )
        self._tabs.setAccessibleName("Views of the plan")
        self._tabs.setStyleSheet(_TAB_STYLE)
        for name in self._makers:
            self._tabs.addTab(name)
        self.share.setMenu(fresh_menu(self.share, partial(fill_share_menu, self, session)))
        self.header = Header(session)
        self._import = button("Import a catalog…", partial(context.go, CatalogImport()), primary=True)
        self._start = button("Start a plan…", partial(ask_new_plan, self, session), primary=True)
        self._open = button("Open a student's file…", partial(open_hand_over, self, session))
        self.body = OrEmpty(self._stack, self._import, self._start, self._open)
        layout = column(row(self.header, STRETCH, self._tabs, self.share), self.body, grow=self.body)
        layout.setContentsMargins(PAGE_MARGIN, 10, PAGE_MARGIN, 10)
        self.setLayout(layout)
        for each in (self.header, self._tabs, self.share):
            each.hide()
        self._tabs.currentChanged.connect(self._switch)
        session.changed.connect(self._redraw)

    def refresh(self) -> None:
        self.session.reload()

    def reveal(self, place: Place) -> None:
        if isinstance(place, PlanToward):
            self.open_tab("Terms")
            work = partial(plan_toward, self.context.workspace, place.course, self.session.wanted_plan)
            self.context.change(work, self.session.open_and_solve)

    def open_tab(self, name: str) -> Pane:
        self._tabs.setCurrentIndex(list(self._makers).index(name))
        return self._switch()

    def _switch(self) -> Pane:
        """A tab is built when it is first wanted, which keeps the page quick to open."""
        name = self._tabs.tabText(self._tabs.currentIndex())
        if name not in self._panes:
            self._panes[name] = self._makers[name](self.session)
            self._stack.addWidget(self._panes[name])
        self._stack.setCurrentWidget(self._panes[name])
        return self._panes[name]

    def _redraw(self) -> None:
        loaded = self.session.loaded
        self.header.setVisible(bool(loaded.students))
        for each in (self._tabs, self.share):
            each.setVisible(loaded.saved is not None)
        if loaded.saved:
            self._switch()
            self.body.show_content()
            return
        has_catalog = bool(CatalogStore(self.context.workspace).names())
        self._import.setVisible(not has_catalog)
        self._start.setVisible(has_catalog)
        if has_catalog:
            self.body.show_empty(
                "Plan your courses",
                "Say what you have taken and what you want to reach, and get the terms that lead there.",
            )
        else:
            self.body.show_empty(
                "A plan needs a catalog", "Import your institution's courses, or open a file that a student gave you."
            )
