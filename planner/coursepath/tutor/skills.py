"""The eight skills of the course. Their values are stored and exported, so they never change."""

from enum import StrEnum


class Skill(StrEnum):
    X_AXIS = "x_axis"
    Y_AXIS = "y_axis"
    CENTRE = "centre"
    SPREAD = "spread"
    SKEW = "skew"
    BUILDING = "building"
    DESCRIBING = "describing"
    PICTURING = "picturing"


TITLES: dict[str, str] = {
    Skill.X_AXIS: "X axis",
    Skill.Y_AXIS: "Y axis",
    Skill.CENTRE: "Centre",
    Skill.SPREAD: "Spread",
    Skill.SKEW: "Skew",
    Skill.BUILDING: "Building",
    Skill.DESCRIBING: "Chart to words",
    Skill.PICTURING: "Words to chart",
}

# The templates behind each test's items. Both tests follow this list, each with its own data and contexts.
TEST_TEMPLATES = {
    Skill.X_AXIS: ("compare_bars", "find_bin"),
    Skill.Y_AXIS: ("bar_meaning", "count_beyond"),
    Skill.CENTRE: ("median_bin", "compare_means"),
    Skill.SPREAD: ("compare_spread",),
    Skill.SKEW: ("name_shape", "match_shapes"),
    Skill.BUILDING: ("build_from_list",),
    Skill.DESCRIBING: ("best_summary", "judge_claims"),
    Skill.PICTURING: ("pick_for_description",),
}
TEST_ITEMS = {skill: len(names) for skill, names in TEST_TEMPLATES.items()}
TEST_LENGTH = sum(TEST_ITEMS.values())
