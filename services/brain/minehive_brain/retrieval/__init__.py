"""Finds the facts, examples, tools and code that are nearest to a topic."""
