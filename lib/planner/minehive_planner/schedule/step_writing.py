"""Writes a timeline out as steps. It follows every inventory, and makes room in those that would overflow."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

from minehive_game.data import CHEST_SLOTS, INVENTORY_SLOTS
from minehive_game.junk import worth_as_junk
from minehive_game.recipes import Choices
from minehive_planner import timing
from minehive_planner.catalogue import recipes_taking
from minehive_planner.problem import Worker
from minehive_planner.scene import Cache, Scene, Stuck
from minehive_planner.schedule.route import RouteStep
from minehive_planner.schedule.timeline import Timeline
from minehive_planner.way import Way
from minehive_proto.hive.steps import Step
from minehive_proto.skills.chests import Store
from minehive_proto.skills.giving import Give
from minehive_proto.skills.handling import Jettison
from minehive_proto.skills.skill import AnySkill

# Between two loads of a large order, a bot keeps so many slots of what is left over.
KEPT_SLOTS = 10


@dataclass(eq=False)
class _Entry:
    bot: Cache
    act: RouteStep
    work: AnySkill
    after: "list[_Entry]"
    start: float
    end: float


class Writer:
    def __init__(self, scene: Scene, timeline: Timeline) -> None:
        self._scene, self._game = scene, scene.game
        self._bots = {name: bot for bot, name in scene.names.items()}
        self._acts = [(bot, act) for bot, acts in timeline.log for act in acts]
        self._held = {bot: Counter(bot.items) for bot in scene.bots}
        self._wear = {bot: Counter(bot.worker.wear if bot.worker else {}) for bot in scene.bots}
        self._needed = {bot: Counter({} if scene.problem.loads else scene.problem.goal) for bot in scene.bots}
        self.chests = {c.position: Counter(c.contents) for c in scene.problem.chests if c.contents is not None}
        self._detours = Counter[Cache]()
        self._last: dict[Cache, _Entry] = {}
        self._entries: list[_Entry] = []
        self._holder = timeline.holder
        self.spots: dict[int, timing.Spot] = {}
        """Where each step ends, by its number."""

    def steps(self) -> tuple[list[Step], float]:
        """Numbered from 1 in the order they start, and when the last ends. Raises Stuck."""
        for bot, act in self._acts:
            self._needed[bot].update(act.work.spends)
            self._needed[bot].update(chain(*_gear(act)))
        for bot, act in self._acts:
            if act.is_implied:
                self._detours[bot] += round(act.seconds * 100)
            else:
                self._write(bot, act)
        self._check_goal()
        ordered = sorted(self._entries, key=lambda entry: entry.start)
        numbers = {entry.act: number for number, entry in enumerate(ordered, 1)}
        steps: list[Step] = []
        for entry in ordered:
            work = entry.work
            if placing := entry.act.station:
                work = work.placed_by(numbers[placing])
            after = sorted({numbers[earlier.act] for earlier in entry.after})
            seconds, name = round(entry.end - entry.start, 2), self._scene.names[entry.bot]
            steps.append(Step(number=len(steps) + 1, bot=name, work=work, after=after, estimate_seconds=seconds))
            self.spots[len(steps)] = entry.act.spot
        return steps, round(max((entry.end for entry in ordered), default=0), 2)

    def workers(self) -> list[Worker]:
        """As the steps leave them."""
        workers = []
        for bot, worker in zip(self._scene.bots, self._scene.problem.workers, strict=True):
            position = self._last[bot].act.spot.position if bot in self._last else bot.position
            changes = {"inventory": dict(+self._held[bot]), "wear": dict(+self._wear[bot]), "position": position}
            workers.append(worker.model_copy(update=changes))
        return workers

    def _write(self, bot: Cache, act: RouteStep) -> None:
        work, portion, remainders = act.work, act.portion, self._game.remainders
        spends, gains = Counter(work.spends), Counter(work.gains)
        if portion:
            gains.update({remainders[item]: count for item, count in spends.items() if item in remainders})
        if spends - self._held[bot] or not all(any(map(self._held[bot].get, each)) for each in _gear(act)):
            raise Stuck
        if isinstance(work, Give):
            self._make_room(self._bots[work.player], spends, Counter())
        elif gains:
            self._make_room(bot, gains, spends)
        if portion and portion.way.tools:
            self._wear_out(bot, portion.way, gains[portion.way.result] // portion.way.count * portion.way.wear)
        if portion and portion.held is not None:
            (work,) = portion.way.steps(portion._replace(held=self._held[bot][portion.way.result]))
        self._needed[bot].subtract(spends + Counter(chain(*_gear(act))))
        self._add(bot, act, work, gains)
        if self._scene.problem.loads and isinstance(work, Store) and (spare := self._clutter(bot)):
            work = Store(chest=work.chest, items=spare, is_spare=True)
            self._add(bot, RouteStep(work, timing.WINDOW_SECONDS, act.spot), work, Counter())

    def _clutter(self, bot: Cache) -> Counter[str]:
        """Recipes leave a little of many things over. The bot keeps gear, food and what goes into most others."""
        game, recipes = self._game, recipes_taking(self._game)
        gear = {item for item in self._held[bot] if game.items[item].durability or item.endswith("bucket")}
        gear.update(("torch", "dirt", *game.families["any_food"]))
        spare = Counter({item: n for item, n in (self._held[bot] - self._needed[bot]).items() if item not in gear})
        room = KEPT_SLOTS
        for item in sorted(spare, key=lambda item: (-recipes[item], item)):
            kept = min(spare[item], max(0, room) * game.stack_size(item))
            room -= game.slots({item: kept})
            spare[item] -= kept
        return +spare

    def _add(self, bot: Cache, act: RouteStep, work: AnySkill, gains: Counter[str]) -> None:
        bots = [bot]
        self._held[bot] = self._held[bot] - Counter(work.spends) + gains
        if isinstance(work, Give):
            bots.append(taker := self._bots[work.player])
            self._held[taker].update(work.items)
            for tool in work.items:
                if not self._held[bot][tool]:
                    self._wear[taker][tool] += self._wear[bot].pop(tool, 0)
        after = [self._last[each] for each in bots if each in self._last]
        start = max((entry.end for entry in after), default=0.0)
        end = start + act.seconds + self._detours.pop(bot, 0) / 100
        self._entries.append(_Entry(bot, act, work, after, start, end))
        self._last |= dict.fromkeys(bots, self._entries[-1])

    def _wear_out(self, bot: Cache, way: Way, uses: int) -> None:
        """The quickest tool is used until it breaks."""
        held, wear = self._held[bot], self._wear[bot]
        for tool in sorted(filter(held.get, way.tools), key=way.seconds):
            durability = self._game.items[tool].durability
            used = min(uses, held[tool] * durability - wear[tool])
            uses -= used
            wear[tool] += used
            broken = wear[tool] // durability if used else 0
            held[tool] -= broken
            wear[tool] -= broken * durability
        if uses:
            raise Stuck

    def _make_room(self, bot: Cache, gains: Counter[str], spends: Counter[str]) -> None:
        """As little junk as it takes is thrown away. Anything else goes into a chest, or to a bot that has room."""
        game, held = self._game, self._held[bot]
        if game.slots(held - spends + gains) <= INVENTORY_SLOTS:
            return
        spare = Counter({item: n for item, n in (held - self._needed[bot]).items() if not item.endswith("_pickaxe")})
        junk = self._least_junk(held - spends + gains, spare) if bot.may(Jettison) else Counter[str]()
        spot = self._last[bot].act.spot if bot in self._last else bot.spot
        if junk:
            self._add(bot, RouteStep(work := Jettison(items=junk), timing.DISCARD_SECONDS, spot), work, Counter())
        load = Counter[str]()
        for item, count in (spare - junk).most_common():
            while count and game.slots(self._held[bot] - load - spends + gains) > INVENTORY_SLOTS:
                load[item] += min(count, game.stack_size(item))
                count -= min(count, game.stack_size(item))
        if game.slots(self._held[bot] - load - spends + gains) > INVENTORY_SLOTS:
            raise Stuck
        if load:
            self._put_away(bot, spot, load)

    def _least_junk(self, held: Counter[str], spare: Counter[str]) -> Counter[str]:
        """The stacks of least worth without which `held` fits."""
        game, junk = self._game, Counter[str]()
        worths = {item: worth for item in spare if (worth := worth_as_junk(item))}
        while game.slots(kept := held - junk) > INVENTORY_SLOTS:
            smallest = {item: (kept[item] - 1) % game.stack_size(item) + 1 for item in worths}
            stacks = [(n * worths[item], item, n) for item, n in smallest.items() if junk[item] + n <= spare[item]]
            if not stacks:
                break
            _, item, count = min(stacks)
            junk[item] += count
        return junk

    def _put_away(self, bot: Cache, spot: timing.Spot, load: Counter[str]) -> None:
        options: list[tuple[float, AnySkill]] = []
        for chest, contents in self.chests.items():
            if (
                bot.may(Store)
                and self._game.slots(contents + load) <= CHEST_SLOTS
                and chest != self._scene.problem.chest
            ):
                way = 2 * timing.reach_seconds(spot, self._scene.spot(chest))
                options.append((way + timing.WINDOW_SECONDS, Store(chest=chest, items=load, is_spare=True)))
        if self._scene.problem.loads and (store := self._scene.problem.chest) and bot.may(Store):
            way = 2 * timing.reach_seconds(spot, self._scene.spot(store))
            work: AnySkill = Store(chest=store, items=load | self._clutter(bot), is_spare=True)
            self._add(bot, RouteStep(work, way + timing.WINDOW_SECONDS, spot), work, Counter())
            return
        for other, name in self._scene.names.items():
            if other is not bot and bot.may(Give) and self._game.slots(self._held[other] + load) <= INVENTORY_SLOTS:
                way = 2 * timing.travel_seconds(spot, self._last[other].act.spot if other in self._last else other.spot)
                options.append((way + timing.GIVE_SECONDS, Give(player=name, items=load)))
        if not options:
            raise Stuck
        seconds, work = min(options, key=lambda option: option[0])
        if isinstance(work, Store) and work.chest:
            self.chests[work.chest] += load
        self._add(bot, RouteStep(work, seconds, spot), work, Counter())

    def _check_goal(self) -> None:
        """A tool of the goal may have been worn out."""
        problem = self._scene.problem
        holder = self._bots[problem.holder] if problem.holder else self._holder
        wanted = [(self._held[self._bots[name]], items) for name, items in problem.shares.items()]
        if holder or problem.spread:
            wanted.append((self._held[holder] if holder else sum(self._held.values(), Counter[str]()), problem.goal))
        if any(Counter(items) - held for held, items in wanted):
            raise Stuck


def _gear(act: RouteStep) -> tuple[Choices, ...]:
    return act.portion.way.gear if act.portion else ()
