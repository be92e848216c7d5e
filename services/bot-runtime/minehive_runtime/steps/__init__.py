"""A bot's share of the hive's steps."""
