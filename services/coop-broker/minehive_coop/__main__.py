"""Starts a coop broker."""

import asyncio
from contextlib import closing

from minehive_coop import belongings, claims, deals, halting, pool, requests, talk, votes
from minehive_coop.crew import Crew
from minehive_coop.desk import Desk
from minehive_coop.dispatcher import Dispatcher
from minehive_coop.forgetting import forget_old_goals
from minehive_coop.hall import Hall
from minehive_coop.settings import Settings
from minehive_coop.solver import Solver
from minehive_coop.tables import MIGRATIONS, SCHEMA
from minehive_proto import subjects
from minehive_proto.bus import connect
from minehive_proto.event_stream import EventStream
from minehive_proto.service import run_service
from minehive_proto.tasks import repeat
from minehive_proto.user_files import run_user_files
from minehive_store.database import open_database
from minehive_store.outbox import Relay
from minehive_store.retention import PRUNING_SECONDS


async def serve(settings: Settings) -> None:
    policies = run_user_files(settings.policies, "policy")
    with closing(Solver()) as solver:
        async with (
            connect(settings.nats_url.get_secret_value(), "coop") as bus,
            open_database(settings.database_url.get_secret_value(), SCHEMA, MIGRATIONS) as database,
        ):
            crew = Crew(bus)
            dispatcher = Dispatcher(database, crew, solver)
            await bus.listen(subjects.GOALS_CHANGED, dispatcher.wake)
            await bus.listen(subjects.LEASES_CHANGED, crew.doubt_roster)
            hall = Hall(settings, database, bus, crew, solver, policies)
            try:
                for level in (belongings, claims, requests, deals, votes, talk, pool, halting):
                    await level.serve(hall)
                await Desk(database, bus, crew, solver).open()
                async with asyncio.TaskGroup() as group:
                    group.create_task(repeat(dispatcher.look, 1, dispatcher.alarm))
                    group.create_task(Relay(database, EventStream(bus)).run())
                    group.create_task(
                        repeat(lambda: forget_old_goals(database, settings.history_days), PRUNING_SECONDS)
                    )
            finally:
                await hall.tasks.cancel()
                await dispatcher.close()


if __name__ == "__main__":
    run_service(serve, Settings, is_busy=True)
