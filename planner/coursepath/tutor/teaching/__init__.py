"""How the tutor teaches, and how it learns to teach better."""
