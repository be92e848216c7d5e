"""Game data by version, with its corrections. Internal."""
