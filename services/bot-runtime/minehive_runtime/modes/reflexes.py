"""Runs one bot's modes. Needs neither bus nor database."""

import logging
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from operator import is_

from pydantic import ValidationError

from minehive_proto.agents.overview import ModeView
from minehive_proto.basics import NETHER, Outcome
from minehive_proto.skills.besieging import Besiege
from minehive_proto.skills.fighting import KeepWatch, Repel
from minehive_proto.skills.portals import Cross
from minehive_runtime.body_link.arbiter import Arbiter, LimbClaim, Rank
from minehive_runtime.body_link.frames import Death
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.login.session import Session
from minehive_runtime.modes.catalogue import ALL, Act, Mode
from minehive_runtime.modes.view import View
from minehive_service.background import Tasks

log = logging.getLogger(__name__)

# While nothing but time changes, the triggers are asked only this often.
LOOK_AGAIN_SECONDS = 0.2
FIRST_BACKOFF_SECONDS = 1
# Failures further apart than this are not a streak.
FORGIVEN_SECONDS = 120
SHELTERING = "sheltering"
# No bot moves this far by itself between two readings.
TELEPORT_BLOCKS = 16


@dataclass
class ModeRecord:
    runs: int = 0
    failures: int = 0
    rests_until: float = -math.inf
    last: Outcome | None = None


@dataclass(eq=False)
class Reflexes:
    _body: RemoteBody
    _arbiter: Arbiter
    _tasks: Tasks
    _session: Session
    _reserved: Callable[[float], Set[str]]
    modes: Sequence[Mode]

    def __post_init__(self) -> None:
        self.records: defaultdict[str, ModeRecord] = defaultdict(ModeRecord)
        self.on_act: Callable[[str], None] = lambda _: None
        self.on_death: Callable[[Death, str | None], None] = lambda *_: None
        """Also gets what the bot was doing."""
        self._running: set[str] = set()
        self._pauses: Counter[str] = Counter()
        self.is_closed = False
        self._now = 0.0
        self._busy_at = self._hurt_at = -math.inf
        self._called_at = math.inf
        self._foraged = Counter[str]()
        self._position = self._body.senses.position
        self._last_job: LimbClaim | None = None
        self._hits = self._deaths = self._stops = 0
        self._dimension: str | None = None
        self._grounds: tuple[object, ...] = ()
        self._look_at = -math.inf
        # Asked at each act, since the next order may come before the next tick.
        self._body.is_cheating = lambda: self.switches().get("cheat", False)

    @property
    def doing(self) -> str | None:
        """What the limbs are busy with. A pastime counts as nothing."""
        holder = self._arbiter.holder
        if holder is None or any(mode.name == holder.label and mode.is_pastime for mode in self.modes):
            return None
        return holder.label

    @property
    def is_crossing(self) -> bool:
        """On a visit to the Nether or back. It learns its way home only once the server has sent the land."""
        return any(isinstance(claim.skill, Cross) and not claim.skill.stays for claim in self._arbiter.claims)

    def switches(self) -> dict[str, bool]:
        """In order of priority. The bot's notes beat its profile, which beats the defaults."""
        chosen = self._session.lease.profile.modes | self._session.notebook.notes.modes
        return {mode.name: chosen.get(mode.name, mode.default) for mode in self.modes}

    def overview(self) -> list[ModeView]:
        switches, holder = self.switches(), self._arbiter.holder
        return [
            ModeView(
                name=mode.name,
                description=mode.description,
                on=switches[mode.name],
                active=holder is not None and holder.label == mode.name,
                runs=self.records[mode.name].runs,
                last=self.records[mode.name].last,
            )
            for mode in self.modes
        ]

    @contextmanager
    def paused(self, *names: str) -> Iterator[None]:
        self._pauses.update(names)
        self._look_at = -math.inf
        try:
            yield
        finally:
            self._pauses.subtract(names)
            self._look_at = -math.inf

    def heed_call(self) -> None:
        """Somebody has spoken to the bot, which therefore does not walk off."""
        self._called_at = self._now
        if (holder := self._arbiter.holder) and self.doing is None:
            holder.revoke(Outcome(status="interrupted", text="The bot was spoken to."))

    def tick(self, now: float) -> None:
        """Start the first mode that is due and may have the limbs. Returns without waiting for its act."""
        self._now = now
        grounds = (self._body.senses, self._arbiter.holder, self._session.lease, self._session.notebook.notes)
        if now < self._look_at and all(map(is_, grounds, self._grounds)):
            return
        self._grounds = grounds
        rests = (record.rests_until for record in self.records.values() if record.rests_until > now)
        self._look_at = min([now + LOOK_AGAIN_SECONDS, *rests])
        switches = self.switches()
        self._notice(now)
        if self.is_closed or not self._body.online or self._body.senses.health == 0:
            return
        allowed = {name for name, on in switches.items() if on and not self._pauses[name]}
        if (holder := self._arbiter.holder) and holder.rank is Rank.MODE and holder.label not in allowed:
            holder.revoke(Outcome(status="interrupted", text=f"{holder.label} was switched off."))
        view = self._view(now, frozenset(allowed))
        if SHELTERING in allowed and view.senses.sheltered and view.job is None:
            # No dropped item or passing cow is worth opening the lid for.
            allowed &= {SHELTERING, *(mode.name for mode in self.modes if ALL in mode.interrupts)}
        for mode in self.modes:
            ready = mode.name in allowed and mode.name not in self._running
            if mode.act and ready and now >= self.records[mode.name].rests_until and self._triggers(mode, view):
                interrupts = partial(mode.may_interrupt, modes=self.modes)
                if self._arbiter.admits(interrupts):
                    limbs = Limbs(self._body, self._arbiter, mode.name, Rank.MODE, mode.seconds, interrupts)
                    limbs.take()
                    self._running.add(mode.name)
                    self._tasks.start(self._execute(mode, mode.act, limbs, view))
                    return

    def _notice(self, now: float) -> None:
        senses = self._body.senses
        hits, deaths = (event.number if event else 0 for event in (senses.hurt, senses.death))
        if hits and hits != self._hits:
            self._hurt_at = now
        if senses.death and deaths != self._deaths:
            self._mourn(senses.death)
        self._hits, self._deaths = hits, deaths
        if senses.position and senses.dimension != self._dimension:
            self._arrive(senses.dimension)
        if senses.position:
            self._note_way_home()
        if self._arbiter.job or self._arbiter.stops != self._stops:
            self._busy_at, self._stops, self._last_job = now, self._arbiter.stops, self._arbiter.job
        self._called_at = max(min(self._called_at, now), self._busy_at) if self._body.online else math.inf
        self._foraged &= Counter(senses.inventory if self._foraged else {})
        self._notice_teleport()

    def _notice_teleport(self) -> None:
        """A bot on an errand of its own would otherwise walk back to where it was fetched from."""
        before, self._position = self._position, self._body.senses.position
        holder = self._arbiter.holder
        if not (holder and before and self._position) or before.distance_to(self._position) <= TELEPORT_BLOCKS:
            return
        if any(mode.name == holder.label and mode.is_absorbing for mode in self.modes):
            holder.revoke(Outcome(status="interrupted", text="The bot was teleported."))

    def _mourn(self, death: Death) -> None:
        self.on_death(death, self.doing)
        text = f"{self._body.name} died at {death.position}."
        for claim in self._arbiter.claims:
            if not claim.outlives_death:
                claim.revoke(Outcome(status="failed", text=text, data={"code": "died"}))
        self._hurt_at = -math.inf
        notebook = self._session.notebook
        with suppress(ValidationError):  # the list of places is full
            notebook.update(places=notebook.notes.places | {"last_death_position": death.position})

    def _arrive(self, dimension: str) -> None:
        """Work that is under way or paused was meant for the dimension that the bot has left. Following was not."""
        if self._dimension:
            text = f"{self._body.name} has left {self._dimension}, and is in {dimension} now."
            for claim in self._arbiter.claims:
                if not (claim.is_endless or isinstance(claim.skill, Cross)):
                    claim.revoke(Outcome(status="failed", text=text, data={"code": "other_dimension"}))
        self._dimension = dimension

    def _note_way_home(self) -> None:
        """The body forgets it with each login."""
        senses, notebook = self._body.senses, self._session.notebook
        way_home = (senses.way_home or notebook.notes.way_home) if senses.dimension == NETHER else None
        if way_home != notebook.notes.way_home:
            notebook.update(way_home=way_home)

    def _view(self, now: float, modes_on: Set[str]) -> View:
        job = self._arbiter.job
        return View(
            senses=self._body.senses,
            job=job.label if job else None,
            handing_over=bool(job and job.skill and job.skill.is_handover),
            is_guarding=bool(job and isinstance(job.skill, KeepWatch | Repel | Besiege)),
            is_besieging=bool(job and isinstance(job.skill, Besiege)),
            reserved=self._reserved(now) | (job.items if job else set()),
            seconds_idle=now - self._busy_at,
            was_on_step=bool(self._last_job and self._last_job.rank is Rank.STEP),
            is_through=bool(self._last_job and self._last_job.is_through),
            seconds_since_hurt=now - self._hurt_at,
            way_home=self._session.notebook.notes.way_home,
            seconds_since_called=now - self._called_at,
            modes_on=modes_on,
            places=self._session.notebook.notes.places,
            foraged=self._foraged,
        )

    def _triggers(self, mode: Mode, view: View) -> bool:
        try:
            return bool(mode.when(view))
        except Exception as error:  # a user's mode must not stop the tick
            self._record(mode, _blame(mode, error))
            return False

    async def _execute(self, mode: Mode, act: Act, limbs: Limbs, view: View) -> None:
        self.records[mode.name].runs += 1
        if not mode.is_pastime:
            self.on_act(mode.name)
        try:
            with limbs:
                self._record(mode, Outcome.model_validate(await act(limbs, view)))
        except Exception as error:
            self._record(mode, _blame(mode, error))
        finally:
            self._running.discard(mode.name)

    def _record(self, mode: Mode, outcome: Outcome) -> None:
        record = self.records[mode.name]
        record.last = outcome
        rest = mode.cooldown
        if outcome.status == "done" or self._now > record.rests_until + FORGIVEN_SECONDS:
            record.failures = 0
        if outcome.status not in ("done", "interrupted"):
            rest = max(rest, min(FIRST_BACKOFF_SECONDS * 2 ** min(record.failures, 16), mode.max_backoff))
            record.failures += 1
        record.rests_until = self._now + rest
        self._look_at = -math.inf


def _blame(mode: Mode, error: Exception) -> Outcome:
    log.error("The mode %s failed", mode.name, exc_info=error)
    return Outcome(status="failed", text=f"{type(error).__name__}: {error}")
