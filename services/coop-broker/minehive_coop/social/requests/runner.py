"""Takes requests and answers in, and ends each request once. Any number of brokers can do so side by side."""

from sqlalchemy import delete, select, true

from minehive_coop.broker import Broker, Incoming
from minehive_coop.social.jobs import job_rows
from minehive_coop.social.jobs.runner import JobRunner
from minehive_coop.social.requests import forms, request_rows, transitions
from minehive_coop.social.requests.filing import RequestFiler
from minehive_coop.social.requests.screening import RequestDraft
from minehive_coop.tables import jobs, requests
from minehive_proto.cooperation import requests as calls
from minehive_proto.cooperation.requests import Asking, Request, RequestQuery, RequestRef, Requests
from minehive_proto.faults import Fault
from minehive_service.background import Alarm, repeat
from minehive_store.database import database_time

PRUNE_SECONDS = 600
KEPT_SECONDS = 7 * 86400
GUESTS_KEPT_SECONDS = 2 * 3600


class RequestRunner:
    def __init__(self, broker: Broker) -> None:
        self.alarm = Alarm()
        self._broker = broker
        self._database = broker.database
        self._filing = RequestFiler(broker)
        self._jobs = JobRunner(broker, self.alarm.ring)

    async def open(self) -> None:
        await self._jobs.open()
        self._broker.forms.update(REQ=self.hear_request, RES=self.hear_response, JOB=self.hear_job_ended)
        await self._broker.bus.serve(calls.ADD_REQUEST, self.add)
        await self._broker.bus.serve(calls.GET_REQUEST, self.show)
        await self._broker.bus.serve(calls.LIST_REQUESTS, self.list_latest)
        self._broker.tasks.start(self._broker.pace.keep(self.look, self.alarm))
        self._broker.tasks.start(repeat(self.prune, PRUNE_SECONDS))

    async def add(self, asking: Asking) -> Request:
        filed = await self._filing.file(RequestDraft(**dict(asking.request), is_guest=asking.caller.role == "guest"))
        assert filed
        self._broker.pace.quicken()
        if filed.job:
            self._jobs.alarm.ring()
        return filed

    async def show(self, request: RequestRef) -> Request:
        async with self._database.transaction() as connection:
            for found in await request_rows.show(connection, requests.c.id == request.id, 1):
                return found
        raise Fault("not_found", f"There is no request with the id {request.id[:40]!r}.")

    async def list_latest(self, query: RequestQuery) -> Requests:
        async with self._database.transaction() as connection:
            return Requests(requests=await request_rows.show(connection, true(), query.limit, query.before))

    async def hear_request(self, incoming: Incoming) -> None:
        asked, sender = forms.read_request(incoming.rest), incoming.sender
        is_guest = sender.role == "guest"
        await self._filing.file(
            RequestDraft(
                sender.name, incoming.bot.name, asked.action, asked.params, is_guest, asked.ref, incoming.whisper
            )
        )

    async def hear_response(self, incoming: Incoming) -> None:
        (ref, answer), speaker = forms.read_answer(incoming.rest), incoming.sender.name
        async with self._database.transaction() as connection:
            for request in await request_rows.matching(connection, requests.c.id == ref.lower(), locked=True):
                now = await database_time(connection)
                if answer is None and transitions.awaits(request, speaker, now):
                    raise Fault("invalid", f'I cannot read that. Write RES:{ref} {{"success":true,"result":"done"}}')
                if answer and (turn := transitions.hear_answer(request, speaker, answer, now)):
                    await request_rows.apply(connection, request, turn)

    async def hear_job_ended(self, incoming: Incoming) -> None:
        job, speaker = forms.read_answer(incoming.rest)[0], incoming.sender.name
        async with self._database.transaction() as connection:
            for request in await request_rows.matching(connection, requests.c.is_open, requests.c.target == speaker):
                if request.job and transitions.is_ended_by(request, speaker, job):
                    await job_rows.hurry(connection, request.job, transitions.ARRIVAL_SECONDS)

    async def look(self) -> None:
        async with self._database.transaction() as connection:
            pending = await request_rows.matching(connection, requests.c.is_open)
            if not pending:
                return
            self._broker.pace.quicken()
            their_jobs = await job_rows.matching(connection, jobs.c.id.in_([t.job for t in pending if t.job]))
            now = await database_time(connection)
        by_id = {job.id: job for job in their_jobs}
        for request in pending:
            if transitions.advance(request, by_id.get(request.job or ""), now):
                await self._advance(request.id)

    async def prune(self) -> None:
        is_old = ~request_rows.within(KEPT_SECONDS) | (requests.c.is_guest & ~request_rows.within(GUESTS_KEPT_SECONDS))
        old = ~requests.c.is_open & is_old
        async with self._database.transaction() as connection:
            await connection.execute(delete(jobs).where(jobs.c.id.in_(select(requests.c.job).where(old))))
            await connection.execute(delete(requests).where(old))

    async def _advance(self, id: str) -> None:
        async with self._database.transaction() as connection:
            for request in await request_rows.matching(connection, requests.c.id == id, locked=True):
                job = await job_rows.get(connection, request.job) if request.job else None
                if turn := transitions.advance(request, job, await database_time(connection)):
                    await request_rows.apply(connection, request, turn)
