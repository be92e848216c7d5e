"""Messages and subjects about claims."""
