"""Every message of levels 1 to 5 has a chat form, and all of them pass through here."""

from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.tables import traffic
from minehive_proto.basics import storable

_POST = insert(traffic)


async def post(
    connection: AsyncConnection,
    sender: str,
    target: str | None,
    form: str,
    *,
    whisper: bool = False,
    aloud: bool = False,
) -> None:
    """Send `KEYWORD:rest` from one of our bots, if and when this transaction commits.

    It is said in the game if `target` is no bot of ours, if `aloud`, or if the mirror is on. No target is a broadcast.
    """
    row = {"sender": sender, "target": target, "form": storable(form), "whisper": whisper, "aloud": aloud}
    await connection.execute(_POST, row)
