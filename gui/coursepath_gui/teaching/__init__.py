"""The Teaching page: how much practice the tutor gives, and how well it works."""
