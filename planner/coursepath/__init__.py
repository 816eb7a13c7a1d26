"""Coursepath without its window. Only `coursepath.api` is public; every other module may change."""
