"""Writes what a swarm knows about its work into a folder of JSON files."""

import json
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from minehive._console import tell, warn
from minehive._errors import BadInput, Problem
from minehive._export.extracts import commands_in, talk_in
from minehive._export.redaction import without_texts
from minehive._export.sampling import sampling
from minehive._export.setup import describe, known_secrets
from minehive._export.trial_times import TrialTimes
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
    task_file: Mapping[str, str] | None = None
    _api: Api | None = field(default=None, init=False)
    _secrets: Collection[str] = field(default=(), init=False, repr=False)
    _trials: TrialTimes = field(default_factory=TrialTimes, init=False)
    _last_event: int = field(default=0, init=False)
    _saved_events: set[str] = field(default_factory=set, init=False)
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

    def add_result(self, result: RunResult) -> None:
        with self._lines("results", self._secrets) as add:
            add(result.as_data())

    @contextmanager
    def trial(self, task: str, number: int) -> Iterator[None]:
        """Inside `at_the_end`. Saves what the trial left, before the swarm forgets it for the next."""
        self._trials.begin(task, number, datetime.now(UTC))
        yield
        assert self._api
        self._save_events(self._api, self._secrets)
        self._save_work(self._api, [goal.id for goal in self._api.goals()], self._secrets)

    @contextmanager
    def sampling(self) -> Iterator[None]:
        """Inside `at_the_end`, around the work itself."""
        assert self._api
        began = datetime.now(UTC)
        with self._lines("samples", self._secrets) as add:

            def take(at: datetime, sample: dict[str, Any]) -> None:
                times = {"at": at.isoformat(), "seconds": round((at - began).total_seconds(), 2)}
                add(times | sample | self._trials.at(at))

            with sampling(self._api.url, self._api.token, take):
                yield

    def write(self, api: Api, setup: Mapping[str, Any], secrets: Collection[str]) -> None:
        (self.folder / "results.jsonl").touch()
        goals = self._save_events(api, secrets)
        self._save_work(api, goals, secrets)
        if dropped := max(self._saved_calls, default=0) - len(self._saved_calls):
            warn(self.folder, f"{dropped} model calls are missing, since the swarm keeps only the latest.")
        run = {"format": FORMAT, "exported_at": datetime.now(UTC).isoformat(), **setup, "dropped_model_calls": dropped}
        run |= {"task_file": self.task_file} if self.task_file else {}
        run |= {"agents": api.get("/v1/agents"), "usage": api.get("/v1/usage")}
        # Last, so that an export with this file is whole.
        (self.folder / "run.json").write_text(json.dumps(without_texts(run, secrets), indent=2) + "\n")
        tell(f"Exported to {self.folder}")

    def _save_events(self, api: Api, secrets: Collection[str]) -> list[str]:
        """Adds those that are not in the files yet, and returns the ids of their goals."""
        from minehive._client.event_log import read_events

        goals: list[str] = []
        with (
            self._lines("events", secrets) as add,
            self._lines("talk", secrets) as add_talk,
            self._lines("commands", secrets) as add_command,
        ):

            def take(event: Any) -> None:
                self._last_event = event.number
                if event.id in self._saved_events:
                    return
                self._saved_events.add(event.id)
                line, trial = event.model_dump(mode="json"), self._trials.at(event.at)
                add(line | trial)
                stamp = {"at": line["at"], "trace": line["trace"]} | trial
                for said in talk_in(event.type, event.data):
                    add_talk(stamp | said)
                for command in commands_in(event.type, event.data):
                    add_command(stamp | command)
                goals.extend([event.data["goal"]] if event.type == "goal.accepted" else [])

            read_events(api, take, after=self._last_event)
        return goals

    def _save_work(self, api: Api, goals: Iterable[str], secrets: Collection[str]) -> None:
        """Adds those that are not in the files yet."""
        with self._lines("goals", secrets) as add:
            for goal in _those_kept(api, (f"/v1/goals/{id}" for id in goals if id not in self._saved_goals)):
                add(goal | self._trials.at(datetime.fromisoformat(goal["accepted_at"])))
                self._saved_goals.add(goal["id"])
        numbers = [number for number in _call_numbers(api) if number not in self._saved_calls]
        with self._lines("model-calls", secrets) as add:
            for call in _those_kept(api, (f"/v1/model-calls/{number}" for number in numbers)):
                # A call is stored when it ends, which may be in the next trial.
                began = datetime.fromisoformat(call["at"]) - timedelta(seconds=call["seconds"])
                add(call | self._trials.at(began))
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
