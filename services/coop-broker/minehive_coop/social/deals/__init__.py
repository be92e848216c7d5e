"""Level 3: offers, counters and deals over items and work."""
