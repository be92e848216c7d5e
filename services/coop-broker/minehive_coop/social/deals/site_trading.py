"""Two claims on one site, settled by a deal: what the site is worth to each, and its passing from one to the other."""

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.social.claims.claim_rows import open_ledger, record_site
from minehive_coop.social.claims.ledger import ClaimLedger, clash
from minehive_coop.social.deals.fulfilment import JobResult
from minehive_proto.basics import Place
from minehive_proto.cooperation.claims import Target
from minehive_proto.faults import Fault

NEARBY = 16
# The holder has to find other ground. Whoever wants this very spot gains more, which leaves room for a price.
MOVING_SECONDS = 20
WANTED_SECONDS = 60


def worth(site: Target, place: Place) -> float:
    """A bot has a use only for a site that it has come to."""
    return WANTED_SECONDS if clash(site, Target.site_around(place, NEARBY)) else 0


def hindrance(ledger: ClaimLedger, holder: str, heir: str, site: Target) -> str | None:
    if third := ledger.rival(heir, site, besides=holder):
        return _taken(third.holder)
    return None if ledger.rival(heir, site) else f"{holder} has no claim on that site."


async def cede(connection: AsyncConnection, holder: str, heir: str, site: Target) -> JobResult:
    try:
        async with open_ledger(connection) as ledger:
            claim = ledger.cede(holder, heir, site)
    except Fault as fault:
        return JobResult("failed", fault.detail)
    if claim.holder != heir:
        return JobResult("failed", _taken(claim.holder))
    await record_site(connection, claim)
    return JobResult("done", f"{heir} holds the {site}.")


def _taken(third: str) -> str:
    return f"{third} has a claim on that site too."
