"""The dashboard's page, and the routes that serve it."""
