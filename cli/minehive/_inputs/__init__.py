"""Reads what users hand the command: settings, keys, profiles, blueprints and Mindcraft's files."""
