"""Level 2: one asks, another answers within 30 s."""

from minehive_coop.broker import Broker
from minehive_coop.social.jobs.runner import JobRunner
from minehive_coop.social.requests.runner import RequestRunner
from minehive_proto.cooperation.requests import ADD_REQUEST, GET_REQUEST, LIST_REQUESTS
from minehive_service.background import repeat

PRUNE_SECONDS = 600


async def serve(broker: Broker) -> None:
    clerk = RequestRunner(broker)
    foreman = JobRunner(broker, clerk.alarm.ring)
    clerk.on_job = foreman.alarm.ring
    await foreman.open()
    broker.forms.update(REQ=clerk.hear_request, RES=clerk.hear_response, JOB=clerk.hear_job_ended)
    await broker.bus.serve(ADD_REQUEST, clerk.add)
    await broker.bus.serve(GET_REQUEST, clerk.show)
    await broker.bus.serve(LIST_REQUESTS, clerk.list_latest)
    broker.tasks.start(broker.pace.keep(clerk.look, clerk.alarm))
    broker.tasks.start(repeat(clerk.prune, PRUNE_SECONDS))
