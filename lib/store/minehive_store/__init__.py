"""Postgres plumbing that the services share. Internal."""
