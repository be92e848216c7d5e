"""The signals that ask a process to stop."""

import signal


def stop_signals() -> list[int]:
    """On Windows the launcher can send only Ctrl-Break, which arrives as SIGBREAK."""
    return [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
