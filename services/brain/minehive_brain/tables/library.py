"""The skill library, and the vectors that texts are found by."""
