"""Blueprints: reading them, checking them, and comparing them with what stands."""
