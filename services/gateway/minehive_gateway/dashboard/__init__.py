"""The dashboard: its files, and the links that sign in."""
