"""What is in the world: blocks, buildings, sightings and whose things are."""
