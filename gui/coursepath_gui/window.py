"""The main window: a sidebar, and the page that it selects."""

from pathlib import Path

from PySide6.QtCore import QByteArray, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from coursepath_gui.context import Context
from coursepath_gui.page import Page
from coursepath_gui.places import CatalogImport, Place, StudentFile
from coursepath_gui.sidebar import PAGES, Sidebar
from coursepath_gui.widgets.dialogs import show_error
from coursepath_gui.widgets.layout import panel, row
from coursepath_gui.widgets.task_bar import TaskBar

_MESSAGE_MILLISECONDS = 8000


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self._pages: dict[str, Page] = {}
        self._sidebar, self._stack = Sidebar(), QStackedWidget()
        body = row(self._sidebar, self._stack, grow=self._stack)
        body.setSpacing(0)
        self.setCentralWidget(panel(body))
        self.statusBar().addPermanentWidget(TaskBar(context.training, "Training"))
        self.setWindowTitle(f"{context.workspace.path.stem} – Coursepath")
        self.setAcceptDrops(True)
        self.resize(1320, 720)
        if isinstance(geometry := context.settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._sidebar.page_chosen.connect(self._switch_to)
        context.place_wanted.connect(self.go)
        context.announced.connect(self._announce)
        context.workers.failed.connect(self._show_error)

    def open_page(self, name: str) -> Page:
        self._sidebar.select(name)
        return self._pages[name]

    def open_last_page(self) -> None:
        last = self.context.settings.value("page")
        self.open_page(next((entry for entry in PAGES if entry.name == last), PAGES[0]).name)

    def go(self, place: Place) -> None:
        self.open_page(place.page).reveal(place)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        file = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        self.go(StudentFile(file) if file.suffix.lower() == ".cplan" else CatalogImport(file))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.context.settings.setValue("geometry", self.saveGeometry())
        super().closeEvent(event)
        self.closed.emit()

    def _switch_to(self, name: str) -> None:
        if name not in self._pages:
            self._pages[name] = next(entry for entry in PAGES if entry.name == name).build(self.context)
            self._stack.addWidget(self._pages[name])
        self._stack.setCurrentWidget(self._pages[name])
        self.context.settings.setValue("page", name)

    def _announce(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_MILLISECONDS)

    def _show_error(self, message: str) -> None:
        show_error(self, message)
