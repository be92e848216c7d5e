"""Messages and subjects about requests."""
