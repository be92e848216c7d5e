"""What to make: the items, tools and fuel that a goal takes."""
