import os
import shutil
import subprocess
import sys
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
MAIN_JOB = """
from pathlib import Path
import coursepath, coursepath_gui, coursepath_learning, coursepath_resources as resources
from coursepath.api import Coursepath
from coursepath.cli.main import main

for package in (coursepath, coursepath_gui, coursepath_learning, resources):
    assert Path(package.__file__).is_relative_to(Path.cwd()), package
assert resources.ICON.is_file() and (resources.ROOT / "manual" / "students.md").is_file()
Path("request.toml").write_text('institution = "Sample University"\\nstart = "Fall 2027"\\ngoal = ["CS 360"]')
with Coursepath("workspace.db") as app:
    app.add_samples()
    app.train()
    print(len(app.predict("Sample University", "CS 360", source="Sample College")["CS 360"]))
    print(app.plan("request.toml")["status"])
main(["--workspace", "workspace.db", "tutor", "worksheet", "--count", "1", "--seed", "1", "--json"])
"""


def test_the_wheel_alone_runs_the_main_job(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    shutil.unpack_archive(wheel, tmp_path / "installed", "zip")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    output = subprocess.check_output([sys.executable, "-c", MAIN_JOB], cwd=tmp_path, env=environment, text=True)
    suggestions, status, worksheet = output.splitlines()
    assert (suggestions, status) == ("5", "optimal")
    assert '"prompt"' in worksheet
