import gc

import pytest
from PySide6.QtCore import QSettings

from coursepath_gui import theme
from coursepath_gui.context import Context
from coursepath_gui.window import MainWindow


@pytest.fixture(autouse=True)
def _collect_only_between_tests():
    """As in the app, the collector must not run on a worker, where it would destroy widgets of the main thread."""
    gc.disable()
    yield
    gc.collect()
    gc.enable()


@pytest.fixture
def context(qapp, workspace, tmp_path):
    theme.apply("Light")
    made = Context(workspace, QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat))
    yield made
    made.close()


@pytest.fixture
def settle(qtbot, context):
    """Waits until all background work has ended, and its results are shown."""

    def wait():
        context.change(lambda: None)  # Makes the window notice what the test wrote to the workspace directly.
        qtbot.waitUntil(lambda: context.workers.idle, timeout=120_000)

    return wait


@pytest.fixture
def window(qtbot, context):
    made = MainWindow(context)
    qtbot.addWidget(made)
    made.resize(1366, 730)
    made.show()
    return made
