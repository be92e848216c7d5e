"""What the models have cost, for GET /v1/usage."""

from datetime import UTC, datetime, time, timedelta
from typing import Any, Literal

from sqlalchemy import ColumnElement, func, select

from minehive_brain.settings import Settings
from minehive_brain.spending.books import EVER, SWARM, open_books
from minehive_brain.spending.limits import Tally
from minehive_brain.tables.spending import calls
from minehive_proto.usage import MAX_LISTED, Budget, Spend, Usage, UsageQuery
from minehive_store.database import Database

_DOLLARS = func.coalesce(func.sum(calls.c.dollars), 0).label("dollars")
_PROMPT_TOKENS = func.coalesce(func.sum(calls.c.prompt_tokens), 0).label("prompt_tokens")
_SUMS = (
    func.count().label("calls"),
    _PROMPT_TOKENS,
    func.coalesce(func.sum(calls.c.reply_tokens), 0).label("reply_tokens"),
    _DOLLARS,
    func.count().filter(calls.c.dollars.is_(None)).label("unpriced_calls"),
)


async def report(database: Database, settings: Settings, query: UsageQuery) -> Usage:
    async with open_books(database) as books:
        await books.write_off_expired()
        sums = await books.tallies([SWARM])
    today, ever = sums.get((books.today, SWARM), Tally()), sums.get((EVER, SWARM), Tally())
    counted = select(*_SUMS).where(*_conditions(query, books.now))
    async with database.transaction() as connection:

        async def by(key: ColumnElement[Any], name: ColumnElement[Any]) -> dict[str, Spend]:
            groups = counted.add_columns(name.label("name")).where(key.is_not(None)).group_by(key)
            dearest = groups.order_by(_DOLLARS.desc(), _PROMPT_TOKENS.desc()).limit(MAX_LISTED)
            return {row.name: _spend(row) for row in await connection.execute(dearest)}

        return Usage(
            total=_spend((await connection.execute(counted)).one()),
            agents=await by(func.lower(calls.c.agent), func.min(calls.c.agent)),
            goals=await by(calls.c.goal, calls.c.goal),
            models=await by(calls.c.model, calls.c.model),
            budgets=_budgets(settings, today, ever),
        )


def _conditions(query: UsageQuery, now: datetime) -> list[ColumnElement[bool]]:
    conditions = []
    if query.days:
        first_day = now.astimezone(UTC).date() - timedelta(days=query.days - 1)
        conditions.append(calls.c.at >= datetime.combine(first_day, time(), UTC))
    if query.agent:
        conditions.append(func.lower(calls.c.agent) == query.agent.lower())
    if query.goal:
        conditions.append(calls.c.goal == query.goal)
    return conditions


def _spend(row: object) -> Spend:
    return Spend.model_validate(row, from_attributes=True)


def _budgets(settings: Settings, today: Tally, ever: Tally) -> list[Budget]:
    budgets: list[tuple[str, Literal["dollars", "tokens"], Any, Any]] = [
        ("MINEHIVE_DAILY_BUDGET", "dollars", settings.daily_budget, today.dollars),
        ("MINEHIVE_TOTAL_BUDGET", "dollars", settings.total_budget, ever.dollars),
        ("MINEHIVE_DAILY_UNPRICED_TOKENS", "tokens", settings.daily_unpriced_tokens, today.unpriced_tokens),
    ]
    return [
        Budget(setting=setting, unit=unit, limit=limit, used=used)
        for setting, unit, limit, used in budgets
        if limit is not None
    ]
