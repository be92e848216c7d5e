"""Level 1: intents, and expiring claims on blocks, animals, furnaces and sites."""
