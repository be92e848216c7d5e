"""Chat forms in both directions, and level 4: the shorthand that is learned from them."""
