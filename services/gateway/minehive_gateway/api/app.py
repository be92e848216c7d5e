from importlib.metadata import version

from fastapi import FastAPI

from minehive_gateway.api import (
    account_routes,
    agent_routes,
    area_routes,
    bot_routes,
    claim_routes,
    deal_routes,
    event_routes,
    goal_routes,
    health_routes,
    mcp_routes,
    memory_routes,
    observation_routes,
    overview_routes,
    provider_routes,
    reputation_routes,
    request_routes,
    role_routes,
    secret_routes,
    tool_routes,
    usage_routes,
    vocabulary_routes,
    vote_routes,
)
from minehive_gateway.api.guard import RequestGuard
from minehive_gateway.api.meter import RequestMeter
from minehive_gateway.api.parts import GatewayParts
from minehive_gateway.api.problems import MEDIA_TYPE, Problem, answer_errors_as_problems
from minehive_gateway.dashboard import routes as dashboard_routes

ROUTES = (
    health_routes,
    agent_routes,
    bot_routes,
    memory_routes,
    goal_routes,
    observation_routes,
    role_routes,
    area_routes,
    account_routes,
    secret_routes,
    usage_routes,
    claim_routes,
    deal_routes,
    reputation_routes,
    request_routes,
    vocabulary_routes,
    vote_routes,
    tool_routes,
    provider_routes,
    mcp_routes,
    event_routes,
    overview_routes,
    dashboard_routes,
)


def create_app(parts: GatewayParts, token: str) -> FastAPI:
    app = documented_app()
    app.state.parts = parts
    app.state.token = token.strip()
    answer_errors_as_problems(app)
    app.add_middleware(RequestMeter)
    app.add_middleware(RequestGuard, token=token, is_session=parts.sessions.is_open)
    return app


def documented_app() -> FastAPI:
    """The routes and their OpenAPI document, which need no running swarm."""
    problems = {"description": "What went wrong", "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    # FastAPI's documentation pages load their scripts from a CDN, so only /openapi.json is served.
    app = FastAPI(
        title="minehive", version=version("minehive"), docs_url=None, redoc_url=None, responses={"default": problems}
    )
    for routes in ROUTES:
        app.include_router(routes.router)
    description = app.openapi()  # cached, so these additions stay
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    description["security"] = [{"token": []}]
    return app
