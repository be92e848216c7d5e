"""Some servers send chat as system messages, which say nothing of who wrote them. Only the text can tell."""

import re

from minehive_proto.profiles.chat_patterns import read_line
from minehive_proto.profiles.profile import Profile
from minehive_runtime.body_link.frames import Heard, SystemLine

WHY_UNHEARD = (
    "I cannot hear you: this server sent your line as a system message, which does not say who wrote it. "
    "Describe such lines in chat_patterns or whisper_patterns in my profile. See Chat in docs/servers.md."
)

_TAG = re.compile(r"\[[^\[\]]*\]")
_TO_SOMEONE = re.compile(r"->|[→»]|\b(to|me|you)\b", re.IGNORECASE)
_THEN_WORDS = re.compile(r"[^:>»\]]{0,24}[:>»\]]\s*\S")


def as_chat(line: SystemLine, profile: Profile) -> Heard | None:
    """Only the first player that a line names can be its speaker, so that nobody can speak by quoting another."""
    for whisper, patterns in ((True, profile.whisper_patterns), (False, profile.chat_patterns)):
        for pattern in patterns:
            name, text = read_line(pattern, line.text) or ("", "")
            if name == line.first_named and text.strip():
                return Heard(kind="chat", bot=line.bot, uuid=None, name=name, text=text, whisper=whisper)
    return None


def looks_like_chat(line: SystemLine) -> bool:
    """A guess, which only decides whether to explain. The echo of the bot's own whisper is no such line."""
    before, _, after = line.text.partition(line.first_named)
    lead_in = _TAG.sub("", before)
    return len(re.findall(r"\w+", lead_in)) <= 1 and not _TO_SOMEONE.search(lead_in) and bool(_THEN_WORDS.match(after))
