"""How well fitted models predict learners whom they have not seen."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from sklearn.metrics import log_loss, roc_auc_score

from coursepath_learning.students.answer_log import AnswerLog
from coursepath_learning.students.arrays import Floats
from coursepath_learning.students.bkt_fitting import bkt_forecasts, fit_bkt
from coursepath_learning.students.pfa_fitting import fit_pfa, pfa_forecasts

_FOLDS = 5
_ENOUGH_ANSWERS = 10_000  # Held out. Further folds would cost time and hardly move the figures.


class Accuracy(NamedTuple):
    model: str
    auc: float
    log_loss: float
    answers: int

    @property
    def words(self) -> str:
        return (
            f"{self.model}: AUC {self.auc:.3f} and log-loss {self.log_loss:.3f} on {self.answers:,} held-out answers."
        )


def held_out_accuracy(log: AnswerLog, *, forgetting: bool, progress: Callable[[float], object]) -> list[Accuracy]:
    """For BKT, PFA and each skill's mean. Empty with one learner, or where all answers are right or all wrong."""
    correct: list[bool] = []
    forecasts: dict[str, list[float]] = {}

    def stand_by(_: float) -> None:
        progress(len(correct) / min(len(log), _ENOUGH_ANSWERS))

    for training, test in _folds(log):
        bkt = fit_bkt(training, forgetting=forgetting, progress=stand_by)
        correct += test.correct.tolist()
        for name, chances in (
            ("BKT", bkt_forecasts(bkt, test)),
            ("PFA", pfa_forecasts(fit_pfa(training), test)),
            ("Each skill's mean", _skill_means(training)[test.skill]),
        ):
            forecasts.setdefault(name, []).extend(chances.tolist())
        if len(correct) >= _ENOUGH_ANSWERS:
            break
    if len(set(correct)) < 2:
        return []
    return [
        Accuracy(name, float(roc_auc_score(correct, chances)), float(log_loss(correct, chances)), len(correct))
        for name, chances in forecasts.items()
    ]


def _folds(log: AnswerLog) -> Iterator[tuple[AnswerLog, AnswerLog]]:
    fold = np.unique(log.learner, return_inverse=True)[1] % _FOLDS
    if fold.any():
        for held_out in np.unique(fold):
            yield log.only(fold != held_out), log.only(fold == held_out)


def _skill_means(log: AnswerLog) -> Floats:
    return (log.by_skill(log.correct) + 1) / (log.by_skill(np.ones(len(log))) + 2)
