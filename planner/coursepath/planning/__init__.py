"""From a student's record and goals to a checked term-by-term plan."""
