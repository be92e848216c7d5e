"""What every service is built on: the bus, logs, metrics, retries and its own start and end. Internal."""
