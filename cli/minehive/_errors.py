"""The failures that the command reports as a short message instead of a stack trace."""


class Problem(Exception):
    """Something went wrong; the text gives the cause and the fix."""

    exit_code = 1


class BadInput(Problem):
    """An argument, a setting or a file has to change before another try can work."""

    exit_code = 2


class Conflict(BadInput):
    """The swarm refused because of how things stand, as when a name is taken."""
