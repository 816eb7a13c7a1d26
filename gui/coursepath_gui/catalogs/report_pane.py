"""What to check in a catalog: doubtful rules, unknown codes, loops, and warnings about its file."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QTabWidget

from coursepath.catalog.course import Catalog
from coursepath.catalog.report import CatalogReport, catalog_report
from coursepath.phrasing import listed
from coursepath_gui.catalogs.findings import Finding, FindingsPane
from coursepath_gui.catalogs.rule_tree import selectable
from coursepath_gui.context import Context
from coursepath_gui.widgets.empty_state import OrEmpty
from coursepath_gui.widgets.layout import SPACING, STRETCH, column, panel, scrolling

# Pills, so that they do not look like a second row of the page's tabs.
_PILLS = """
QTabBar::tab { margin: 8px 6px 0 0; padding: 4px 12px; border: 1px solid palette(mid); border-radius: 11px; }
QTabBar::tab:selected { background: palette(highlight); color: palette(highlighted-text); }
"""


class Findings(NamedTuple):
    catalog: Catalog
    report: CatalogReport
    doubts: list[Finding]
    unknown: list[Finding]
    loops: list[Finding]


def findings_in(catalog: Catalog) -> Findings:
    """For the worker."""
    report, courses = catalog_report(catalog), catalog.courses
    loops = [
        (loop, f"In the loop {listed(loop, most=8)}" if len(loop) > 1 else "Needs itself") for loop in report.loops
    ]
    return Findings(
        catalog,
        report,
        [Finding(course, " ".join(doubt.message for doubt in course.doubts)) for course in report.to_review],
        [Finding(courses[code], f"Names {each.code}") for each in report.unknown_codes for code in each.named_by],
        [Finding(courses[code], problem) for loop, problem in loops for code in loop],
    )


class ReportPane(QTabWidget):
    def __init__(self, context: Context) -> None:
        super().__init__(documentMode=True)
        self.doubts = FindingsPane(
            context,
            "Rules to review",
            "These sentences can be read in two ways, or were only partly understood. Plans follow the reading shown.",
            can_confirm=True,
        )
        self.unknown = FindingsPane(
            context,
            "Unknown codes",
            "These rules name courses that the catalog lacks. A plan that cannot avoid one asks you to confirm it.",
        )
        self.loops = FindingsPane(
            context, "Loops", "Each of these courses waits for another in its loop, so no student could ever start."
        )
        self.warnings = selectable()
        self._file = OrEmpty(scrolling(panel(column(self.warnings, STRETCH))))
        self.setStyleSheet(_PILLS)
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName("Parts of the report")
        for pane in (self.doubts, self.unknown, self.loops, self._file):
            pane.setContentsMargins(0, SPACING, 0, 0)
            self.addTab(pane, "")

    def show_report(self, findings: Findings, warnings: Sequence[str]) -> None:
        catalog, report = findings.catalog, findings.report
        self.doubts.show_findings(catalog, findings.doubts, "No rule is in doubt")
        self.unknown.show_findings(catalog, findings.unknown, "Every course that a rule names is in the catalog")
        self.loops.show_findings(catalog, findings.loops, "No courses block each other")
        self.warnings.setText("\n\n".join(warnings))
        if warnings:
            self._file.show_content()
        else:
            self._file.show_empty("The whole file was read")
        captions = ("Rules to review", "Unknown codes", "Loops with no way out", "Warnings about the file")
        for index, count in enumerate([*report.counts.values(), len(warnings)]):
            self.setTabText(index, f"{captions[index]} ({count:,})")

    def show_most_urgent(self) -> None:
        """What was left out of the file comes before all else."""
        panes = (self._file, self.doubts, self.unknown, self.loops)
        self.setCurrentWidget(next((pane for pane in panes if not pane.is_empty), self.doubts))
