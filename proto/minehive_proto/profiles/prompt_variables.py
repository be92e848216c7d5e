"""The `$VARIABLES` that a prompt may hold."""

import re

STABLE = ("NAME", "PERSONALITY", "LANGUAGE", "COMMAND_DOCS")
CHANGING = (
    *("STATS", "INVENTORY", "ACTION", "SELF_PROMPT", "PLACES", "CALLER", "MEMORY", "FACTS", "CONVO", "TO_SUMMARIZE"),
    *("EXAMPLES", "COMMAND_HINTS", "CODE_DOCS", "LAST_GOALS", "BLUEPRINTS"),
)
# The longest first, and no word boundary: Mindcraft's own prompts have `$SELF_PROMPT` run into the next word.
_KNOWN = "|".join(sorted((*STABLE, *CHANGING), key=len, reverse=True))
VARIABLE = re.compile(rf"\$({_KNOWN}|[A-Z][A-Z_]+)")
