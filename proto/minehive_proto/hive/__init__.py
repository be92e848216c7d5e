"""Messages about goals, their steps and the pool of sightings."""
