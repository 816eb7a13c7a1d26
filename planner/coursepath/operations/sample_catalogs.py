"""The invented catalogs that ship with Coursepath."""

from coursepath.operations.importing import import_catalog
from coursepath.workspace.workspace import Workspace
from coursepath_resources import ROOT

FOLDER = ROOT / "samples"
UNIVERSITY = "Sample University"
COLLEGE = "Sample College"
ONLINE = "Sample Online"
FILES = {UNIVERSITY: "university.csv", COLLEGE: "college.csv", ONLINE: "online.csv"}
_NOTE = "An invented, model-written sample."


def add_sample_catalogs(workspace: Workspace) -> None:
    for institution, file in FILES.items():
        import_catalog(workspace, FOLDER / file, institution, note=_NOTE)
