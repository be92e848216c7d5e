"""Messages, subjects and the bus that the services share. Internal."""
