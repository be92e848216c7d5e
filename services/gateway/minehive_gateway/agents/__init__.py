"""The agents that are wanted, their profiles, and the roster that other services copy."""
