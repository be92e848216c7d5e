"""Serves the page, which holds no data, and lets a browser trade a sign-in code for the token."""

import hashlib
import time
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from minehive_gateway.api.problems import problem
from minehive_gateway.dashboard import codes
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
    seconds: int = Field(description="How long it works.")


def is_public(path: str) -> bool:
    return path == "/" or path.startswith("/dashboard/")


@router.post("/v1/sign-ins", status_code=201)
async def make_sign_in(request: Request) -> SignIn:
    """A code for a link that signs a browser in to the dashboard, with the authority of the API token."""
    return SignIn(code=codes.make_code(request.app.state.token, time.time()), seconds=codes.CODE_SECONDS)


@router.post("/dashboard/sign-in", include_in_schema=False)
async def sign_in(request: Request, sign_in_code: Annotated[str, Header()] = "") -> Response:
    token = request.app.state.token
    if not codes.is_valid(sign_in_code, token, time.time()):
        return problem(401, "This link has expired, or belongs to another swarm.")
    return JSONResponse({"token": token}, headers={"Cache-Control": "no-store"})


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
