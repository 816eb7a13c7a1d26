"""Prerequisite graphs and curriculum metrics."""
