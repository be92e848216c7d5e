"""What the other swarms of one home have spent. Each `minehive run` has a database of its own, but they share a budget.

Every swarm keeps a copy of its sums in one SQLite file. It writes the sums and not the changes, so none counts twice.
"""

import asyncio
import sqlite3
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from minehive_brain.models.spending.limits import Tally
from minehive_brain.models.spending.rows import EVER, SWARM, SpendingRows
from minehive_brain.settings import Settings
from minehive_proto.faults import Fault

LOCK_SECONDS = 3  # less than a transaction in Postgres may idle
_TABLE = "create table if not exists sums (swarm, period, dollars text, unpriced_tokens, primary key (swarm, period))"


async def spent_elsewhere(stored: SpendingRows, settings: Settings) -> tuple[Tally, Tally]:
    """Today and ever. It also tells the others what this swarm has spent. Raises a Fault if the file will not do."""
    if settings.spending_file is None:
        return Tally(), Tally()
    own = {period: tally for (period, _), tally in (await stored.tallies([SWARM])).items()}
    try:
        return await asyncio.to_thread(_exchange, settings.spending_file, settings.spending_name, stored.today, own)
    except sqlite3.Error as error:
        advice = "If it is damaged, delete it."
        raise Fault(
            "model_failed", f"Spending cannot be noted in {settings.spending_file}: {error}. {advice}"
        ) from None


def _exchange(file: Path, name: str, today: str, own: dict[str, Tally]) -> tuple[Tally, Tally]:
    rows = [(name, period, str(tally.dollars), tally.unpriced_tokens) for period, tally in own.items()]
    with closing(sqlite3.connect(file, timeout=LOCK_SECONDS)) as connection, connection:
        connection.execute("begin immediate")
        connection.execute(_TABLE)
        connection.execute("delete from sums where period != ? and period < ?", (EVER, today))
        connection.executemany("insert or replace into sums values (?, ?, ?, ?)", rows)
        others = connection.execute("select * from sums where swarm != ?", (name,)).fetchall()

    def total(wanted: str) -> Tally:
        parts = (Tally(0, Decimal(dollars), tokens) for _, period, dollars, tokens in others if period == wanted)
        return sum(parts, Tally())

    return total(today), total(EVER)
