"""Starts a coop broker."""

import asyncio
from contextlib import closing

from minehive_coop import stopping
from minehive_coop.broker import Broker
from minehive_coop.crew import Crew
from minehive_coop.hive import knowledge
from minehive_coop.hive.dispatcher import Dispatcher
from minehive_coop.hive.handlers import GoalHandlers
from minehive_coop.hive.knowledge import belongings
from minehive_coop.hive.records.retention import forget_old_goals
from minehive_coop.settings import Settings
from minehive_coop.social import claims, deals, requests, talk, votes
from minehive_coop.social.jobs.left_for_goals import left_for
from minehive_coop.solver import Solver
from minehive_coop.tables import MIGRATIONS, SCHEMA
from minehive_proto import subjects
from minehive_service.background import repeat
from minehive_service.event_stream import EventStream
from minehive_service.runner import run_service
from minehive_service.user_files import run_user_files
from minehive_store.database import open_bus_and_database
from minehive_store.outbox import Relay
from minehive_store.retention import PRUNING_SECONDS


async def serve(settings: Settings) -> None:
    policies = run_user_files(settings.policies, "policy")
    with closing(Solver()) as solver:
        async with open_bus_and_database(settings, SCHEMA, MIGRATIONS) as (bus, database):
            crew = Crew(bus)
            dispatcher = Dispatcher(database, crew, solver, left_for)
            await bus.listen(subjects.GOALS_CHANGED, dispatcher.wake)
            await bus.listen(subjects.LEASES_CHANGED, crew.doubt_roster)
            broker = Broker(settings, database, bus, crew, solver, policies)
            try:
                for level in (belongings, claims, requests, deals, votes, talk, knowledge, stopping):
                    await level.serve(broker)
                await GoalHandlers(database, bus, crew, solver).open()
                async with asyncio.TaskGroup() as group:
                    group.create_task(repeat(dispatcher.look, 1, dispatcher.alarm))
                    group.create_task(Relay(database, EventStream(bus)).run())
                    group.create_task(
                        repeat(lambda: forget_old_goals(database, settings.history_days), PRUNING_SECONDS)
                    )
            finally:
                await broker.tasks.cancel()
                await dispatcher.close()


if __name__ == "__main__":
    run_service(serve, Settings, is_busy=True)
