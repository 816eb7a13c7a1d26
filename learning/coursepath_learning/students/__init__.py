"""Models of learners, and how to learn from a few of them when practice should stop."""
