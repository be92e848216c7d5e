"""One reader for each form in which a building can be given."""
