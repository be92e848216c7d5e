"""Messages about the bots, which the gateway and the runtimes own."""
