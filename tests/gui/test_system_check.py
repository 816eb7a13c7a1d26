import os
import subprocess
import sys

import pytest

from coursepath_gui import system_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks these")


def test_without_a_display_the_command_says_what_to_do():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "coursepath_gui"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "sudo apt-get install" in done.stderr
    assert "Traceback" not in done.stderr


def test_only_the_missing_library_is_blamed(monkeypatch):
    monkeypatch.setitem(system_check._BASE_LIBRARIES, "libabsent.so.1", "libabsent1")
    assert system_check.obstacle(needs_screen=False).endswith("sudo apt-get install libabsent1")
