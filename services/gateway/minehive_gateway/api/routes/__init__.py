"""The routes, by topic. Each parses a request, asks the owner of the data and answers."""
