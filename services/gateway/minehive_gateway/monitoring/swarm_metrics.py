"""The metrics of the whole swarm. What a part that is down would have told is left out."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Iterable, Mapping
from dataclasses import dataclass
from typing import get_args

from prometheus_client import Metric, generate_latest

from minehive_gateway.agents.directory import Directory
from minehive_gateway.monitoring.health import PATIENCE_SECONDS, troubles
from minehive_proto import subjects
from minehive_proto.agents.messages import AgentState
from minehive_proto.brain.usage import UsageQuery
from minehive_proto.faults import Fault
from minehive_proto.hive.goals import OPEN_GOAL, GoalQuery
from minehive_service import metrics
from minehive_service.bus import Bus
from minehive_store.database import Database

GATHERING_SECONDS = 0.5


@dataclass(frozen=True)
class _Collected:
    metrics: list[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.metrics


async def exposition(bus: Bus, database: Database, directory: Directory) -> bytes:
    async def parts() -> list[Metric]:
        found = await troubles(bus, database, directory)
        return [_gauge("up", "Whether a part answers", "part", {part: not trouble for part, trouble in found.items()})]

    async def processes() -> list[Metric]:
        answers = await bus.measure(GATHERING_SECONDS)
        return merge([*answers, metrics.readings("gateway")])  # its own do not need the bus

    groups = await asyncio.gather(
        parts(), processes(), *map(_if_there, (_agents(directory), _goals(bus), _spending(bus)))
    )
    return generate_latest(_Collected([metric for group in groups for metric in group]))


def merge(answers: Iterable[metrics.Readings]) -> list[Metric]:
    """One family for each name, with each process's samples labelled by it."""
    merged: dict[str, Metric] = {}
    for readings in {each.process: each for each in answers}.values():
        whose = {"service": readings.service, "process": readings.process}
        for family in readings.families:
            metric = merged.setdefault(family.name, Metric(family.name, family.help, family.kind))
            for sample in family.samples:
                metric.add_sample(sample.name, sample.labels | whose, sample.value)
    return list(merged.values())


async def _if_there(group: Awaitable[list[Metric]]) -> list[Metric]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await group
    except (Fault, TimeoutError):
        return []


async def _agents(directory: Directory) -> list[Metric]:
    states = await directory.states()
    runtimes = await directory.runtimes()
    return [
        _gauge("agents", "Agents by state", "state", {state: states[state] for state in get_args(AgentState)}),
        _gauge("runtimes", "Runtimes under lease", None, {"": len(runtimes)}),
        _gauge("runtime_agents", "Agents by runtime", "runtime", {each.id: len(each.agents) for each in runtimes}),
    ]


async def _goals(bus: Bus) -> list[Metric]:
    counts = Counter[str](goal.status for goal in (await bus.call(subjects.LIST_GOALS, GoalQuery())).goals)
    return [_gauge("goals", "Open goals", "status", {status: counts[status] for status in OPEN_GOAL})]


async def _spending(bus: Bus) -> list[Metric]:
    usage = await bus.call(subjects.USAGE, UsageQuery(days=1))
    tokens = {"prompt": usage.total.prompt_tokens, "reply": usage.total.reply_tokens}
    return [
        _gauge("model_calls_today", "Model calls since midnight UTC", None, {"": usage.total.calls}),
        _gauge("model_tokens_today", "Tokens since midnight UTC", "kind", tokens),
        _gauge("model_dollars_today", "Dollars spent since midnight UTC", None, {"": usage.total.dollars}),
        _gauge("budget_used", "What is used of a budget", "setting", {b.setting: b.used for b in usage.budgets}),
        _gauge("budget_limit", "A budget's limit", "setting", {b.setting: b.limit for b in usage.budgets}),
    ]


def _gauge(name: str, meaning: str, label: str | None, values: Mapping[str, float]) -> Metric:
    metric = Metric(f"minehive_{name}", meaning, "gauge")
    for key, value in values.items():
        metric.add_sample(metric.name, {label: key} if label else {}, value)
    return metric
