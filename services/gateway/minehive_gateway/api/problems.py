"""Every error, as RFC 9457 problem details."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from minehive_proto.basics import Message
from minehive_proto.faults import Fault, FaultCode, explain_issues
from minehive_proto.headers import trace_id
from minehive_service import disk

MEDIA_TYPE = "application/problem+json"

_STATUS: dict[FaultCode, int] = {
    "invalid": 422,
    "not_items": 422,
    "not_found": 404,
    "conflict": 409,
    "stale": 409,
    "no_model": 422,
    "model_failed": 502,
    "bad_account": 502,
    "wait": 429,
    "over_budget": 402,
    "unavailable": 503,
    "timeout": 504,
    "internal": 500,
}


class ProblemDetails(Message):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    trace: str


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    if status in (500, 503, 504) and (room := disk.room_for_data()).is_full and "disk" not in detail:
        detail = f"{room.complaint} {detail}"
    body = ProblemDetails(title=HTTPStatus(status).phrase, status=status, detail=detail, trace=trace_id.get())
    return JSONResponse(body.model_dump(), status, headers, MEDIA_TYPE)


def answer_errors_as_problems(app: FastAPI) -> None:
    @app.exception_handler(Fault)
    async def fault(_: Request, error: Fault) -> JSONResponse:
        return problem(_STATUS[error.code], error.detail)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        # The first part of a location only says body, path or header.
        return problem(
            422, explain_issues([{**issue, "loc": issue["loc"][1:] or issue["loc"]} for issue in error.errors()])
        )

    @app.exception_handler(HTTPException)
    async def no_route(_: Request, error: HTTPException) -> JSONResponse:
        return problem(error.status_code, f"{error.detail}. GET /openapi.json describes the routes.", error.headers)

    @app.exception_handler(Exception)
    async def unexpected(_: Request, __: Exception) -> JSONResponse:
        return problem(500, "The gateway failed. Its log has the cause under this answer's trace.")
