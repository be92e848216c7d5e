"""Level 2: one asks, another answers within 30 s."""
