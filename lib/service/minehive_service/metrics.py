"""What each process measures of itself. The gateway collects it over the bus, for /metrics."""

import os
import socket
from contextlib import suppress

import psutil
from prometheus_client import REGISTRY, Counter, Gauge, Histogram

from minehive_proto.basics import Message
from minehive_proto.events import Event

SECONDS = (0.005, 0.025, 0.05, 0.25, 1, 5, 30)

CALLS = Counter("minehive_calls", "Bus calls answered, by how they ended", ["call", "outcome"])
CALL_SECONDS = Histogram("minehive_call_seconds", "How long bus calls took to answer", ["call"], buckets=SECONDS)
OPEN_CALLS = Gauge("minehive_open_calls", "Bus calls being answered")
LOOP_LAG = Histogram("minehive_loop_lag_seconds", "How late a timer of the event loop fires", buckets=SECONDS)
_EVENTS = Counter("minehive_events", "Events published, with the status of those that have one", ["type", "status"])
_MEMORY = Gauge("minehive_memory_bytes", "Resident memory, with that of child processes")
_CPU = Gauge("minehive_cpu_seconds", "Processor time used, with that of child processes")


class Sample(Message):
    name: str
    labels: dict[str, str]
    value: float


class Family(Message):
    name: str
    kind: str
    help: str
    samples: list[Sample]


class Readings(Message):
    service: str
    process: str
    families: list[Family]


def count_event(event: Event) -> None:
    _EVENTS.labels(event.type, str(event.data.get("status", ""))).inc()


def readings(service: str) -> Readings:
    """Every metric of prometheus_client's default registry whose name starts with minehive_."""
    _measure_processes()
    families = [
        Family(
            name=metric.name,
            kind=metric.type,
            help=metric.documentation,
            samples=[
                Sample(name=each.name, labels=each.labels, value=each.value)
                for each in metric.samples
                if not each.name.endswith("_created")
            ],
        )
        for metric in REGISTRY.collect()
        if metric.name.startswith("minehive_")
    ]
    return Readings(service=service, process=f"{socket.gethostname()}:{os.getpid()}", families=families)


def _measure_processes() -> None:
    own, memory, cpu = psutil.Process(), 0, 0.0
    for process in (own, *own.children(recursive=True)):
        with suppress(psutil.Error):
            memory += process.memory_info().rss
            cpu += sum(process.cpu_times()[:4])
    _MEMORY.set(memory)
    _CPU.set(cpu)
