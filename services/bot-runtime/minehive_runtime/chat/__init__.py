"""Hearing players, and speaking without being kicked."""
