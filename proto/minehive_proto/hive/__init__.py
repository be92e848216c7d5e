"""Messages about goals, their steps and what the hive knows."""
