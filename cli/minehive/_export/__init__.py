"""The record of a run, for repeating it and for study."""
