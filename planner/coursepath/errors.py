"""The failures that a user is told about."""

PROCESS_DIED = "The work was stopped by the system, probably for lack of memory. Nothing was changed."


class CoursepathError(Exception):
    """Something that the user can put right. The message is shown as it stands, so it names the cause and the fix."""
