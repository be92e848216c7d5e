"""The messages and subjects of the five levels of cooperation."""
