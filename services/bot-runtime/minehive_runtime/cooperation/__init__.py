"""The bots' side of cooperation."""
