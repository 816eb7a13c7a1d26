"""The histogram course, as a learner sees it."""
