"""The minehive command and its local launcher. The modules are internal."""
