"""The messages and subjects that the services share. Internal."""
