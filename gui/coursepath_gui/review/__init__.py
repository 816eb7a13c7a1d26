"""The Review page: suggestions to accept or reject, and departments side by side."""
