"""Finds best plans with mixed-integer programming, and explains requests that have none."""
