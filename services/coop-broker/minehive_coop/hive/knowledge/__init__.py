"""Pooled observations: what any bot has seen, every plan can use. And where to look when that is not enough."""
