"""Whether the server rejected a command. RCON gives only text, which is compared with the game's failure texts."""

import re
from functools import cache

from minehive_game import npm_files, versions

MAX_FAILURE_CHARACTERS = 1000
# How vanilla and Paper answer a command that they cannot read, or that crashes.
_UNREADABLE = re.compile(
    r"<--\[HERE\]$|\A(Unknown (or incomplete )?command|Error executing: |An internal error occurred)", re.MULTILINE
)
# The language files do not mark failures, but their keys tell.
_FAILURE_KEY = re.compile(
    r"""
    (arguments?|parsing|permissions\.requires|snbt\.parser|clear\.failed)\..*
    | (advancement|entity|item_modifier|particle|predicate|recipe|slot|team)\.(\w*notFound|unknown|not_summonable)
    | command\.(exception|failed|forkLimit)
    | commands\..*(fail|error|invalid|unknown|unchanged|already|toobig|duplicate|overlap|invulnerable|expected
                  |notFound|notRunning|not_|cannot_|wrong_|\.no_|\.noRe).*
    | commands\.(data\.get\.multiple|schedule\.(same_tick|macro)|scoreboard\.players\.get\.null|spectate\.self)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NO_FAILURE_KEY = re.compile(r".*\.description|argument\.entity\.selector\.(all|nearest|random|self).*|.*\.banlist\..*")
_PLACEHOLDER = re.compile(r"%(?:[0-9]+\$)?s")


def is_rejection(printed: str) -> bool:
    first_line = printed.partition("\n")[0]
    is_known = len(first_line) <= MAX_FAILURE_CHARACTERS and failure_texts().fullmatch(first_line)
    return bool(is_known or _UNREADABLE.search(printed))


@cache
def failure_texts() -> re.Pattern[str]:
    """Of every supported version, since a console may be called while no bot knows which one the server runs."""
    texts = {
        text
        for version in versions.supported()
        for key, text in npm_files.read_table(version, "language").items()
        if _FAILURE_KEY.fullmatch(key) and not _NO_FAILURE_KEY.fullmatch(key)
    }
    return re.compile("|".join(map(_pattern, sorted(texts))))


def _pattern(text: str) -> str:
    """A text that begins with a value begins with a name, which keeps it from matching the end of a whisper."""
    first, *rest = map(re.escape, _PLACEHOLDER.split(text.partition("\n")[0]))
    return (first + ".*?" if first else "[^:]{1,80}?") + ".*?".join(rest) if rest else first
