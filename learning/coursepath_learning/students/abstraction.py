"""Abstraction from demonstration: the few features that are enough to predict a teacher's choices."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from coursepath_learning.students.choice_tree import ChoiceTree, Leaf, Split
from coursepath_learning.students.intervals import Estimate, of_share
from coursepath_learning.students.tree_validation import Columns, Demonstration, TreeValidator

_KEPT_ACCURACY = 0.95  # Of the best so far.
_SHORTLIST = 5


class Abstraction(NamedTuple):
    importance: dict[str, float]  # The kept features, weightiest first, with shares that add up to 1.
    tree: ChoiceTree
    accuracy: Estimate  # Leaving one learner out. It chose the features too, so it flatters them a little.
    full_accuracy: float  # With all features.
    baseline: float  # Of always making the most frequent choice.
    features: int


def abstract(demonstrations: Sequence[Demonstration], progress: Callable[[float], object]) -> Abstraction:
    """Needs two learners or more.

    Elimination from all features tends to keep several stand-ins for one feature that it dropped early. So it is also
    run from a shortlist that was built up greedily, and the smaller result wins unless it is clearly less accurate.
    """
    validator = TreeValidator(demonstrations)
    everything = frozenset(range(len(validator.names)))
    shortlist = _eliminate(validator, _shortlist(validator, lambda done: progress(done / 2)), lambda _: progress(0.5))
    results = [shortlist, _eliminate(validator, everything, lambda done: progress(0.5 + done / 2))]
    results.sort(key=validator.hits, reverse=True)
    kept = min(
        (each for each in results if validator.hits(each) >= _KEPT_ACCURACY * validator.hits(results[0])), key=len
    )
    model, names = validator.fitted(kept, slice(None)), [validator.names[column] for column in sorted(kept)]
    shares = zip(names, model.feature_importances_.tolist(), strict=True)
    return Abstraction(
        importance={name: share for name, share in sorted(shares, key=lambda each: -each[1]) if share},
        tree=_plain_tree(model, names, validator.choices, node=0),
        accuracy=of_share(validator.hits(kept), len(demonstrations)),
        full_accuracy=validator.hits(everything) / len(demonstrations),
        baseline=max(Counter(each.choice for each in demonstrations).values()) / len(demonstrations),
        features=len(everything),
    )


def _eliminate(validator: TreeValidator, start: Columns, progress: Callable[[float], object]) -> Columns:
    """Removes the feature that is missed least, for as long as the accuracy holds."""
    kept, best = start, validator.hits(start)

    def tick() -> None:
        progress(1 - len(kept) / len(start))

    while len(kept) > 1:
        smaller = (kept - {column} for column in validator.least_used_first(kept))
        if (winner := validator.best(smaller, _KEPT_ACCURACY * best, tick)) is None:
            break
        kept, best = winner, max(best, validator.hits(winner))
    return kept


def _shortlist(validator: TreeValidator, progress: Callable[[float], object]) -> Columns:
    """Adds the feature that helps most or, failing that, swaps one, for as long as either helps."""
    kept: Columns = frozenset()

    def tick() -> None:
        progress(len(kept) / _SHORTLIST)

    while True:
        others = [column for column in range(len(validator.names)) if column not in kept]
        added = (kept | {column} for column in others if len(kept) < _SHORTLIST)
        swapped = (kept - {old} | {new} for old in kept for new in others)
        to_beat = validator.hits(kept) if kept else -1
        if not (winner := validator.best(added, to_beat, tick) or validator.best(swapped, to_beat, tick)):
            return kept
        kept = winner


def _plain_tree(model: DecisionTreeClassifier, names: Sequence[str], choices: Sequence[str], node: int) -> ChoiceTree:
    tree = model.tree_
    shares = tree.value[node, 0]
    leaf = Leaf(tuple(choices[index] for index in np.argsort(-shares, kind="stable") if shares[index]))
    if tree.children_left[node] < 0:
        return leaf
    sides = [_plain_tree(model, names, choices, side[node]) for side in (tree.children_left, tree.children_right)]
    if all(isinstance(side, Leaf) and side.choices[0] == leaf.choices[0] for side in sides):
        return leaf  # The split changes no choice.
    return Split(names[tree.feature[node]], float(tree.threshold[node]), *sides)
