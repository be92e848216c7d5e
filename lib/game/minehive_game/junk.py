"""What a bot that lacks room may throw away."""

import re

# What one of each is worth.
WORTH = (
    ("(coarse_|rooted_)?dirt|netherrack|rotten_flesh|poisonous_potato|leaf_litter", 1),
    ("gravel|granite|diorite|andesite|tuff", 2),
    ("cobblestone|cobbled_deepslate|(red_)?sand|(wheat|beetroot)_seeds", 3),
    (".*_sapling|flint", 10),
    ("raw_copper", 20),
)


def worth_as_junk(item: str) -> int | None:
    """None for what is never thrown away."""
    return next((worth for names, worth in WORTH if re.fullmatch(names, item)), None)
