"""Tells a player that the bot has picked up things of theirs, and keeps the list of them in its notes."""

from collections import Counter
from collections.abc import Sequence

from minehive_proto.basics import describe_items
from minehive_proto.profiles.profile import Kept
from minehive_runtime.parts import AgentParts

# A heap is picked up stack by stack, and is worth one message.
SETTLE_SECONDS = 1.5


def kept_for(kept: Sequence[Kept], owner: str | None) -> Counter[str]:
    return sum((Counter({each.item: each.count}) for each in kept if each.owner == owner), Counter())


class FoundItems:
    def __init__(self, parts: AgentParts) -> None:
        self._parts = parts
        self._changed_at = 0.0
        self._told: dict[str | None, Counter[str]] = {None: kept_for(parts.body.senses.kept, None)}

    def tick(self, now: float) -> None:
        senses, notebook = self._parts.body.senses, self._parts.notebook
        if senses.kept != notebook.notes.kept:
            notebook.update(kept=senses.kept)
            self._changed_at = now
        if not (senses.kept or self._told) or now < self._changed_at + SETTLE_SECONDS:
            return
        # One who has left is reminded on coming back.
        present = {each.owner for each in senses.kept if each.owner is None or each.owner in senses.players}
        told, self._told = self._told, {owner: kept_for(senses.kept, owner) for owner in present}
        for owner, items in self._told.items():
            if items - told.get(owner, Counter()):
                self._tell(owner, describe_items(items))

    def _tell(self, owner: str | None, items: str) -> None:
        if owner is None:
            self._parts.voice.announce(
                f"I picked up {items} by accident, and do not know whose that is. I keep it safe: an operator can "
                f'have it handed over with {self._parts.body.name} !giveBack("PLAYER")'
            )
        else:
            text = f"I picked up your {items} by accident. I keep it safe, and hand it back when I am free and see you."
            self._parts.voice.reply(owner, text, whisper=True)
