"""Courses and their rules, and how they are read from what registrars publish."""
