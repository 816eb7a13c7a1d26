"""`coursepath-cli tutor`."""

from coursepath.cli.main import LazyGroup

COMMANDS = {
    "worksheet": "Print problems with their key.",
    "roster": "Show each learner's mastery, test scores and time.",
    "log": "Export the answer log, or merge another computer's.",
    "forget": "Delete a learner and all of their answers.",
    "fit": "Fit student models to an answer log.",
    "policy": "Show, set or preview how much practice the tutor gives.",
    "abstract": "Find what drives a teacher's choices of skill.",
    "reproduce": "Rerun the thesis's experiments on simulated learners.",
}

command = LazyGroup("tutor", package=__name__, summaries=COMMANDS, help="Work with the histogram tutor.")
