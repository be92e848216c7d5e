"""Reading what people type: names, places and goals."""
