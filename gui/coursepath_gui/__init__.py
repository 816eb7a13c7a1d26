"""The Coursepath window. Private: scripts use the `coursepath` package."""
