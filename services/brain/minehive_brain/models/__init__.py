"""Calls to models: the providers, what may be spent, and the transcripts."""
