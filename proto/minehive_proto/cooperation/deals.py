"""Messages and subjects about deals."""
