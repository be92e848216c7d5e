"""Single questions to a model, outside any conversation."""
