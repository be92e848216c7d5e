"""Area work, undoing, and keeping the chests in order."""
