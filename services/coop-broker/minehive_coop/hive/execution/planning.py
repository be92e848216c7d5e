"""From what the bots see to a plan, or to the reason why there is none."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from minehive_coop.crew import Team
from minehive_coop.hive.knowledge import depths, haunts
from minehive_coop.hive.progress import plan_progress, step_history
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.wants import Want
from minehive_coop.solver import Solver
from minehive_game.habitats import is_within_reach
from minehive_game.monsters import NIGHTLY
from minehive_planner.patience import Patience
from minehive_planner.problem import Impossible, Plan, Player, Problem, Worker
from minehive_proto.agents.messages import Member, Observation
from minehive_proto.basics import OVERWORLD, Position, describe_items
from minehive_proto.hive.steps import Step
from minehive_proto.skills.catalogue import skills
from minehive_proto.skills.chests import Take
from minehive_proto.skills.gathering import Salvage
from minehive_proto.world.circumstances import Trap
from minehive_proto.world.surroundings import Surroundings


@dataclass(frozen=True)
class Outlook:
    team: Team
    seen: Mapping[str, Observation]
    known: Surroundings
    past: Sequence[StepRecord]
    bars: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Kinds of step that a bot is not to be given, besides those that its profile blocks."""

    def without(self, bots: Collection[str]) -> Self:
        team = Team([member for member in self.team.members if member.name not in bots], self.team.version)
        return replace(self, team=team, seen={bot: view for bot, view in self.seen.items() if bot not in bots})

    @property
    def traps(self) -> dict[str, Trap]:
        return {bot: view.trap for bot, view in self.seen.items() if view.trap}

    @property
    def workers(self) -> list[Worker]:
        return [_worker(m, self.seen[m.name], self.bars.get(m.name, ())) for m in self.team.members]

    @property
    def free_workers(self) -> list[Worker]:
        return [worker for worker in self.workers if not self.seen[worker.name].busy]


async def find_plan(solver: Solver, want: Want, outlook: Outlook) -> Plan | Impossible:
    """An order may never end, as following does not, so its bot is waited for only if the others cannot do without."""
    free, everyone = outlook.free_workers, outlook.workers
    if 0 < len(free) < len(everyone) and isinstance(plan := await _presuming(solver, want, outlook, free), Plan):
        return plan
    plan = await _presuming(solver, want, outlook, everyone)
    if isinstance(plan, Impossible) and not outlook.bars and any(worker.barred for worker in everyone):
        unbarred = [worker.model_copy(update={"barred": []}) for worker in everyone]
        otherwise = await _presuming(solver, want, outlook, unbarred)
        if isinstance(otherwise, Plan) and (step := plan_progress.blocked_step(otherwise.steps, outlook.team.members)):
            reason = f"{step.bot} would have to {step.describe()}, but !{step.work.command} is blocked."
            return Impossible(missing={}, reason=reason)
    dimension = next((view.position.dimension for view in outlook.seen.values()), OVERWORLD)
    return with_hope_judged(haunts.judged(plan, outlook.seen), dimension) if isinstance(plan, Impossible) else plan


def with_hope_judged(lack: Impossible, dimension: str) -> Impossible:
    """If a part cannot be had from here, the rest does not matter: only that part is told, with the remedy."""
    never = {
        item: lack.missing[item]
        for item, sources in lack.sources.items()
        if not any(is_within_reach(source, dimension) for source in sources)
    }
    if not never:
        return lack
    reason = (
        f"The hive needs {'; and '.join(lack.causes[item] for item in never)}. No bot can get that here. "
        f"Put {describe_items(never)} into a chest, look at it and say !shareChest. Then give the goal again."
    )
    return lack.model_copy(update={"reason": reason, "is_hopeless": True})


async def _presuming(solver: Solver, want: Want, outlook: Outlook, workers: list[Worker]) -> Plan | Impossible:
    """Only if what is known will not do, ores are presumed at their usual depths, and monsters by night."""
    known, sought = outlook.known, set[str]()
    while True:
        problem = _problem(want, workers, step_history.corrected(known, outlook.past), outlook.seen)
        plan = await solver.plan(problem, outlook.team.version)
        if isinstance(plan, Plan):
            return plan.model_copy(update={"steps": [_salvaging(step, known) for step in plan.steps]})
        blocks = [block for block in plan.blocks if block not in sought]
        # After a long search, any monster may stand in for what was not found, as a skeleton does for feathers.
        animals = {*plan.animals, *(NIGHTLY if want.patience == Patience.FARMS else ())} - sought
        deposits, herds = depths.presumed(blocks, known, workers), haunts.presumed(animals, outlook.seen)
        if not (deposits or herds):
            return plan
        sought.update(blocks, animals)
        known = known.model_copy(update={"deposits": known.deposits + deposits, "herds": known.herds + herds})


def _salvaging(step: Step, known: Surroundings) -> Step:
    """To the planner, a spill is one more chest to take from."""
    work = step.work
    if isinstance(work, Take) and work.chest and any(spill.position == work.chest for spill in known.spills):
        return step.model_copy(update={"work": Salvage(at=work.chest, items=work.items)})
    return step


def _problem(want: Want, workers: list[Worker], known: Surroundings, seen: Mapping[str, Observation]) -> Problem:
    return Problem(
        **dict(known),
        goal=want.items,
        workers=workers,
        holder=want.holder,
        chest=want.chest or (highest_place(seen) if want.loads else None),
        loads=want.loads,
        load=want.load,
        player=_player(want.player, seen) if want.player else None,
        shares=want.shares,
        spread=want.spread,
        patience=want.patience,
    )


def highest_place(seen: Mapping[str, Observation]) -> Position:
    """Of the bots' places, the one that is least likely to be down a mine."""
    return max((view.position.bare for view in seen.values()), key=lambda place: place.y)


def _player(name: str, seen: Mapping[str, Observation]) -> Player:
    """One who is out of sight may be back by the time that the items are ready."""
    for view in seen.values():
        for other, position in view.players.items():
            if other.lower() == name.lower():
                return Player(name=other, position=position)
    return Player(name=name, position=highest_place(seen))


def _worker(member: Member, view: Observation, bars: Collection[str]) -> Worker:
    barred = [kind for kind, skill in skills().items() if skill.command and member.profile.blocks(skill.command)]
    barred += sorted(bars)
    # With Silk Touch a pickaxe gives neither cobblestone nor raw iron, so a plan must not count on it for those.
    plain = Counter(view.inventory) - Counter(view.silk_touch)
    return Worker(
        name=member.name,
        position=view.position,
        inventory=plain,
        wear=view.wear,
        has_silk_touch=bool(view.silk_touch),
        barred=barred,
    )
