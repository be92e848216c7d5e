"""What the models have cost, for GET /v1/usage."""

from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from typing import Any, Literal

from sqlalchemy import ColumnElement, Integer, func, literal, select, union_all

from minehive_brain.models.spending.limits import Tally
from minehive_brain.models.spending.other_swarms import spent_elsewhere
from minehive_brain.models.spending.rows import EVER, SWARM, lock_spending
from minehive_brain.settings import Settings
from minehive_brain.tables import calls, past_days
from minehive_proto.brain.usage import MAX_LISTED, Budget, Spend, Usage, UsageQuery
from minehive_proto.faults import Fault
from minehive_store.database import Database

_SPENT = union_all(
    select(
        *calls.c["at", "agent", "model", "goal", "prompt_tokens", "reply_tokens", "dollars"],
        literal(1).label("calls"),
        calls.c.dollars.is_(None).cast(Integer).label("unpriced_calls"),
    ),
    select(
        *past_days.c["at", "agent", "model", "goal", "prompt_tokens", "reply_tokens", "dollars"],
        *past_days.c["calls", "unpriced_calls"],
    ),
).subquery("spent")
_SUMS = {name: func.coalesce(func.sum(_SPENT.c[name]), 0).label(name) for name in Spend.model_fields}


async def report(database: Database, settings: Settings, query: UsageQuery) -> Usage:
    async with lock_spending(database) as stored:
        await stored.write_off_expired()
        sums = await stored.tallies([SWARM])
        today, ever = sums.get((stored.today, SWARM), Tally()), sums.get((EVER, SWARM), Tally())
        with suppress(Fault):  # the next paid call reports it
            others_today, others_ever = await spent_elsewhere(stored, settings)
            today, ever = today + others_today, ever + others_ever
    counted = select(*_SUMS.values()).where(*_conditions(query, stored.now))
    async with database.transaction() as connection:

        async def by(key: ColumnElement[Any], name: ColumnElement[Any]) -> dict[str, Spend]:
            groups = counted.add_columns(name.label("name")).where(key.is_not(None)).group_by(key)
            dearest = groups.order_by(_SUMS["dollars"].desc(), _SUMS["prompt_tokens"].desc()).limit(MAX_LISTED)
            return {row.name: _spend(row) for row in await connection.execute(dearest)}

        return Usage(
            total=_spend((await connection.execute(counted)).one()),
            agents=await by(func.lower(_SPENT.c.agent), func.min(_SPENT.c.agent)),
            goals=await by(_SPENT.c.goal, _SPENT.c.goal),
            models=await by(_SPENT.c.model, _SPENT.c.model),
            budgets=_budgets(settings, today, ever),
        )


def _conditions(query: UsageQuery, now: datetime) -> list[ColumnElement[bool]]:
    conditions = []
    if query.days:
        first_day = now.astimezone(UTC).date() - timedelta(days=query.days - 1)
        conditions.append(_SPENT.c.at >= datetime.combine(first_day, time(), UTC))
    if query.agent:
        conditions.append(func.lower(_SPENT.c.agent) == query.agent.lower())
    if query.goal:
        conditions.append(_SPENT.c.goal == query.goal)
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
