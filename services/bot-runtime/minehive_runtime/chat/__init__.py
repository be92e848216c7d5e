"""Hearing players, and answering them."""
