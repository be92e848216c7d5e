"""Every bot hears a public line. Each works out by itself, and all agree, who answers it."""

import re
from collections.abc import Sequence

from minehive_proto.agents import Peer


def answerers(speaker: str, text: str, meant_for: str | None, swarm: Sequence[Peer]) -> list[str]:
    """The bots named at the start of the line, else the first one named in it, else the oldest that listens."""
    by_name = {peer.name.lower(): peer for peer in swarm}
    if speaker.lower() in by_name:
        return []  # our bots would answer each other without end
    if meant_for:
        addressed = [meant_for.lower()]
    else:
        # A name inside a command is an argument.
        words = re.findall(r"\w+", re.split(r"!\w+\s*\(", text.lower())[0])
        others = next((n for n, word in enumerate(words) if word not in by_name and word != "and"), len(words))
        addressed = [word for word in words[:others] if word in by_name] or [w for w in words if w in by_name][:1]
    listening = [name for name, peer in by_name.items() if peer.online and _listens_to(peer, speaker)]
    chosen = [name for name in listening if name in addressed] if addressed else listening[:1]
    return [by_name[name].name for name in chosen]


def _listens_to(peer: Peer, speaker: str) -> bool:
    return not peer.only_chat_with or speaker.lower() in (name.strip().lower() for name in peer.only_chat_with)
