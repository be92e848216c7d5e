"""Checks providers' schemas, and arguments against them, through worker.py."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from minehive_proto.basics import storable
from minehive_proto.faults import Fault

CHECK_SECONDS = 1


class SchemaChecker:
    """The worker starts with the first check, so a swarm without providers has none."""

    def __init__(self) -> None:
        self._worker: Process | None = None
        self._turn = asyncio.Lock()

    async def check_schema(self, schema: dict[str, Any]) -> None:
        if fault := await self._ask(schema, None):
            raise Fault("invalid", f"The parameters are not a usable JSON Schema. {fault}")

    async def check_arguments(self, tool: str, schema: dict[str, Any], arguments: dict[str, Any]) -> None:
        if fault := await self._ask(schema, arguments):
            raise Fault("invalid", f"The arguments do not fit {tool}. {fault}")

    async def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.wait()

    async def _ask(self, schema: dict[str, Any], arguments: dict[str, Any] | None) -> str:
        async with self._turn:
            if self._worker is None or self._worker.returncode is not None:
                command = (sys.executable, "-P", "-m", "minehive_tools.schemas.worker", str(CHECK_SECONDS))
                self._worker = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
            assert self._worker.stdin and self._worker.stdout
            answer = b""
            try:
                self._worker.stdin.write(json.dumps([schema, arguments]).encode() + b"\n")
                answer = await self._worker.stdout.readline()
            finally:
                if not answer:  # else the next asker would get this one's answer
                    await self.close()
        if not answer:
            return f"The check took more than {CHECK_SECONDS} s. The schema's patterns or references are too costly."
        return storable(json.loads(answer))
