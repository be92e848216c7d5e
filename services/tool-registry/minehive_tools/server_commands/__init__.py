"""Tools that are commands on the server's console."""
