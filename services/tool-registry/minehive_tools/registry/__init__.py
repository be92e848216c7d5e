"""Which tools there are, and whose they are."""
