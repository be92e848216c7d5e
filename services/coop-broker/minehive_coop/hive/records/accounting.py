"""Keeps each goal's account from the reports of its steps, also from those that come after its end."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.tables import accounts, goals, steps
from minehive_proto.basics import Items
from minehive_proto.hive.goal_accounts import GoalAccount, Lot
from minehive_proto.hive.goals import StepEnded
from minehive_proto.hive.steps import Step
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.farming import PEN_FENCES, Pen, Sow
from minehive_proto.skills.gathering import Collect, Harvest
from minehive_proto.skills.making import Load, Unload
from minehive_proto.skills.skill import AnySkill
from minehive_store.database import from_now

# A goal that is cut short is shown once its bots have told how far they came, or after this long.
LAST_REPORT_SECONDS = 2.5
MOST_LOTS = 50
REMEMBERED_REPORTS = 2000
FIELD_BLOCKS = 16
# These are gathered whole, and may well have been planted.
GROWN = {"pumpkin", "melon", "sugar_cane", "cactus", "bamboo", "cocoa", "nether_wart", "sweet_berry_bush"}


def with_report(account: GoalAccount, bot: str, work: AnySkill, data: dict[str, Any]) -> GoalAccount:
    taken, left = account.taken, account.left
    match work:
        case Take():
            taken = _added(taken, Lot(items=work.result_of(data).taken, place="chest", position=work.chest, bot=bot))
        case Store(is_spare=True):
            left = _added(left, Lot(items=work.result_of(data).stored, place="chest", position=work.chest, bot=bot))
        case Harvest() | Collect() if isinstance(work, Harvest) or GROWN.intersection(work.blocks):
            crop = {item: count for item, count in work.result_of(data).gained.items() if item == work.item}
            taken = _added(taken, Lot(items=crop, place="field", position=work.near, bot=bot))
        case Sow() if (sown := work.result_of(data)).sown:
            left = _added(left, Lot(items={work.seed: sown.sown}, place="field", position=sown.position, bot=bot))
        case Pen() if place := work.result_of(data).position:
            left = _added(left, Lot(items={work.fence: PEN_FENCES}, place="pen", position=place, bot=bot))
        case Load() | Unload() if (result := work.result_of(data)).contents is not None:
            taken = _added(taken, Lot(items=result.used, place="furnace", position=work.furnace, bot=bot))
            left = [lot for lot in left if lot.position != work.furnace]
            left = _added(left, Lot(items=result.left, place="furnace", position=work.furnace, bot=bot))
    return GoalAccount(taken=taken, thrown_away=_sum(account.thrown_away, work.result_of(data).discarded), left=left)


def _added(lots: list[Lot], new: Lot) -> list[Lot]:
    if not new.items:
        return lots
    for lot in lots:
        if _is_same_place(lot, new):
            return [e.model_copy(update={"items": _sum(e.items, new.items)}) if e is lot else e for e in lots]
    if len(lots) >= MOST_LOTS and new.position:
        return _added(lots, new.model_copy(update={"position": None, "bot": "The team"}))
    return [*lots, new]


def _is_same_place(a: Lot, b: Lot) -> bool:
    is_one_field = (
        a.place == "field" and a.position and b.position and a.position.distance_to(b.position) < FIELD_BLOCKS
    )
    return (a.bot, a.place) == (b.bot, b.place) and bool(is_one_field or a.position == b.position)


def _sum(some: Items, more: Items) -> Items:
    return dict(Counter(some) + Counter(more))


async def note_report(connection: AsyncConnection, ended: StepEnded) -> None:
    query = select(steps.c.goal, steps.c.step, steps.c.status)
    if not (row := (await connection.execute(query.where(steps.c.id == ended.id))).first()):
        return
    work, data = Step.model_validate(row.step).work, ended.outcome.data
    is_news = isinstance(work, Unload) or with_report(GoalAccount(), ended.agent, work, data) != GoalAccount()
    if row.status == "running" and not is_news:
        return
    await connection.execute(insert(accounts).values(goal=row.goal, account={}, reports=[]).on_conflict_do_nothing())
    this = accounts.c.goal == row.goal
    kept = (await connection.execute(select(accounts).where(this).with_for_update())).one()
    if (report := [ended.id, ended.agent]) not in kept.reports:
        account = with_report(GoalAccount.model_validate(kept.account), ended.agent, work, data)
        reports = [*kept.reports, report][-REMEMBERED_REPORTS:]
        await connection.execute(update(accounts).where(this).values(account=account.model_dump(), reports=reports))


async def of_goals(connection: AsyncConnection, ids: Collection[str]) -> dict[str, GoalAccount]:
    rows = await connection.execute(select(accounts.c.goal, accounts.c.account).where(accounts.c.goal.in_(ids)))
    return dict.fromkeys(ids, GoalAccount()) | {row.goal: GoalAccount.model_validate(row.account) for row in rows}


async def awaits_reports(connection: AsyncConnection, goal: str) -> bool:
    """Whether the goal has just ended in the midst of steps whose bots have not been heard since."""
    just_ended = (goals.c.id == goal, goals.c.ended_at > from_now(-LAST_REPORT_SECONDS))
    query = select(steps.c.id).join_from(steps, goals).where(*just_ended, steps.c.changed_at == goals.c.ended_at)
    if not (cut_short := set(await connection.scalars(query))):
        return False
    reports = await connection.scalar(select(accounts.c.reports).where(accounts.c.goal == goal))
    return bool(cut_short - {id for id, _ in reports or ()})
