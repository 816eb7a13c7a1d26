"""The manual, read inside the app."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextDocument
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from coursepath_gui.widgets.layout import SPACING, row
from coursepath_resources import MANUAL

_READ_FIRST = ("students", "advisors", "graphs", "tutors", "workspace", "formats", "requisites", "planning")


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Coursepath manual")
        first = [MANUAL / f"{name}.md" for name in _READ_FIRST]
        self._files = first + sorted(set(MANUAL.glob("*.md")) - set(first))
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.setFixedWidth(230)
        self.contents.setWordWrap(True)
        self.contents.setSpacing(2)
        self.contents.addItems([_title_of(file) for file in self._files])
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Manual page")
        self.text.document().setDocumentMargin(20)
        self.text.anchorClicked.connect(self._follow)
        self.contents.currentRowChanged.connect(self._show_page)
        self.contents.setCurrentRow(0)
        self.setLayout(row(self.contents, self.text, grow=self.text, margin=SPACING))
        self.resize(1080, 660)

    def _show_page(self, position: int) -> None:
        self.text.setSource(QUrl.fromLocalFile(self._files[position]), QTextDocument.ResourceType.MarkdownResource)

    def _follow(self, link: QUrl) -> None:
        if not link.isRelative():
            QDesktopServices.openUrl(link)
        elif (file := MANUAL / link.path()) in self._files:
            self.contents.setCurrentRow(self._files.index(file))


def _title_of(file: Path) -> str:
    return file.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
