"""Files that ship with Coursepath: samples, lessons, icons and weights."""

from pathlib import Path

ROOT = Path(__file__).parent
