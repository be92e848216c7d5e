"""Running a call of a tool, and the log of calls."""
