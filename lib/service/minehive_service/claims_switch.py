"""MINEHIVE_CLAIMS, which the broker and the runtimes both heed."""

from pydantic import ValidationError

from minehive_proto.faults import Fault, explain
from minehive_service.runner import ServiceSettings


class _Switch(ServiceSettings):
    claims: bool = True


def claims_are_on() -> bool:
    try:
        return _Switch.model_validate({}).claims
    except ValidationError as error:
        raise Fault("invalid", f"MINEHIVE_CLAIMS must be true or false. {explain(error)}") from None


def require_claims() -> None:
    if not claims_are_on():
        raise Fault("conflict", "Claims are switched off. Start without MINEHIVE_CLAIMS=false.")
