"""A seeded schemathesis run against every route of a swarm that may be left in any state."""

import os
from functools import partial

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.cli.user import eventually

EXAMPLES = int(os.environ.get("MINEHIVE_FUZZ_EXAMPLES") or 6)
AWAY = (503, 504)
ENDLESS = ("/v1/events",)
# A made-up model or skin would have the swarm contact a made-up host.
LEADS_OUTSIDE = ("model", "embedding", "skin")


def server_errors(api, bot):
    """`bot` is online, so that the routes below an agent get further than 404."""
    errors = {}
    for found in schemathesis.openapi.from_dict(api.get("/openapi.json").json()).get_all_operations():
        operation = found.ok()
        if operation.path not in ENDLESS:
            _fuzz(operation, api, bot, errors)
    return list(errors.values())


def _fuzz(operation, api, bot, errors):
    takes_input = bool(list(operation.iter_parameters()) or operation.body)
    modes = list(schemathesis.GenerationMode) if takes_input else [schemathesis.GenerationMode.POSITIVE]
    names_a_bot = operation.path.startswith("/v1/agents/{name}/")

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes))
    def send(case):
        if names_a_bot:
            case.path_parameters["name"] = bot
        _keep_inside(case.body)
        ask = partial(
            case.call, str(api.base_url), headers={"Authorization": api.headers["Authorization"]}, timeout=120
        )
        answer = ask()
        if answer.status_code in AWAY:  # a busy machine can cause one, but the request's own fault comes back
            eventually(lambda: api.get("/readyz").is_success)
            answer = ask()
        if answer.status_code >= 500:
            errors[operation.label] = (operation.label, case.path_parameters, case.query, case.body, answer.text)

    send()


def _keep_inside(body):
    if isinstance(body, dict):
        for key in [key for key in body if any(word in str(key).lower() for word in LEADS_OUTSIDE)]:
            del body[key]
        _keep_inside(body.get("profile"))
