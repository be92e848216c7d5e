"""The tables of deals."""
