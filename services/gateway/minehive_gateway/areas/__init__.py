"""The work areas, keep-out areas and usable chests that hold for every bot."""
