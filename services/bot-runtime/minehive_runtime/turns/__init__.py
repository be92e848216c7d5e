"""A bot's turns with its model."""
