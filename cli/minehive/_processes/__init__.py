"""Finds or installs programs, and runs them as processes that never outlive the command."""
