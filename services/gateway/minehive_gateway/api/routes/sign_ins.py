"""Lets a browser trade a sign-in code for a session of the dashboard."""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import JSONResponse

from minehive_gateway.access.sessions import CODE_SECONDS
from minehive_gateway.api.parts import Gateway
from minehive_gateway.api.problems import problem
from minehive_proto.agents.listings import SignIn

router = APIRouter(tags=["dashboard"])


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
