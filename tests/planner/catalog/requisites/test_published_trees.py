import pytest

from benchmarks.requisites import agreement


@pytest.mark.parametrize(("name", "at_least"), [("ucsd", 0.96), ("unsw", 0.98)])
def test_rules_agree_with_trees_made_by_others(shared_data, name, at_least):
    _, share = agreement(shared_data / "requisites" / f"{name}.csv")
    assert share >= at_least
