"""Keeps numpy out of start-up, where it would be a fifth of the time."""

import sys
from importlib import import_module


def load_storage_quickly() -> None:
    """sqlite-utils loads numpy if it can, only to guess column types, which our migrations state.

    Call it before any thread starts, since numpy seems absent meanwhile.
    """
    if "numpy" not in sys.modules:
        sys.modules["numpy"] = None  # type: ignore[assignment]  # Python's own mark for "cannot be imported".
        try:
            import_module("coursepath.workspace.workspace")
        finally:
            del sys.modules["numpy"]
