"""What users set for a bot, and the checks on it."""
