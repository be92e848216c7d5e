"""How far each bot can be trusted, from what it has done."""
