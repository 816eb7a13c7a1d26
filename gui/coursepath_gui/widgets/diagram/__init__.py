"""Showing, exploring and printing a drawing."""
