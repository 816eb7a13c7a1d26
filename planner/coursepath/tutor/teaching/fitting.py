"""Student models for each skill of an answer log, with how far to trust them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from coursepath.phrasing import counted, listed
from coursepath.progress import Progress, part_of
from coursepath.tutor.records import Stage
from coursepath.tutor.teaching.log_reading import ReadLog
from coursepath_learning.students.answer_log import LONGEST_SEQUENCE, AnswerLog
from coursepath_learning.students.arrays import Ints
from coursepath_learning.students.bkt import BKT
from coursepath_learning.students.bkt_fitting import fit_bkt
from coursepath_learning.students.pfa import PFA
from coursepath_learning.students.pfa_fitting import fit_pfa

if TYPE_CHECKING:
    from coursepath_learning.students.validation import Accuracy

_ENOUGH_ANSWERS = 50
_ENOUGH_LEARNERS = 10
_NAMED_IN_WARNINGS = 8


class SkillFit(NamedTuple):
    skill: str
    bkt: BKT
    pfa: PFA
    answers: int
    learners: int

    @property
    def is_thin(self) -> bool:
        return self.answers < _ENOUGH_ANSWERS or self.learners < _ENOUGH_LEARNERS


class FittedModels(NamedTuple):
    skills: Sequence[SkillFit]
    held_out: Sequence["Accuracy"]
    warnings: Sequence[str]


def fit_models(read: ReadLog, forgetting: bool, progress: Progress) -> FittedModels:
    from coursepath_learning.students.validation import held_out_accuracy  # scikit-learn is slow to import.

    learners, skills, correct, stages = zip(*read.answers, strict=True)
    names = list(dict.fromkeys(skills))
    teaches = np.array([stage not in (Stage.PRETEST, Stage.POSTTEST) for stage in stages])
    log = AnswerLog(_numbered(learners), _numbered(skills), np.array(correct), teaches, len(names))
    progress(0, "Fitting the models")
    models = fit_bkt(log, forgetting=forgetting, progress=part_of(progress, 0, 0.3))
    sizes = (log.by_skill(np.ones(len(log)), where).astype(int).tolist() for where in (slice(None), log.first))
    fits = [SkillFit(*each) for each in zip(names, models, fit_pfa(log), *sizes, strict=True)]
    progress(0.3, "Testing on held-out learners")
    held_out = held_out_accuracy(log, forgetting=forgetting, progress=part_of(progress, 0.3, 1))
    return FittedModels(fits, held_out, _warnings(read, fits, len(read.answers) - len(log), bool(held_out)))


def _numbered(names: Sequence[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names])


def _warnings(read: ReadLog, fits: Sequence[SkillFit], cut: int, validated: bool) -> list[str]:
    warnings = []
    if thin := [fit.skill for fit in fits if fit.is_thin]:
        warnings.append(
            f"Too few answers in {listed(thin, most=_NAMED_IN_WARNINGS)}: a skill needs {_ENOUGH_ANSWERS} from "
            f"{_ENOUGH_LEARNERS} learners. The fewer there are, the nearer its parameters stay to the defaults."
        )
    if rows := read.incomplete_rows:
        warnings.append(f"Left out {counted(len(rows), 'row')} with no learner, skill or answer, from row {rows[0]:,}.")
    if cut:
        warnings.append(f"Left out {counted(cut, 'answer')} beyond a learner's first {LONGEST_SEQUENCE} in a skill.")
    if not validated:
        warnings.append("The models were not tested: that takes two learners, and both right and wrong answers.")
    return warnings
