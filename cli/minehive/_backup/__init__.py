"""`minehive backup` and `minehive restore`."""
