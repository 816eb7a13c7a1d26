import multiprocessing
import os
from functools import partial

import pytest

from coursepath.child_process import run_in_child
from coursepath.errors import PROCESS_DIED, CoursepathError
from coursepath.progress import Cancelled, silent
from tests.planner import child_jobs


def test_progress_and_the_result_come_back_from_another_process():
    steps = []
    assert run_in_child(child_jobs.process_id, lambda done, step="": steps.append((done, step))) != os.getpid()
    assert (0.5, "Halfway") in steps


@pytest.mark.parametrize(
    ("job", "kind", "message"),
    [
        (partial(child_jobs.fail, CoursepathError("No catalogs.")), CoursepathError, "No catalogs."),
        (partial(child_jobs.fail, KeyError("slip")), RuntimeError, "KeyError: 'slip'"),
        (child_jobs.die, CoursepathError, PROCESS_DIED),
    ],
)
def test_failures_come_back(job, kind, message):
    with pytest.raises(kind, match=message):
        run_in_child(job, silent)


def test_cancelling_stops_work_that_never_reports_again():
    def cancel_once_started(done, step=""):
        if step:
            raise Cancelled

    with pytest.raises(Cancelled):
        run_in_child(child_jobs.hang, cancel_once_started)
    assert multiprocessing.active_children() == []
