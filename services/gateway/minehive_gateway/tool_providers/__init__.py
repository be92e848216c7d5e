"""The sockets of tool providers. The registry has the rules; this only carries their messages."""
