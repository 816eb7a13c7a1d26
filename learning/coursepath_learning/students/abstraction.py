"""Abstraction from demonstration: the few features that are enough to predict a teacher's choices."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from coursepath_learning.students.arrays import Bools
from coursepath_learning.students.choice_tree import ChoiceTree, Leaf, Split
from coursepath_learning.students.intervals import Estimate, of_share

_KEPT_ACCURACY = 0.95  # Of the best so far.
_DEEPEST = 12
Columns = frozenset[int]


class Demonstration(NamedTuple):
    learner: int
    features: Mapping[str, float]  # A missing one counts as 0.
    choice: str


class Abstraction(NamedTuple):
    importance: dict[str, float]  # The kept features, weightiest first, with shares that add up to 1.
    tree: ChoiceTree
    accuracy: Estimate  # Leaving one learner out. It chose the features too, so it flatters them a little.
    full_accuracy: float  # With all features.
    baseline: float  # Of always making the most frequent choice.
    features: int


def abstract(
    demonstrations: Sequence[Demonstration], progress: Callable[[float], object] = lambda _: None
) -> Abstraction:
    """Removes the feature that is missed least, for as long as the accuracy holds. Needs two learners or more."""
    names = sorted({name for each in demonstrations for name in each.features})
    validator = _Validator(demonstrations, names)
    kept = frozenset(range(len(names)))
    full = best = validator.hits(kept)
    while len(kept) > 1:
        scores = {}
        for column in validator.least_used_first(kept):
            progress(1 - len(kept) / len(names))
            scores[column] = validator.hits(kept - {column})
        weakest = max(scores, key=scores.__getitem__)
        if scores[weakest] < _KEPT_ACCURACY * best:
            break
        kept, best = kept - {weakest}, max(best, scores[weakest])
    model, kept_names = validator.fitted(kept, slice(None)), [names[column] for column in sorted(kept)]
    shares = zip(kept_names, model.feature_importances_.tolist(), strict=True)
    return Abstraction(
        importance={name: share for name, share in sorted(shares, key=lambda each: -each[1]) if share},
        tree=_plain_tree(model, kept_names, 0),
        accuracy=of_share(validator.hits(kept), len(demonstrations)),
        full_accuracy=full / len(demonstrations),
        baseline=max(Counter(each.choice for each in demonstrations).values()) / len(demonstrations),
        features=len(names),
    )


class _Fit(NamedTuple):
    offered: Columns
    used: Columns
    hits: int


class _Validator:
    """Leave-one-learner-out trees. Taking away a feature that a tree never used leaves it as it was, so it is kept."""

    def __init__(self, demonstrations: Sequence[Demonstration], names: Sequence[str]) -> None:
        self._table = np.array([[each.features.get(name, 0) for name in names] for each in demonstrations], np.float32)
        self._choices = np.array([each.choice for each in demonstrations])
        learners = np.array([each.learner for each in demonstrations])
        self._folds: list[tuple[Bools, list[_Fit]]] = [(learners == learner, []) for learner in np.unique(learners)]

    def hits(self, columns: Columns) -> int:
        return sum(fit.hits for fit in self._fits(columns))

    def least_used_first(self, columns: Columns) -> list[int]:
        uses = Counter(column for fit in self._fits(columns) for column in fit.used)
        return sorted(columns, key=lambda column: (uses[column], column))

    def fitted(self, columns: Columns, rows: Bools | slice) -> DecisionTreeClassifier:
        model = DecisionTreeClassifier(criterion="entropy", max_depth=_DEEPEST, min_samples_leaf=2, random_state=0)
        return model.fit(self._table[rows][:, sorted(columns)], self._choices[rows])

    def _fits(self, columns: Columns) -> Iterator[_Fit]:
        for held_out, fits in self._folds:
            fit = next((each for each in fits if each.used <= columns <= each.offered), None)
            if fit is None:
                model, ordered = self.fitted(columns, ~held_out), sorted(columns)
                predicted = model.predict(self._table[held_out][:, ordered])
                used = frozenset(ordered[index] for index in model.tree_.feature if index >= 0)
                fits.append(fit := _Fit(columns, used, int((predicted == self._choices[held_out]).sum())))
            yield fit


def _plain_tree(model: DecisionTreeClassifier, names: Sequence[str], node: int) -> ChoiceTree:
    tree = model.tree_
    if tree.children_left[node] < 0:
        shares = tree.value[node, 0]
        return Leaf(tuple(str(model.classes_[index]) for index in np.argsort(-shares, kind="stable") if shares[index]))
    at_most, above = (_plain_tree(model, names, side[node]) for side in (tree.children_left, tree.children_right))
    return (
        at_most if at_most == above else Split(names[tree.feature[node]], float(tree.threshold[node]), at_most, above)
    )
