"""A decision tree over named features, as plain data."""

from collections.abc import Mapping

import msgspec


class Leaf(msgspec.Struct, frozen=True, tag="leaf", tag_field="node"):
    choices: tuple[str, ...]  # Those that were made here, the most frequent first.


class Split(msgspec.Struct, frozen=True, tag="split", tag_field="node"):
    feature: str
    threshold: float
    at_most: "Leaf | Split"
    above: "Leaf | Split"


ChoiceTree = Leaf | Split


def choices_for(tree: ChoiceTree, features: Mapping[str, float]) -> tuple[str, ...]:
    """A feature that is missing counts as 0."""
    while isinstance(tree, Split):
        tree = tree.at_most if features.get(tree.feature, 0) <= tree.threshold else tree.above
    return tree.choices
