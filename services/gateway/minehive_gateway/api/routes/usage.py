"""What the models were asked, and what it cost."""

from typing import Annotated

from fastapi import APIRouter, Path, Query

from minehive_gateway.api.parts import Gateway
from minehive_proto import subjects
from minehive_proto.brain.transcripts import CallNumber, ModelCall, ModelCallQuery, ModelCallRef, Transcript
from minehive_proto.brain.usage import Usage, UsageQuery

router = APIRouter(prefix="/v1", tags=["usage"])


@router.get("/usage")
async def get_usage(query: Annotated[UsageQuery, Query()], gateway: Gateway) -> Usage:
    """Tokens and US dollars per agent, goal and model, and how much of each budget is used."""
    return await gateway.bus.call(subjects.USAGE, query)


@router.get("/model-calls")
async def list_model_calls(query: Annotated[ModelCallQuery, Query()], gateway: Gateway) -> list[ModelCall]:
    """The newest first, without their prompts and with long texts cut."""
    return (await gateway.bus.call(subjects.LIST_MODEL_CALLS, query)).calls


@router.get("/model-calls/{number}")
async def get_model_call(number: Annotated[CallNumber, Path()], gateway: Gateway) -> Transcript:
    """One call with its prompt."""
    return await gateway.bus.call(subjects.GET_MODEL_CALL, ModelCallRef(number=number))
