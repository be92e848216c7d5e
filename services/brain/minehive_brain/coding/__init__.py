"""The brain's side of !newAction."""
