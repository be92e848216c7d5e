"""What a command can tell the chat about the player's line that led to it."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass

from minehive_proto.basics import Outcome


@dataclass
class CurrentLine:
    note_goal: Callable[[str], None]
    """Gets the id of a goal that the order waits for, and that would outlive this runtime."""
    going_on: asyncio.Task[Outcome] | None = None
    """A command that its turn has left running, such as following."""


line_in_hand: ContextVar[CurrentLine | None] = ContextVar("line_in_hand", default=None)
"""None for what did not come from the game's chat."""
