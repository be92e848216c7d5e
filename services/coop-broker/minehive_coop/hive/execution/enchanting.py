"""Gets the team a pickaxe with Silk Touch: one bot mines coal for levels, and tries until a table offers it.

A bot that carries a book of it, or such a pickaxe that is worn out, goes to an anvil instead.
"""

from collections.abc import Awaitable, Callable, Mapping

from minehive_coop.crew import Team
from minehive_coop.hive.execution.erecting import Layout, erect
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.planning import Outlook, highest_place
from minehive_coop.hive.knowledge.depths import SEAMS
from minehive_coop.hive.knowledge.entries import cell_of
from minehive_coop.hive.progress import silk_touch, step_history
from minehive_coop.hive.progress.silk_touch import ANVIL, PICKAXE, SCRAP, SHELF, SHELVES, TABLE
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_game.data import GameData
from minehive_planner.catalogue import takes_silk_touch
from minehive_planner.problem import Impossible
from minehive_planner.timing import walk_seconds
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import Items, Position
from minehive_proto.hive.steps import Step
from minehive_proto.skills.anvil import ApplyBook, Repair
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.enchanting import Enchant
from minehive_proto.skills.handling import Jettison
from minehive_proto.world.surroundings import Surroundings

# The table comes last, so one that stands has its shelves.
LAYOUT: Layout = [
    *((x, z, PlaceBlock(item=SHELF)) for x, z in [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (0, 2)][:SHELVES]),
    (2, 2, PlaceBlock(item=TABLE)),
]
VISIT_SECONDS = 20
# One offer in fifteen is Silk Touch, so that many tries hardly ever fail.
MOST_TRIES = 100
MOST_MISHAPS = 4

Obtain = Callable[[Want], Awaitable[GoalEnding]]


def is_called_for(lack: Impossible, seen: Mapping[str, Observation], known: Surroundings, game: GameData) -> bool:
    """Not before the bots know where to get such a block: enchanting takes far longer than looking."""
    if lack.is_hopeless or any(view.silk_touch for view in seen.values()):
        return False
    found = {deposit.block for deposit in known.deposits} | (SEAMS.keys() if known.has_rock else set())
    return any(item in found and takes_silk_touch(item, game) for item in lack.missing)


class Enchanter:
    def __init__(self, goal_run: GoalRun, obtain: Obtain) -> None:
        self._goal_run = goal_run
        self._obtain = obtain
        self._mishaps = 0

    async def advance(self, outlook: Outlook) -> GoalEnding | None:
        """Does the next thing that is lacking, after which the goal looks again. Gives an ending if that is no use."""
        for bot, view in outlook.seen.items():
            if (job := silk_touch.anvil_work(view)) and bot in outlook.team.allowed(job[0].command):
                return self._judged(await self._next_at_anvil(bot, *job, outlook))
        able = outlook.team.allowed(Enchant.command)
        visits = [(work, each.data) for each in outlook.past if isinstance(work := each.step.work, Enchant)]
        if not able:
            return _failed("No bot may enchant, since !craftRecipe is blocked.")
        if sum(work.result_of(data).tries for work, data in visits) >= MOST_TRIES:
            return _failed(f"The table did not offer it in {MOST_TRIES} tries.")
        begun = [
            each.step.bot for each in outlook.past if isinstance(each.step.work, Enchant) and each.step.bot in able
        ]
        bot = begun[-1] if begun else max(able, key=lambda name: outlook.seen[name].level)
        return self._judged(await self._next(bot, outlook.seen[bot], outlook))

    def _judged(self, mishap: str) -> GoalEnding | None:
        self._mishaps += bool(mishap)
        return _failed(mishap) if self._mishaps >= MOST_MISHAPS else None

    async def _next(self, bot: str, view: Observation, outlook: Outlook) -> str:
        """Gives what went wrong, if anything."""
        if not (table := _table_of(outlook)):
            near = cell_of(highest_place(outlook.seen))
            mishap = await self._get(Want({TABLE: 1, SHELF: SHELVES}, holder=bot))
            return mishap or await erect(self._goal_run, bot, near, [LAYOUT])
        level, tries = silk_touch.level_for_next_visit(bot, outlook.past)
        if coal := silk_touch.coal_for(level, view):
            return await self._mine(bot, view, coal)
        if mishap := await self._get(Want(silk_touch.supplies_for(tries, view), holder=bot)):
            return mishap
        if not (team := await self._alone(bot)).members:
            return f"{bot} has left."
        place = (await self._goal_run.look(team, []))[bot].position
        work = Enchant(item=PICKAXE, enchantment="silk_touch", scrap=SCRAP, table=table)
        steps = [Step(number=1, bot=bot, work=work, after=[], estimate_seconds=_visit_seconds(place, table))]
        if tries:
            steps.append(Step(number=2, bot=bot, work=Jettison(items={SCRAP: tries}), after=[1], estimate_seconds=2))
        return step_history.last_mishap((await self._goal_run.carry_out(steps, team))[:1])

    async def _next_at_anvil(self, bot: str, work: Repair | ApplyBook, supplies: Items, outlook: Outlook) -> str:
        view = outlook.seen[bot]
        if coal := silk_touch.coal_for(silk_touch.level_for_anvil(outlook.past), view):
            return await self._mine(bot, view, coal)
        anvils = [
            each.position for each in step_history.corrected(outlook.known, outlook.past).benches if each.block == ANVIL
        ]
        anvil = min(anvils, key=view.position.distance_to, default=None)
        if mishap := await self._get(Want(supplies | ({} if anvil else {ANVIL: 1}), holder=bot)):
            return mishap
        if not (team := await self._alone(bot)).members:
            return f"{bot} has left."
        work = work.model_copy(update={"anvil": anvil})
        if anvil:
            place = (await self._goal_run.look(team, []))[bot].position
            steps = [Step(number=1, bot=bot, work=work, after=[], estimate_seconds=_visit_seconds(place, anvil))]
        else:
            steps = [
                Step(number=1, bot=bot, work=PlaceBlock(item=ANVIL), after=[], estimate_seconds=VISIT_SECONDS),
                Step(number=2, bot=bot, work=work.placed_by(1), after=[1], estimate_seconds=VISIT_SECONDS),
            ]
        return step_history.last_mishap(await self._goal_run.carry_out(steps, team))

    async def _mine(self, bot: str, view: Observation, coal: int) -> str:
        mishap = await self._get(Want({"coal": view.inventory.get("coal", 0) + coal}, holder=bot, is_solo=True))
        return mishap or await self._if_none_earned(bot, view, coal)

    async def _get(self, want: Want) -> str:
        ending = await self._obtain(want)
        return "" if ending.status == "done" else ending.reason

    async def _if_none_earned(self, bot: str, before: Observation, coal: int) -> str:
        """As on a server whose ores give no experience."""
        now = (await self._goal_run.look(await self._alone(bot), [])).get(bot)
        is_stuck = now and now.level <= before.level
        return f"{bot} gained no level from {coal} coal." if is_stuck and coal >= silk_touch.MOST_COAL // 4 else ""

    async def _alone(self, bot: str) -> Team:
        team = await self._goal_run.muster({bot})
        return Team([member for member in team.members if member.name == bot], team.version)


def _visit_seconds(place: Position, station: Position) -> float:
    return VISIT_SECONDS + 2 * walk_seconds(place, station) + abs(place.y - station.y)


def _table_of(outlook: Outlook) -> Position | None:
    """Only one of the swarm's: a player's has so many shelves that it asks for level 30."""
    closed = {each.step.work.station for each in outlook.past if each.code in ("gone", "refused", "not_allowed")}
    own = [each.position.bare for view in outlook.seen.values() for each in view.belongings if each.block == TABLE]
    placed = (each.step.work for each in outlook.past if each.status == "done")
    own += [work.position for work in placed if isinstance(work, PlaceBlock) and work.item == TABLE and work.position]
    return next((table for table in reversed(own) if table not in closed), None)


def _failed(reason: str) -> GoalEnding:
    advice = "Give a bot a pickaxe of iron or better that has it."
    return GoalEnding("failed", f"The goal takes Silk Touch, and enchanting failed. {reason} {advice}")
