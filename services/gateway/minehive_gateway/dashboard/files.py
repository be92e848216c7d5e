"""Serves the page, which holds no data."""

import hashlib
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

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

router = APIRouter()


def is_public(path: str) -> bool:
    return path == "/" or path.startswith("/dashboard/")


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
