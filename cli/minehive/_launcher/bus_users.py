"""One NATS user for each service, with the subjects that its own code names and no others.

The rights are read from the source, so they cannot drift from it. The launcher, the tests and compose all use them.
"""

import hmac
import re
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, get_args

from minehive_proto.events import EVENT_STREAM, EventType
from minehive_proto.subjects import ABANDONED, MEASURE, Call, Signal

# A service's user is also the first word of its subjects.
USERS = ("gateway", "coop", "reputation", "brain", "runtime", "tools")

_IMPORT = re.compile(r"^ *from \S+ import (\([^)]*\)|.*)", re.MULTILINE)
_SHARED_IMPORT = re.compile(r"from minehive_proto\.(\w+) import")
_RECEIVING = re.compile(r"\.(?:serve|listen)\(\s*[\w.]+|\.consume\([^)]*")
_NAMES_A_SUBJECT = re.compile(r"bus\.\w+\(\s*[a-z_.]*[A-Z_]{3}")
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
    return [{"user": user, "password": _password(user, secret), "permissions": _rights_of(user)} for user in USERS]


@cache
def _rights_of(user: str) -> dict[str, list[str]]:
    from minehive_proto.asyncapi import declarations  # slow to import

    return rights(user, _source(user), declarations())


def rights(user: str, source: str, declared: Mapping[str, Call[Any, Any] | Signal]) -> dict[str, list[str]]:
    code = _IMPORT.sub("", source)
    sending = _RECEIVING.sub("", code)
    named, sent = (
        [declared[name] for name in declared.keys() & set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", text))]
        for text in (code, sending)
    )
    # Answers go to the askers' inboxes. NATS's `allow_responses` would refuse those that outlast a reconnection.
    publish = {"_INBOX.>", *(re.sub(r"\{\w+\}", "*", each.subject) for each in sent)}
    publish |= {f"events.{kind}" for kind in get_args(EventType) if f'"{kind}"' in sending}
    publish |= {ABANDONED.subject for each in sent if isinstance(each, Call) and each.is_abandonable}
    publish |= {MEASURE.subject} if "bus.measure(" in code else set()
    publish |= set(_KEEPING_EVENTS if "EventStream(" in code else ())
    publish |= set(_READING_EVENTS if "EventStream(" in code and re.search(r"\.(follow|consume)\(", code) else ())
    subscribe = {f"_INBOX.{user}.>", f"{user}.>", ABANDONED.subject, MEASURE.subject}
    subscribe |= {each.subject for each in named if isinstance(each, Signal)}
    return {"publish": sorted(publish), "subscribe": sorted(subscribe)}


def _password(user: str, secret: str) -> str:
    return hmac.new(secret.encode(), user.encode(), "sha256").hexdigest()[:48]


def _source(user: str) -> str:
    """The service's package, and the shared modules that make calls for it."""
    own = "\n".join(file.read_text(encoding="utf-8") for file in _folder(f"minehive_{user}").rglob("*.py"))
    shared = {file.stem: file for file in _folder("minehive_proto").glob("*.py")}
    texts = [own]
    for text in texts:
        imported = (shared.pop(name, None) for name in _SHARED_IMPORT.findall(text))
        texts += [file.read_text(encoding="utf-8") for file in imported if file]
    return "\n".join([own, *filter(_NAMES_A_SUBJECT.search, texts[1:])])


def _folder(package: str) -> Path:
    found = find_spec(package)
    assert found and found.origin
    return Path(found.origin).parent
