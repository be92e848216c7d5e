"""Level 5: votes, weighted by trust, whose results are carried out."""
