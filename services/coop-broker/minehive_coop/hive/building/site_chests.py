"""The chests that builders take from: those that the goal may use, and those that its gatherers fill."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from minehive_coop.crew import Team
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.knowledge import pooling
from minehive_coop.hive.progress import stores
from minehive_coop.hive.progress.plan_progress import StepRecord, followed_by
from minehive_planner.timing import walk_seconds
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Items, Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.scouting import Inspect

# What is in chests further off is fetched as the planner sees fit.
NEAR_BLOCKS = 96
DETOUR_SECONDS = 60
MOST_FAILURES = 3
SECONDS_PER_VISIT = 5


class SiteChests:
    def __init__(self, goal_run: GoalRun) -> None:
        self.contents: dict[Position, Items] = {}
        self.own: list[Position] = []
        """Those that were put up for this goal."""
        self.has_looked = False
        self._goal_run = goal_run
        self._offered: list[Position] = []

    @property
    def total(self) -> Counter[str]:
        return sum(map(Counter, self.contents.values()), Counter[str]())

    async def look_into(
        self, builders: GoalRun, team: Team, bots: Mapping[str, Observation], near: Position, wanted: Items
    ) -> None:
        run, sources = self._goal_run, self._goal_run.goal.terms.sources
        known = await pooling.usable(run.database, await builders.look(team, [stores.CHEST]), [], run.permit)
        nearby = [
            chest
            for chest in known.chests
            if not set(chest.halves).isdisjoint(sources)
            or (
                chest.position.distance_to(near) <= NEAR_BLOCKS
                and not wanted.keys().isdisjoint(chest.contents or wanted)
            )
        ]
        # One half of a double chest shows both.
        self._offered = [chest.position for chest in nearby]
        seen = {*(half for chest in nearby for half in chest.halves), *(each.position for each in known.furnaces)}
        self._offered += [place for place in sources if place not in seen]
        lookers = [bot for bot in team.allowed(Inspect.command) if bot in bots]
        steps: list[Step] = []
        for number, place in enumerate(self._offered if lookers else ()):
            bot = lookers[number % len(lookers)]
            look = Inspect(at=place, worth_seconds=None if place in sources else DETOUR_SECONDS)
            steps = followed_by(steps, bot, look, _seconds(bots[bot], place))
        if steps:
            await builders.carry_out(steps, team)
        self.has_looked = True

    def note(self, past: Sequence[StepRecord]) -> None:
        """Each step at a chest reports what it holds afterwards."""
        self.own = [chest.position for chest in stores.chests_of(None, past) if not chest.is_for_spares]
        places, contents, failures = {*self._offered, *self.own}, {}, Counter[Position]()
        for record in sorted(past, key=lambda record: -record.age_seconds):
            work = record.step.work
            if isinstance(work, Take | Store | Inspect) and (place := work.station) and place in places:
                if (held := record.data.get("contents")) is not None:
                    contents[place] = held
                if isinstance(work, Take):
                    failures[place] = 0 if record.status == "done" else failures[place] + record.has_failed
        self.contents = {place: held for place, held in contents.items() if failures[place] < MOST_FAILURES}

    def allow(self, run: GoalRun) -> None:
        permit = self._goal_run.goal.terms.permit(self._goal_run.goal.id)
        run.permit = permit.model_copy(update={"sources": [*permit.sources, *self.own]})


def take_steps(takes: Mapping[str, Sequence[Take]], bots: Mapping[str, Observation]) -> list[Step]:
    """One bot at a time is at a chest, or each would miss the stack that another has just lifted."""
    steps: list[Step] = []
    latest: dict[str | Position | None, int] = {}
    for turn in zip_longest(*takes.values()):
        for bot, take in zip(takes, turn, strict=True):
            if take:
                after = sorted({latest[key] for key in (bot, take.chest) if key in latest})
                seconds = _seconds(bots[bot], take.chest) + len(take.items)
                steps.append(Step(number=len(steps) + 1, bot=bot, work=take, after=after, estimate_seconds=seconds))
                latest[bot] = latest[take.chest] = len(steps)
    return steps


def _seconds(view: Observation, chest: Position | None) -> float:
    return SECONDS_PER_VISIT + walk_seconds(view.position, chest or view.position)
