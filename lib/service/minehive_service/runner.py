"""What every service process does around its own work: settings, logs and a polite end."""

import asyncio
import json
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from pydantic import SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from minehive_proto.faults import Fault, explain
from minehive_proto.headers import trace_id
from minehive_service import readiness
from minehive_service.secret_files import adopt_secret_files
from minehive_service.signals import stop_signals


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MINEHIVE_", env_ignore_empty=True, enable_decoding=False)

    nats_url: SecretStr
    ready_file: Path | None = None


Settings = TypeVar("Settings", bound=ServiceSettings)


def run_service(
    serve: Callable[[Settings], Coroutine[Any, Any, None]], settings: type[Settings], *, is_busy: bool = False
) -> None:
    """Run `serve` until a signal to stop cancels it. A Fault ends the process with its sentence.

    A service that `is_busy` with calls from the whole swarm gets uvloop, which shortens their queues.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    adopt_secret_files()
    try:
        configured = settings.model_validate({})
    except ValidationError as error:
        sys.exit(f"A MINEHIVE_ setting is wrong or missing. {explain(error)}")

    async def main() -> None:
        work = asyncio.create_task(serve(configured))
        loop = asyncio.get_running_loop()
        for number in stop_signals():  # add_signal_handler does not exist on Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(work.cancel))
        watching = asyncio.create_task(readiness.watch(configured.ready_file))
        with suppress(asyncio.CancelledError):
            await work
        watching.cancel()

    try:
        with asyncio.Runner(loop_factory=_fast_loop if is_busy else None) as runner:
            runner.run(main())
    except Fault as fault:
        sys.exit(fault.detail)


class _JsonFormatter(logging.Formatter):
    """Its lines carry the trace id of the work in hand."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "trace": trace_id.get(),
            "message": super().format(record),
        }
        return json.dumps(line)


def _fast_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
