"""Facts of the game by version: data.py has the tables, and the modules beside it one topic each. Internal."""
