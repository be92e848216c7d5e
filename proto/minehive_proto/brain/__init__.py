"""Messages about model calls, memory and their cost."""
