"""Serves the page, which holds no data, and lets a browser trade a sign-in code for a session."""

import hashlib
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from minehive_gateway.api.parts import Gateway
from minehive_gateway.api.problems import problem
from minehive_gateway.dashboard.sessions import CODE_SECONDS
from minehive_proto.basics import Message

PAGE = Path(__file__).with_name("page")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# Listed once, so that no path from a request reaches the file system.
_FILES = {file.relative_to(PAGE).as_posix(): file for file in PAGE.rglob("*") if file.suffix in _MEDIA_TYPES}
_HEADERS = {
    # With Trusted Types and no policy, the browser itself refuses to turn any string into markup.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

router = APIRouter(tags=["dashboard"])


class SignIn(Message):
    code: str = Field(description="Open the gateway's address with `/#code=` and this.")
    seconds: int = Field(description="How long it works, once.")


def is_public(path: str) -> bool:
    return path == "/" or path.startswith("/dashboard/")


@router.post("/v1/sign-ins", status_code=201, response_model=SignIn)
async def make_sign_in(request: Request, gateway: Gateway) -> SignIn | Response:
    """A code for a link that signs one browser in to the dashboard, as an admin."""
    if request.state.session:  # or it could outlive its sign-out
        return problem(403, "A session cannot make links. Use the API token, or `minehive dashboard`.")
    return SignIn(code=await gateway.sessions.make_code(), seconds=CODE_SECONDS)


@router.post("/dashboard/sign-in", include_in_schema=False)
async def sign_in(gateway: Gateway, sign_in_code: Annotated[str, Header()] = "") -> Response:
    if not (session := await gateway.sessions.trade(sign_in_code)):
        return problem(401, "This link has expired, has been used, or belongs to another swarm.")
    return JSONResponse({"token": session}, headers={"Cache-Control": "no-store"})


@router.post("/v1/sign-outs", status_code=204, include_in_schema=False)
async def sign_out(request: Request, gateway: Gateway) -> None:
    if request.state.session:
        await gateway.sessions.end(request.state.session)


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
def get_page(request: Request) -> Response:
    return get_file("index.html", request)


@router.get("/dashboard/{name:path}", include_in_schema=False)
def get_file(name: str, request: Request) -> Response:
    if name not in _FILES:
        raise HTTPException(404)
    content = _FILES[name].read_bytes()
    headers = _HEADERS | {"ETag": f'"{hashlib.sha256(content).hexdigest()[:16]}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[_FILES[name].suffix])
