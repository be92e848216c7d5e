"""Starts a coop broker."""

import asyncio
from contextlib import aclosing

from minehive_coop import stopping
from minehive_coop.broker import Broker
from minehive_coop.crew import Crew
from minehive_coop.hive.dispatcher import Dispatcher
from minehive_coop.hive.handlers import GoalHandlers
from minehive_coop.hive.knowledge import belongings
from minehive_coop.hive.knowledge import handlers as pool
from minehive_coop.hive.records.retention import forget_old_goals
from minehive_coop.settings import Settings
from minehive_coop.social.claims.handlers import ClaimHandlers
from minehive_coop.social.deals.handlers import DealHandlers
from minehive_coop.social.jobs.left_for_goals import left_for
from minehive_coop.social.requests.runner import RequestRunner
from minehive_coop.social.talk import handlers as talk
from minehive_coop.social.votes.handlers import VoteHandlers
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
    async with aclosing(Solver()) as solver, open_bus_and_database(settings, SCHEMA, MIGRATIONS) as (bus, database):
        crew = Crew(bus)
        dispatcher = Dispatcher(database, crew, solver, left_for)
        await bus.listen(subjects.GOALS_CHANGED, dispatcher.wake)
        await bus.listen(subjects.LEASES_CHANGED, crew.doubt_roster)
        broker = Broker(settings, database, bus, crew, solver, policies)
        try:
            for level in (ClaimHandlers, RequestRunner, DealHandlers, VoteHandlers):
                await level(broker).open()
            for part in (belongings, talk, pool, stopping):
                await part.serve(broker)
            await GoalHandlers(broker).open()
            async with asyncio.TaskGroup() as group:
                group.create_task(repeat(dispatcher.look, 1, dispatcher.alarm))
                group.create_task(Relay(database, EventStream(bus)).run())
                group.create_task(repeat(lambda: forget_old_goals(database, settings.history_days), PRUNING_SECONDS))
        finally:
            await broker.tasks.cancel()
            await dispatcher.close()


if __name__ == "__main__":
    run_service(serve, Settings, is_busy=True)
