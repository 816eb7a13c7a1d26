"""Coursepath without its window."""
