"""Area work and undoing, as blueprints that are drawn from the land."""
