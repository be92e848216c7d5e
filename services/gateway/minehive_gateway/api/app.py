from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from typing import Any

from fastapi import FastAPI

from minehive_gateway.api import routes
from minehive_gateway.api.mcp_server import endpoint as mcp_endpoint
from minehive_gateway.api.middleware.guard import RequestGuard
from minehive_gateway.api.middleware.meter import RequestMeter
from minehive_gateway.api.parts import GatewayParts
from minehive_gateway.api.problems import MEDIA_TYPE, ProblemDetails, answer_errors_as_problems
from minehive_gateway.dashboard import files as dashboard_files


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """It is slow to make, so that waits until somebody asks."""
        description = super().openapi()
        description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        description["security"] = [{"token": []}]
        return description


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
    problems = {
        "description": "What went wrong",
        "content": {MEDIA_TYPE: {"schema": ProblemDetails.model_json_schema()}},
    }
    # FastAPI's documentation pages load their scripts from a CDN, so only /openapi.json is served.
    app = _App(
        title="minehive", version=version("minehive"), docs_url=None, redoc_url=None, responses={"default": problems}
    )
    topics = [import_module(each.name) for each in iter_modules(routes.__path__, f"{routes.__name__}.")]
    for module in (*topics, mcp_endpoint, dashboard_files):
        app.include_router(module.router)
    return app
