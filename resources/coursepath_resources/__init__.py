"""Files that ship with Coursepath: samples, lessons, icons and weights."""

from pathlib import Path

ROOT = Path(__file__).parent
ICON = ROOT / "icon.svg"
# A wheel carries the manual; a checkout keeps it in docs/.
MANUAL = ROOT / "manual" if (ROOT / "manual").is_dir() else ROOT.parents[1] / "docs"
