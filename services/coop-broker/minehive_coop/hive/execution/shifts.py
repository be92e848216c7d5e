"""Keeps every bot of a large order at work on a load of its own, so that none waits for another's mishap."""

import asyncio
import time

from minehive_coop.hive.execution.goal_run import AUDIT_SECONDS
from minehive_coop.hive.execution.order_board import OrderBoard
from minehive_coop.hive.execution.shift import Shift
from minehive_coop.hive.records import step_rows
from minehive_proto.skills.chests import Store


async def work_apart(board: OrderBoard) -> None:
    """Until no bot can do anything by itself."""
    goal_run = board.goal_run
    await goal_run.halt()
    async with goal_run.fenced() as connection:
        await step_rows.drop_waiting(connection, goal_run.goal.id)
    await board.report()
    shifts: dict[str, tuple[Shift, asyncio.Task[None]]] = {}
    storing, muster_at = set[str](), 0.0
    try:
        while True:
            if time.monotonic() > muster_at:
                await _follow_roster(board, shifts)
                muster_at = time.monotonic() + AUDIT_SECONDS
            for _, task in shifts.values():
                if task.done():
                    task.result()
            if all(each.is_resting for each in board.posts.values()):
                return
            async with goal_run.database.transaction() as connection:
                running = await step_rows.running(connection, goal_run.goal.id)
            for bot in shifts.keys() - {record.step.bot for record in running}:
                shifts[bot][0].wake()
            before, storing = storing, {record.id for record in running if isinstance(record.step.work, Store)}
            if before - storing:
                await board.report()
            await goal_run.pause()
    finally:
        for bot in list(shifts):
            await _dismiss(board, bot, shifts.pop(bot)[1])


async def _follow_roster(board: OrderBoard, shifts: dict[str, tuple[Shift, asyncio.Task[None]]]) -> None:
    team = await board.goal_run.muster()
    present = [member.name for member in team.members]
    if not board.place:
        board.places = [
            each.vitals.position for each in await board.goal_run.crew.reports(team.members) if each.vitals.position
        ]
    for bot in shifts.keys() - present:
        await _dismiss(board, bot, shifts.pop(bot)[1])
    for bot in present:
        if bot not in shifts:
            shift = Shift(board, bot)
            shifts[bot] = shift, asyncio.create_task(shift.run())


async def _dismiss(board: OrderBoard, bot: str, task: asyncio.Task[None]) -> None:
    """What it was to bring is free for the others."""
    del board.posts[bot]
    while not task.done():  # a database driver may swallow one cancellation
        task.cancel()
        await asyncio.wait([task], timeout=1)
