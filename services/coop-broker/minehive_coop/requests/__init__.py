"""Level 2: one asks, another answers within 30 s."""

from minehive_coop.hall import Hall
from minehive_coop.jobs.foreman import Foreman
from minehive_coop.requests.clerk import Clerk
from minehive_proto.cooperation.requests import ADD_REQUEST, GET_REQUEST, LIST_REQUESTS
from minehive_proto.tasks import repeat

PRUNE_SECONDS = 600


async def serve(hall: Hall) -> None:
    clerk = Clerk(hall)
    foreman = Foreman(hall, clerk.alarm.ring)
    clerk.on_job = foreman.alarm.ring
    await foreman.open()
    hall.forms.update(REQ=clerk.hear_request, RES=clerk.hear_response, JOB=clerk.hear_job_ended)
    await hall.bus.serve(ADD_REQUEST, clerk.add)
    await hall.bus.serve(GET_REQUEST, clerk.show)
    await hall.bus.serve(LIST_REQUESTS, clerk.list_latest)
    hall.tasks.start(hall.pace.keep(clerk.look, clerk.alarm))
    hall.tasks.start(repeat(clerk.prune, PRUNE_SECONDS))
