"""A bot's notes and renewed tokens. They take effect at once, and reach the gateway as soon as it can be reached."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from minehive_proto import subjects
from minehive_proto.agents.messages import Account, AgentRef, SavedAccount, SavedNotes
from minehive_proto.faults import Fault
from minehive_proto.profiles.profile import Notes
from minehive_service.background import Alarm, repeat
from minehive_service.bus import Bus

RETRY_SECONDS = 2


class Notebook:
    def __init__(self, notes: Notes, bus: Bus, owner: Callable[[], AgentRef]) -> None:
        self.notes = self._saved = notes
        self._bus = bus
        self._owner = owner
        self._changed = Alarm()
        self._unsaved_account: Account | None = None

    def update(self, **fields: Any) -> None:
        """Raises ValidationError, and changes nothing, if the notes would pass their limits."""
        self.notes = Notes.model_validate(dict(self.notes) | fields)
        self._changed.ring()

    def keep_account(self, account: Account) -> None:
        self._unsaved_account = account
        self._changed.ring()

    async def keep_saved(self) -> NoReturn:
        try:
            await repeat(self._save, RETRY_SECONDS, self._changed)
        finally:
            with suppress(Fault):
                await self._save()

    async def _save(self) -> None:
        if account := self._unsaved_account:
            await self._bus.call(subjects.SAVE_ACCOUNT, SavedAccount(agent=self._owner(), account=account))
            if self._unsaved_account is account:
                self._unsaved_account = None
        if (notes := self.notes) != self._saved:
            await self._bus.call(subjects.SAVE_NOTES, SavedNotes(agent=self._owner(), notes=notes))
            self._saved = notes
