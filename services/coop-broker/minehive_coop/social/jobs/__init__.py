"""A job is work that one does for another, checked against the world, with a deadline and one ending."""
