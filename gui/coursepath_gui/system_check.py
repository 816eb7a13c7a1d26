"""Says what to install when Qt cannot start. Qt itself would abort, and blame the wrong library."""

import ctypes
import os
import sys

_BASE_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1 fonts-dejavu-core",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
NO_DISPLAY = (
    "There is no display to open a window on. Start Coursepath from a desktop, or use the command line "
    "(./run cli, or coursepath-cli). For a virtual screen: sudo apt-get install xvfb xauth, then xvfb-run ./run"
)


def obstacle(needs_screen: bool) -> str | None:
    """What keeps Qt from starting and how to mend it, if anything does."""
    if sys.platform != "linux":
        return None
    on_wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
    on_x11 = needs_screen and not on_wayland and os.environ.get("QT_QPA_PLATFORM", "xcb") == "xcb"
    needed = _BASE_LIBRARIES | (_X11_LIBRARIES if on_x11 else {})
    if missing := [library for library in needed if not _loads(library)]:
        packages = " ".join(needed[library] for library in missing)
        return f"Qt needs {', '.join(missing)}. On Debian or Ubuntu, run:\n  sudo apt-get install {packages}"
    return NO_DISPLAY if on_x11 and not os.environ.get("DISPLAY") else None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    sys.exit(obstacle(needs_screen=False))
