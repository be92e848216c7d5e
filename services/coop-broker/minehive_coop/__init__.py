"""The coop broker: plans the hive's goals and sees them through. Internal."""
