"""A bot's notes. They take effect at once, and reach the gateway as soon as it can be reached."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from minehive_proto import subjects
from minehive_proto.agents import AgentRef, SavedNotes
from minehive_proto.bus import Bus
from minehive_proto.faults import Fault
from minehive_proto.profiles import Notes
from minehive_proto.tasks import Alarm, repeat

RETRY_SECONDS = 2


class Notebook:
    def __init__(self, notes: Notes, bus: Bus, owner: Callable[[], AgentRef]) -> None:
        self.notes = self._saved = notes
        self._bus = bus
        self._owner = owner
        self._changed = Alarm()

    def update(self, **fields: Any) -> None:
        """Raises ValidationError, and changes nothing, if the notes would pass their limits."""
        self.notes = Notes.model_validate(dict(self.notes) | fields)
        self._changed.ring()

    async def keep_saved(self) -> NoReturn:
        try:
            await repeat(self._save, RETRY_SECONDS, self._changed)
        finally:
            with suppress(Fault):
                await self._save()

    async def _save(self) -> None:
        if (notes := self.notes) != self._saved:
            await self._bus.call(subjects.SAVE_NOTES, SavedNotes(agent=self._owner(), notes=notes))
            self._saved = notes
