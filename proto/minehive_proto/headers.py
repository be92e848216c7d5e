"""What every message carries besides its content."""

from contextvars import ContextVar

SCHEMA_VERSION = "1"
SCHEMA_HEADER = "Minehive-Schema"
TRACE_HEADER = "Minehive-Trace"
SECONDS_HEADER = "Minehive-Seconds"  # a duration, since clocks differ between machines
CALL_HEADER = "Minehive-Call"
SIGNS_HEADER = "Minehive-Signs"  # the inbox for signs that a long call is still worked on
FAULT_HEADER = "Minehive-Fault"

# Of the work in hand.
trace_id: ContextVar[str] = ContextVar("trace_id", default="")
