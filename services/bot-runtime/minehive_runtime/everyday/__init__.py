"""Orders in everyday words, which become commands with no model."""
