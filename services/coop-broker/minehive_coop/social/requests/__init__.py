"""Level 2: one asks, another answers within 30 s."""

from minehive_coop.broker import Broker
from minehive_coop.social.jobs.runner import JobRunner
from minehive_coop.social.requests.runner import RequestRunner
from minehive_proto.cooperation.requests import ADD_REQUEST, GET_REQUEST, LIST_REQUESTS
from minehive_service.background import repeat

PRUNE_SECONDS = 600


async def serve(broker: Broker) -> None:
    requests = RequestRunner(broker)
    jobs = JobRunner(broker, requests.alarm.ring)
    requests.on_job = jobs.alarm.ring
    await jobs.open()
    broker.forms.update(REQ=requests.hear_request, RES=requests.hear_response, JOB=requests.hear_job_ended)
    await broker.bus.serve(ADD_REQUEST, requests.add)
    await broker.bus.serve(GET_REQUEST, requests.show)
    await broker.bus.serve(LIST_REQUESTS, requests.list_latest)
    broker.tasks.start(broker.pace.keep(requests.look, requests.alarm))
    broker.tasks.start(repeat(requests.prune, PRUNE_SECONDS))
