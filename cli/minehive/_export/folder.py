"""Writes what a swarm knows about its work into a folder of JSON files."""

import json
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from minehive._console import tell, warn
from minehive._errors import BadInput, Problem
from minehive._export.redaction import without_texts
from minehive._export.setup import describe, known_secrets
from minehive._inputs.team import Bot
from minehive._launcher.swarm import LaunchedSwarm, Options
from minehive._remote.api import Api
from minehive._remote.results import RunResult
from minehive_proto.hive.goals import OPEN_GOAL

FORMAT = 1
CALLS_A_PAGE = 50
LATE_EVENT_SECONDS = 5


@dataclass
class Export:
    folder: Path
    results: Sequence[RunResult] = ()
    _api: Api | None = field(default=None, init=False)
    _secrets: Collection[str] = field(default=(), init=False, repr=False)
    _trial: Mapping[str, object] = field(default_factory=dict, init=False)
    _saved_goals: set[str] = field(default_factory=set, init=False)
    _saved_calls: set[int] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        """Before the run, so that a folder that will not do costs no work."""
        self.folder = self.folder.expanduser()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if any(self.folder.iterdir()):
                raise BadInput(f"{self.folder} is not empty. Name a new folder for the export.")
            (trial := self.folder / "run.json").touch()
            trial.unlink()
        except OSError as error:
            raise BadInput(f"Cannot export to {self.folder}: {error.strerror}. Name a new folder.") from None

    @contextmanager
    def at_the_end(self, swarm: LaunchedSwarm, options: Options, bots: Sequence[Bot], minecraft: str) -> Iterator[None]:
        """Also a run that fails or is interrupted leaves what there is."""
        setup, secrets = describe(swarm, options, bots, minecraft), known_secrets(swarm, options, bots)
        self._api, self._secrets = swarm.api, secrets
        try:
            yield
        except BaseException:
            try:
                self.write(swarm.api, setup, secrets)
            except Problem as problem:
                warn(self.folder, f"the export is not whole. {problem}")
            raise
        _await_last_events(swarm.api)
        self.write(swarm.api, setup, secrets)

    @contextmanager
    def trial(self, task: str, number: int) -> Iterator[None]:
        """Inside `at_the_end`. Saves the trial's goals and model calls, before the swarm forgets them for the next."""
        self._trial = {"task": task, "trial": number}
        yield
        assert self._api
        self._save_work(self._api, [goal.id for goal in self._api.goals()], self._secrets)

    def write(self, api: Api, setup: Mapping[str, Any], secrets: Collection[str]) -> None:
        from minehive._client.event_log import read_events

        with self._lines("results", secrets) as add:
            for result in self.results:
                add(result.as_data())
        goals: list[str] = []
        with self._lines("events", secrets) as add:

            def take(event: Any) -> None:
                add(event.model_dump(mode="json"))
                goals.extend([event.data["goal"]] if event.type == "goal.accepted" else [])

            read_events(api, take)
        self._save_work(api, goals, secrets)
        if dropped := max(self._saved_calls, default=0) - len(self._saved_calls):
            warn(self.folder, f"{dropped} model calls are missing, since the swarm keeps only the latest.")
        run = {"format": FORMAT, "exported_at": datetime.now(UTC).isoformat(), **setup, "dropped_model_calls": dropped}
        run |= {"agents": api.get("/v1/agents"), "usage": api.get("/v1/usage")}
        # Last, so that an export with this file is whole.
        (self.folder / "run.json").write_text(json.dumps(without_texts(run, secrets), indent=2) + "\n")
        tell(f"Exported to {self.folder}")

    def _save_work(self, api: Api, goals: Iterable[str], secrets: Collection[str]) -> None:
        """Adds those that are not in the files yet."""
        with self._lines("goals", secrets) as add:
            for goal in _those_kept(api, (f"/v1/goals/{id}" for id in goals if id not in self._saved_goals)):
                add(goal | self._trial)
                self._saved_goals.add(goal["id"])
        numbers = [number for number in _call_numbers(api) if number not in self._saved_calls]
        with self._lines("model-calls", secrets) as add:
            for call in _those_kept(api, (f"/v1/model-calls/{number}" for number in numbers)):
                add(call | self._trial)
                self._saved_calls.add(call["number"])

    @contextmanager
    def _lines(self, name: str, secrets: Collection[str]) -> Iterator[Callable[[object], None]]:
        with (self.folder / f"{name}.jsonl").open("a", newline="\n") as file:
            yield lambda entry: print(json.dumps(without_texts(entry, secrets)), file=file)


def _call_numbers(api: Api) -> list[int]:
    numbers: list[int] = []
    while page := api.get(f"/v1/model-calls?limit={CALLS_A_PAGE}" + (f"&before={numbers[-1]}" if numbers else "")):
        numbers += [call["number"] for call in page]
    return numbers[::-1]


def _those_kept(api: Api, paths: Iterable[str]) -> Iterator[Any]:
    for path in paths:
        with suppress(BadInput):  # it was pruned meanwhile
            yield api.get(path)


def _await_last_events(api: Api) -> None:
    """A goal ends in the database a moment before the event is in the log."""
    from minehive._client.event_log import read_events

    awaited = {goal.id for goal in api.goals() if goal.status not in OPEN_GOAL}
    deadline = time.monotonic() + LATE_EVENT_SECONDS
    while awaited and time.monotonic() < deadline:
        time.sleep(0.2)
        read_events(api, lambda event: awaited.discard(event.data["goal"] if event.type == "goal.ended" else ""))
