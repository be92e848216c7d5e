"""Who makes it, where and when."""
