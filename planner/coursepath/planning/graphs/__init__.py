"""A catalog as a graph of courses: what to show of it, how its rules are wired, and what a change delays."""
