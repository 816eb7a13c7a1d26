"""Decision trees on subsets of the features, scored by leaving one learner out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier

from coursepath_learning.students.arrays import Bools

_DEEPEST = 12
Columns = frozenset[int]


class Demonstration(NamedTuple):
    learner: int
    features: Mapping[str, float]  # A missing one counts as 0.
    choice: str


class _Fit(NamedTuple):
    offered: Columns
    used: Columns
    misses: int


class TreeValidator:
    """Columns are in order of how many values a feature takes, so that a low number means a plain feature."""

    def __init__(self, demonstrations: Sequence[Demonstration]) -> None:
        names = {name for each in demonstrations for name in each.features}
        values = {name: [each.features.get(name, 0) for each in demonstrations] for name in names}
        self.names = sorted(names, key=lambda name: (len(set(values[name])), name))
        self._table = np.array([values[name] for name in self.names], np.float32).T
        choices, self._chosen = np.unique([each.choice for each in demonstrations], return_inverse=True)
        self.choices: list[str] = choices.tolist()
        learners = np.array([each.learner for each in demonstrations])
        self._folds: list[tuple[Bools, list[_Fit]]] = [(learners == learner, []) for learner in np.unique(learners)]

    def hits(self, columns: Columns) -> int:
        return len(self._chosen) - sum(fit.misses for fit in self._fits(columns))

    def best(self, candidates: Iterable[Columns], to_beat: float, tick: Callable[[], object]) -> Columns | None:
        """The first with the most hits, if they are more than `to_beat`. One that cannot win is dropped at once."""
        winner = None
        for columns in candidates:
            tick()
            hits = len(self._chosen)
            for fit in self._fits(columns):
                if (hits := hits - fit.misses) <= to_beat:
                    break
            else:
                winner, to_beat = columns, hits
        return winner

    def least_used_first(self, columns: Columns) -> list[int]:
        uses = Counter(column for fit in self._fits(columns) for column in fit.used)
        return sorted(columns, key=lambda column: (uses[column], -column))

    def fitted(self, columns: Columns, rows: Bools | slice) -> DecisionTreeClassifier:
        model = DecisionTreeClassifier(criterion="entropy", max_depth=_DEEPEST, random_state=0)
        with config_context(skip_parameter_validation=True):  # Checks take longer than fitting so small a tree.
            return model.fit(self._table[rows][:, sorted(columns)], self._chosen[rows], check_input=False)

    def _fits(self, columns: Columns) -> Iterator[_Fit]:
        """Taking away a feature that a tree never used leaves it as it was, so most need not be fitted again."""
        for held_out, fits in self._folds:
            fit = next((each for each in fits if each.used <= columns <= each.offered), None)
            if fit is None:
                model, ordered = self.fitted(columns, ~held_out), sorted(columns)
                predicted = model.predict(self._table[held_out][:, ordered], check_input=False)
                used = frozenset(ordered[index] for index in model.tree_.feature if index >= 0)
                fits.append(fit := _Fit(columns, used, int((predicted != self._chosen[held_out]).sum())))
            yield fit
