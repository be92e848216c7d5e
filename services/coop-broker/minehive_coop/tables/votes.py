"""The tables of votes."""
