"""Every bot hears a public line. Each works out by itself, and all agree, who answers it."""

import re
from itertools import islice

from minehive_proto.agents.messages import Member, Roster


def answerers(speaker: str, text: str, meant_for: str | None, swarm: Roster) -> list[str]:
    """The bots named at the start of the line, else the first one named in it, else the oldest that listens."""
    by_name = swarm.by_key
    if speaker.lower() in by_name:
        return []  # our bots would answer each other without end
    if meant_for:
        addressed = [meant_for.lower()]
    else:
        words = re.findall(r"\w+", _before_arguments(text))
        others = next((n for n, word in enumerate(words) if word not in by_name and word != "and"), len(words))
        addressed = [word for word in words[:others] if word in by_name] or [w for w in words if w in by_name][:1]
    if addressed:
        named = sorted((by_name[name] for name in set(addressed) if name in by_name), key=lambda bot: bot.number)
        return [bot.name for bot in named if listens_to(bot, speaker)]
    return list(islice((bot.name for bot in swarm.members if listens_to(bot, speaker)), 1))


def names(text: str, bot: str) -> bool:
    """Not as a part of a longer word, such as Bobby, bob-sled or bob.example.org, nor as a command's argument."""
    return bot.lower() in re.findall(r"\w+(?:[-./@]\w+)*", _before_arguments(text))


def _before_arguments(text: str) -> str:
    return re.split(r"!\w+\s*\(", text.lower())[0]


def listens_to(bot: Member, speaker: str) -> bool:
    heard = bot.profile.only_chat_with
    return bot.state == "online" and (not heard or speaker.lower() in (name.strip().lower() for name in heard))
