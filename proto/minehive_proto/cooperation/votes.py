"""Messages and subjects about votes."""
