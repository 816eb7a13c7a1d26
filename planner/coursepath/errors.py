"""The failures that a user is told about."""


class CoursepathError(Exception):
    """Something that the user can put right. The message is shown as it stands, so it names the cause and the fix."""
