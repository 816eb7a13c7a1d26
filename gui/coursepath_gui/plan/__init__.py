"""The Plan page: a student's record and goals, and the terms that lead there."""
