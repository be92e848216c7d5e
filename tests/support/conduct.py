"""Gives someone a record, by the way that the broker reports what it has seen."""

from minehive_coop import tables as coop
from minehive_coop.social.trust import report
from minehive_proto.cooperation.trust import Conduct
from minehive_store.database import open_database
from tests.cli.user import eventually


def conduct(subject, observer, kind, **items):
    return Conduct(subject=subject, observer=observer, kind=kind, items=items, source="deal 12ab")


async def observe(stack, *conducts):
    async with open_database(stack.postgres.url, coop.SCHEMA, coop.MIGRATIONS) as db, db.transaction() as connection:
        for each in conducts:
            await report(connection, each)


def explained(stack, name, events):
    return eventually(lambda: (now := stack.api.get(f"/v1/reputation/{name}").json()).get("events") == events and now)
