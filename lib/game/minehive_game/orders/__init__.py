"""Everyday orders, read with no model: "come here", "get me 20 wood and then go to bed"."""
