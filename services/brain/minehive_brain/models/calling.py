"""Model calls: which model, in which format, within which limits, and what follows a failure."""

import asyncio
import json
import logging
import os
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from minehive_brain.models.asks import Completion, Format, ModelAsk, Prompt
from minehive_brain.models.providers.client import Client, ModelReply, load_client
from minehive_brain.models.providers.failures import ACCOUNT_CAUSES, ModelFailure, without_secrets
from minehive_brain.models.providers.model_choice import NO_MODEL, ModelChooser
from minehive_brain.models.providers.requests import chat_arguments, embedding_arguments, most_tokens, without_images
from minehive_brain.models.providers.routes import ModelRoute, resolve
from minehive_brain.models.providers.traits import CAUTIOUS_PRICE, best_format, price_of
from minehive_brain.models.spending.ledger import CallCost, SpendingLedger
from minehive_brain.models.spending.limits import Reservation
from minehive_brain.models.spending.metering import Meter
from minehive_brain.models.spending.report import report
from minehive_brain.models.transcripts import Transcripts
from minehive_brain.settings import Settings
from minehive_proto import subjects
from minehive_proto.brain.usage import Usage, UsageQuery
from minehive_proto.events import Event
from minehive_proto.faults import Fault
from minehive_proto.profiles.personas import Model, Persona
from minehive_service.bus import Bus
from minehive_store.database import Database

log = logging.getLogger(__name__)

# The refusal may have been about one tool, which can be gone by then.
TEXT_ONLY_SECONDS = 3600


def without_reasoning(reply: str) -> str:
    """Some models leave out the opening tag, and one that was cut short leaves out the closing one."""
    return re.split("(?i)<think>", re.split("(?i)</think>", reply)[-1])[0].strip()


class PromptTooLong(Fault):
    """The prompt was too long for the model, so a shorter one may work."""


@dataclass
class _Asker:
    agent: str | None
    goal: str | None = None
    guest: str | None = None
    cooldown: float = 0
    """Seconds. It holds back the first request of an ask, and not the fallbacks."""


class Models:
    def __init__(self, database: Database, bus: Bus, settings: Settings) -> None:
        self._database = database
        self._bus = bus
        self._settings = settings
        self._chooser = ModelChooser(settings, os.environ)
        self._meter = Meter(SpendingLedger(database, settings))
        self.transcripts = Transcripts(database)
        self._is_wanted = asyncio.Event()
        self._loaded: Client | None = None
        self._text_only_until: dict[str, float] = {}  # by endpoint

    async def run(self) -> None:
        """The background work, for as long as the service runs."""
        try:
            await self._bus.serve(subjects.USAGE, self.usage)
            await self._bus.serve(subjects.LIST_MODEL_CALLS, self.transcripts.latest)
            await self._bus.serve(subjects.GET_MODEL_CALL, self.transcripts.whole)
            if model := await self._chooser.default():
                log.info("Bots that name no model use %s.", model if isinstance(model, str) else model.model)
                self._is_wanted.set()
            await self._is_wanted.wait()
            await self._client()
            await asyncio.Event().wait()
        finally:
            await self._meter.close()

    async def usage(self, query: UsageQuery) -> Usage:
        return await report(self._database, self._settings, query)

    async def has_model(self, persona: Persona) -> bool:
        """Whether a chat call would find one. If so, litellm starts to load, which a first reply would wait for."""
        if found := bool(await self._chooser.models_for(persona, "chat")):
            self._is_wanted.set()
        return found

    async def complete(self, ask: ModelAsk) -> Completion:
        """Every failure is a Fault: no_model, model_failed, bad_account, wait or over_budget."""
        guest = ask.caller.name.lower() if ask.caller and ask.caller.role == "guest" else None
        asker = _Asker(ask.agent, ask.goal, guest, ask.persona.cooldown / 1000 if ask.agent else 0)
        faults = []
        for model in await self._chooser.models_for(ask.persona, ask.purpose):
            try:
                return await self._complete(await self._route(model, asker), ask, asker)
            except ModelFailure as failure:
                faults.append(_fault_of(failure))
            except Fault as fault:
                faults.append(fault)
        raise _most_hopeful(faults) if faults else Fault("no_model", NO_MODEL)

    async def embed(self, model: Model, texts: list[str], agent: str) -> list[list[float]]:
        """By a provider's embedding model. Every failure is a Fault."""
        if not texts:
            return []
        asker = _Asker(agent or None)
        route = await self._route(model, asker, embedding=True)
        try:
            return (await self._send(route, embedding_arguments(route, texts), asker)).vectors
        except ModelFailure as failure:
            raise _fault_of(failure) from None

    async def _client(self) -> Client:
        self._loaded = self._loaded or await load_client()
        return self._loaded

    async def _route(self, model: Model, asker: _Asker, *, embedding: bool = False) -> ModelRoute:
        known = (await self._client()).known
        try:
            return resolve(model, self._settings.with_ollama(os.environ), known, embedding=embedding)
        except Fault as fault:
            await self._announce(asker, model if isinstance(model, str) else model.model, "setup", fault.detail)
            raise

    async def _complete(self, route: ModelRoute, ask: ModelAsk, asker: _Asker) -> Completion:
        chosen = ask.persona.command_format
        format = await self._best_format(route) if chosen == "auto" else chosen
        prompt = ask.prompt(format)
        try:
            return await self._chat(route, format, prompt, ask, asker)
        except ModelFailure as failure:
            if chosen != "auto" or format == "text" or not (prompt.tools or prompt.schema) or not failure.blames_format:
                raise
            will_recur = not failure.is_slip
        completion = await self._chat(route, "text", ask.prompt("text"), ask, asker)
        if will_recur:
            self._text_only_until[route.endpoint] = time.monotonic() + TEXT_ONLY_SECONDS
        return completion

    async def _best_format(self, route: ModelRoute) -> Format:
        if time.monotonic() < self._text_only_until.get(route.endpoint, 0):
            return "text"
        return best_format(route, (await self._client()).known)

    async def _chat(
        self, route: ModelRoute, format: Format, prompt: Prompt, ask: ModelAsk, asker: _Asker
    ) -> Completion:
        began = time.monotonic()
        try:
            reply = await self._send(route, chat_arguments(route, prompt, ask.persona.max_tokens), asker)
        except ModelFailure as failure:
            await self.transcripts.add(ask, route, prompt, failure, time.monotonic() - began)
            raise
        number = await self.transcripts.add(ask, route, prompt, reply, time.monotonic() - began)
        if ask.persona.log_all_prompts:
            told = {"messages": without_images(prompt.messages), "reply": reply.text}
            exchange = json.dumps(told | {"tool_call": reply.tool_call}, ensure_ascii=False, default=vars)
            clean = without_secrets(exchange, os.environ, route.params, {"api_key": route.key})
            log.info("The %s prompt of %s to %s: %s", ask.purpose, ask.agent or "the hive", route.label, clean)
        tokens = reply.tokens.prompt + reply.tokens.reply
        return Completion(route.label, format, without_reasoning(reply.text), reply.tool_call, tokens, number)

    async def _send(self, route: ModelRoute, arguments: dict[str, Any], asker: _Asker) -> ModelReply:
        client = await self._client()
        price = price_of(route, client.known, self._settings.model_prices)
        most = most_tokens(arguments)
        is_unpriced = not (price or route.self_hosted)
        claim = Reservation(
            model=route.label,
            endpoint=route.endpoint,
            dollars=price.of(most) if price else CAUTIOUS_PRICE.of(most) if is_unpriced else None,
            unpriced_tokens=most.prompt + most.reply if is_unpriced else 0,
            self_hosted=route.self_hosted,
            queue=route.host if route.api == "ollama" and "messages" in arguments else None,
            **vars(asker),
        )

        async def send() -> tuple[CallCost, ModelReply]:
            asker.cooldown = 0
            reply = await client.send(route, arguments)
            dollars = reply.dollars or (price.of(reply.tokens) if price else None)
            return CallCost(reply.tokens, dollars), replace(reply, dollars=dollars)

        try:
            reply = await self._meter.run(claim, send)
            if not (reply.text or reply.tool_call or reply.vectors):
                raise ModelFailure(route, "empty_reply")
        except ModelFailure as failure:
            await self._announce(asker, route.label, failure.cause, failure.sentence)
            raise
        return reply

    async def _announce(self, asker: _Asker, model: str, cause: str, detail: str) -> None:
        log.warning(detail)
        facts = {"agent": asker.agent, "goal": asker.goal, "model": model, "cause": cause, "detail": detail}
        await self._bus.announce(Event(type="model.failed", data=facts))


def _fault_of(failure: ModelFailure) -> Fault:
    # A request that is too large for a rested account will not get through by waiting longer.
    if failure.cause == "rate_limited" and not (failure.exceeds_rate and failure.in_a_row > 1):
        return Fault("wait", failure.summary, failure.retry_seconds or 1)
    if failure.cause == "context_overflow":
        return PromptTooLong("model_failed", failure.sentence)
    return Fault("bad_account" if failure.cause in ACCOUNT_CAUSES else "model_failed", failure.sentence)


def _most_hopeful(faults: Sequence[Fault]) -> Fault:
    """The shortest wait, else what went wrong with the first model and with those that failed like it."""
    if waits := [fault for fault in faults if fault.code == "wait"]:
        return min(waits, key=lambda fault: fault.retry_seconds)
    failed = [fault for fault in faults if fault.code in ("model_failed", "bad_account")]
    alike = failed if faults[0] in failed else [fault for fault in faults if fault.code == faults[0].code]
    code = "model_failed" if len({fault.code for fault in alike}) > 1 else faults[0].code
    kind = PromptTooLong if any(isinstance(fault, PromptTooLong) for fault in alike) else Fault
    return kind(code, " ".join(dict.fromkeys(fault.detail for fault in alike)))
