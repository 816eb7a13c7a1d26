"""The histogram course, for whoever runs the session."""
