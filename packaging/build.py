"""Builds the bundle for people without Python: `./run python packaging/build.py`. It lands in dist/."""

import shutil
import sys
from pathlib import Path

import PyInstaller.__main__
from notices import third_party_notices
from PySide6.QtGui import QImage

from coursepath_resources import ICON

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
BUNDLE = DIST / "coursepath"


def render_icon() -> None:
    """Windows and macOS each want the icon in a format of their own."""
    suffix = {"win32": "ico", "darwin": "icns"}.get(sys.platform)
    BUILD.mkdir(exist_ok=True)
    if suffix and not QImage(str(ICON)).save(str(BUILD / f"icon.{suffix}")):
        sys.exit(f"Qt could not write the icon as {suffix}.")


def main() -> None:
    render_icon()
    spec = str(HERE / "coursepath.spec")
    PyInstaller.__main__.run([spec, "--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"])
    (BUNDLE / "THIRD-PARTY-NOTICES.txt").write_text(third_party_notices(BUNDLE), encoding="utf-8")
    shutil.copy(ROOT / "LICENSE", BUNDLE)
    if sys.platform == "linux":
        shutil.copy(ICON, BUNDLE / "coursepath.svg")
        shutil.copy(HERE / "coursepath.desktop", BUNDLE)
        shutil.copy(HERE / "add-to-menu", BUNDLE)
    print(f"Built {BUNDLE}")


if __name__ == "__main__":
    main()
