"""The mistaken ideas that wrong answers point to. Their values are stored and exported, so they never change."""

from enum import StrEnum


class Misconception(StrEnum):
    BAR_IS_A_CASE = "bar_is_a_case"
    BAR_CHART = "bar_chart"
    TIME_LINE = "time_line"
    TWO_VARIABLES = "two_variables"
    AXES_SWAPPED = "axes_swapped"
    EXACT_VALUES = "exact_values"
    NOTHING_KNOWN = "nothing_known"
    COUNTING_BARS = "counting_bars"
    COUNT_AS_PERCENT = "count_as_percent"
    CENTRE_OF_HEIGHTS = "centre_of_heights"
    AXIS_AS_DATA = "axis_as_data"
    TALL_MEANS_HIGH = "tall_means_high"
    PEAK_IS_CENTRE = "peak_is_centre"
    MEAN_WRONG_SIDE = "mean_wrong_side"
    BUMPY_IS_VARIED = "bumpy_is_varied"
    SPREAD_IS_RANGE = "spread_is_range"
    RANGE_OF_HEIGHTS = "range_of_heights"
    SKEW_FLIPPED = "skew_flipped"
    OFF_CENTRE_IS_SKEW = "off_centre_is_skew"
    ALWAYS_A_BELL = "always_a_bell"
    GAPS_CLOSED = "gaps_closed"
    WRONG_EDGE = "wrong_edge"


BELIEFS = {
    Misconception.BAR_IS_A_CASE: "Takes a bar for one individual's measurement",
    Misconception.BAR_CHART: "Treats a histogram as a bar chart whose bars can be reordered",
    Misconception.TIME_LINE: "Reads left to right as time passing",
    Misconception.TWO_VARIABLES: "Sees two measured variables, one on each axis",
    Misconception.AXES_SWAPPED: "Mixes up the values and the counts",
    Misconception.EXACT_VALUES: "Reads exact values from a bin",
    Misconception.NOTHING_KNOWN: "Thinks that nothing can be told without the exact values",
    Misconception.COUNTING_BARS: "Counts bars, or reads one, instead of adding heights",
    Misconception.COUNT_AS_PERCENT: "Takes a count for a percentage",
    Misconception.CENTRE_OF_HEIGHTS: "Finds the centre from the heights of the bars",
    Misconception.AXIS_AS_DATA: "Takes the middle or ends of the axis for those of the data",
    Misconception.TALL_MEANS_HIGH: "Takes taller bars for higher values",
    Misconception.PEAK_IS_CENTRE: "Expects the mean or median in the tallest bar",
    Misconception.MEAN_WRONG_SIDE: "Puts the mean on the wrong side of the median",
    Misconception.BUMPY_IS_VARIED: "Takes uneven bars for varied data",
    Misconception.SPREAD_IS_RANGE: "Judges spread only by the range or the number of bars",
    Misconception.RANGE_OF_HEIGHTS: "Finds the range from the heights of the bars",
    Misconception.SKEW_FLIPPED: "Names skew after the peak instead of the tail",
    Misconception.OFF_CENTRE_IS_SKEW: "Calls a symmetric heap skewed when it is off the middle of the axis",
    Misconception.ALWAYS_A_BELL: "Expects a bell shape, or thinks that only bells are symmetric",
    Misconception.GAPS_CLOSED: "Leaves out empty bins",
    Misconception.WRONG_EDGE: "Takes the wrong side of a bin's edge",
}
