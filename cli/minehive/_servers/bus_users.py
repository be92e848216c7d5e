"""One NATS user for each service, with its declared rights. The launcher, the tests and compose all use them."""

import hmac
from typing import Any

from minehive._servers.bus_rights import RIGHTS
from minehive_proto.events import EVENT_STREAM
from minehive_proto.subjects import ABANDONED, MEASURE
from minehive_service.services import SERVICES

USERS = tuple(service.key for service in SERVICES)

# Nobody may change, purge or delete the stream.
_KEEPING_EVENTS = (f"$JS.API.STREAM.INFO.{EVENT_STREAM}", f"$JS.API.STREAM.CREATE.{EVENT_STREAM}")
_READING_EVENTS = (
    "$JS.API.STREAM.NAMES",
    f"$JS.API.CONSUMER.CREATE.{EVENT_STREAM}",
    *(f"$JS.API.CONSUMER.{verb}.{EVENT_STREAM}.>" for verb in ("CREATE", "DURABLE.CREATE", "INFO", "MSG.NEXT")),
    "$JS.ACK.>",
    "$JS.FC.>",
)


def url_of(user: str, secret: str, address: str) -> str:
    return f"nats://{user}:{_password(user, secret)}@{address}"


def users(secret: str) -> list[dict[str, Any]]:
    """As nats-server's configuration lists them. No password tells the secret, or another password."""
    return [{"user": user, "password": _password(user, secret), "permissions": _permissions(user)} for user in USERS]


def _permissions(user: str) -> dict[str, list[str]]:
    rights = RIGHTS[user]
    # Answers go to the askers' inboxes. NATS's `allow_responses` would refuse those that outlast a reconnection.
    publish = {"_INBOX.>", *rights.sends}
    publish |= set(_KEEPING_EVENTS if rights.keeps_events else ())
    publish |= set(_READING_EVENTS if rights.reads_events else ())
    subscribe = {f"_INBOX.{user}.>", f"{user}.>", ABANDONED.subject, MEASURE.subject, *rights.hears}
    return {"publish": sorted(publish), "subscribe": sorted(subscribe)}


def _password(user: str, secret: str) -> str:
    return hmac.new(secret.encode(), user.encode(), "sha256").hexdigest()[:48]
