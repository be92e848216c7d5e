"""How the command line is typed, explained and completed."""
