"""What the gateway does before any route, with a made-up application behind it."""

import asyncio

import httpx
from starlette.responses import Response

from minehive_gateway.api.middleware import meter
from minehive_gateway.api.middleware.guard import MAX_BODY_BYTES, RequestGuard


async def no_session(_):
    return False


def client_of(app):
    transport = httpx.ASGITransport(RequestGuard(meter.RequestMeter(app), "token", no_session))
    return httpx.AsyncClient(transport=transport, base_url="http://gateway", headers={"Authorization": "Bearer token"})


async def test_an_endless_body_is_read_up_to_the_limit_and_not_at_all_without_the_token():
    sent = 0

    async def endless():
        nonlocal sent
        while True:
            sent += 1024
            yield b"[" * 1024

    client = client_of(Response())
    assert (await client.post("/v1/any", content=endless(), headers={"Authorization": ""})).status_code == 401
    assert sent == 0
    assert (await client.post("/v1/any", content=endless())).status_code == 413
    assert sent == MAX_BODY_BYTES + 1024


async def test_requests_past_the_limit_are_refused_until_others_end(monkeypatch):
    monkeypatch.setattr(meter, "MAX_OPEN_REQUESTS", 2)
    arrivals, may_answer = asyncio.Queue(), asyncio.Event()

    async def slow(scope, receive, send):
        arrivals.put_nowait(None)
        await may_answer.wait()
        await Response()(scope, receive, send)

    client = client_of(slow)
    waiting = [asyncio.create_task(client.get("/v1/any")) for _ in range(2)]
    for _ in waiting:
        await arrivals.get()
    refused = await client.get("/v1/any")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    may_answer.set()
    assert [answer.status_code for answer in await asyncio.gather(*waiting, client.get("/v1/any"))] == [200] * 3
