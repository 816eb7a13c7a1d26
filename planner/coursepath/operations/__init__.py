"""What a user can do. The window and the command line both call these functions, and hold no logic themselves."""
