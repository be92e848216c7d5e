"""The hive: takes a goal in, has it planned, and sees it through."""
