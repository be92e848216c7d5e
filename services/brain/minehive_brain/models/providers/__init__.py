"""From a model's name to a request on the wire, and back."""
