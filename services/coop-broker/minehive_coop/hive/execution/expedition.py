"""Fetches from the Nether what a goal of the overworld lacks: kits, a portal, the work there, and the way home."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from minehive_coop.crew import Team
from minehive_coop.hive.execution import portal_trips
from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.goal_world import OtherWorld
from minehive_coop.hive.execution.planning import Outlook, find_plan
from minehive_coop.hive.progress.kits import FOOD
from minehive_coop.hive.progress.wants import GoalEnding, Want
from minehive_game.data import GameData
from minehive_game.families import members
from minehive_planner import nether
from minehive_planner.patience import Patience
from minehive_planner.problem import Impossible, Plan
from minehive_proto.agents.messages import Observation
from minehive_proto.basics import NETHER, OVERWORLD, Items, describe_items
from minehive_proto.faults import Fault
from minehive_proto.skills.portals import FRAME, LIGHTER, PORTAL, BuildPortal, Cross

# A party that has died may set out again.
MOST_VAIN_TRIPS = 3
# Kits wear out or are lost while others are got, and a portal is looked at again once it is built.
PREPARATIONS = 12
RETRY_SECONDS = 0.5
# Only a fed bot heals. Nobody asked for these, so none comes from a field.
RATIONS = "any_meat"
MEALS_FOR_A_FIGHT = 5
FORAGING_SECONDS = 300
FROM_THE_DEEP = {"obsidian", "diamond", "diamond_pickaxe", "netherite_pickaxe"}
WORN = ("shield", "_chestplate", "_leggings")


class Errand(Protocol):
    async def run(self) -> GoalEnding: ...

    async def survey(self) -> Outlook | None: ...


class NoTrip(Exception):
    """With the reason."""


class Expedition:
    """`errand` gets a want, counting the goal's steps from a revision on as its own."""

    def __init__(self, goal_run: GoalRun, errand: Callable[[Want, int], Errand]) -> None:
        self._goal_run = goal_run
        self._errand = errand
        self._vain_trips = 0

    def is_due(self, lack: Impossible) -> bool:
        return self._goal_run.dimension == OVERWORLD and not lack.is_hopeless and bool(nether.cargo_for(lack))

    async def run(self, lack: Impossible) -> GoalEnding | None:
        """One trip. It returns an ending only if another would be pointless."""
        cargo, before = nether.cargo_for(lack), self._goal_run.revision
        try:
            await self._set_out(cargo)
        except NoTrip as why:
            remedy = "Or put that into a chest, look at it and say !shareChest. Then give the goal again."
            reason = f"The hive needs {describe_items(cargo)} from the Nether. {why} {remedy}"
            return GoalEnding("refused" if self._goal_run.revision == before else "failed", reason)
        had = await self._holdings()
        setback = await self._gather(Counter(cargo) + Counter({item: had[item] for item in cargo}))
        stranded = await portal_trips.call_home(self._goal_run)
        brought = await self._holdings(but_in=NETHER)
        if any(brought[item] > had[item] for item in cargo):
            return None
        self._vain_trips += 1
        if reason := " ".join(stranded.values()) or setback:
            return GoalEnding("failed", f"The trip to the Nether brought nothing. {reason}")
        lost = GoalEnding("failed", f"{self._vain_trips} trips to the Nether brought nothing: the bots died or left.")
        return lost if self._vain_trips >= MOST_VAIN_TRIPS else None

    async def _set_out(self, cargo: Items) -> None:
        """A party that is to fight gets its food and armour first, since they also see it through the deep mine."""
        goal_run, mishap = self._goal_run, ""
        has_eaten = has_asked_for_food = False
        party: dict[str, Observation] = {}
        for _ in range(PREPARATIONS):
            team = await goal_run.muster()
            seen = await goal_run.look(team, [PORTAL])
            party = _party(team, seen, nether.party_size(cargo, team.game), party)
            held = {bot: view.inventory for bot, view in party.items()}
            keeper = nether.keeper_of(held)
            known = [portal for view in seen.values() for portal in view.portals]
            portal = min(known, key=party[keeper].position.distance_to, default=None)
            if not portal:
                _check_building(team, keeper, party[keeper])
            is_fight = nether.takes_a_fight(cargo, team.game)
            gear = nether.kits(cargo, held, team.game, with_frame=False)
            kits = nether.kits(cargo, held, team.game, with_frame=not portal)
            has_frame = not Counter(FRAME | {LIGHTER: 1}) - Counter(held[keeper])
            if not portal and has_frame:  # at once, so that nothing is handed over in the mine that it may be in
                failure = await portal_trips.build(goal_run, team, keeper)
                if failure and mishap:
                    raise NoTrip(failure)
                mishap = failure
            elif is_fight and not has_eaten:
                has_eaten = True
                await self._victual(party, team.game, FOOD.count, is_vital=True)
            elif is_fight and (lacking := nether.still_to_pack(gear, held)):
                await self._pack(_shared(lacking))
            elif is_fight and not portal:
                await self._dress(team, gear)
                await self._pack(await self._frame_for(keeper))
            elif (lacking := nether.still_to_pack(kits, held)) or not portal:
                await self._pack(_shared(lacking))
            elif not has_asked_for_food:
                has_asked_for_food = True
                if cover := nether.cover_for(cargo, held, team.game):
                    await self._obtain(_shared(cover))
                await self._victual(party, team.game, MEALS_FOR_A_FIGHT if is_fight else FOOD.count, is_vital=is_fight)
            else:
                await self._dress(team, gear)
                places = {bot: view.position for bot, view in party.items()}
                left_behind = await portal_trips.set_out(goal_run, team, places, portal)
                if len(left_behind) < len(party):
                    return
                raise NoTrip(left_behind[keeper])
        raise NoTrip(mishap or "The bots kept losing their kits or their portal.")

    async def _frame_for(self, keeper: str) -> Want:
        """The keeper is armed and goes down alone, unless another bot or a chest has what would spare it the mine."""
        want = _shared({keeper: FRAME})
        if not (outlook := await self._errand(want, self._goal_run.revision + 1).survey()):
            return want
        stocks = [view.inventory for bot, view in outlook.seen.items() if bot != keeper]
        stocks += [chest.contents or {} for chest in outlook.known.chests]
        return replace(want, is_solo=all(FROM_THE_DEEP.isdisjoint(stock) for stock in stocks))

    async def _pack(self, want: Want) -> None:
        if (verdict := await self._obtain(want)).status != "done":
            raise NoTrip(f"The bots could not get what they take there. {verdict.reason}")

    async def _dress(self, team: Team, kits: Mapping[str, Items]) -> None:
        worn = {bot: [item for item in kit if item.endswith(WORN)] for bot, kit in kits.items()}
        await portal_trips.dress(self._goal_run, team, worn)

    async def _victual(self, party: Mapping[str, Observation], game: GameData, meals: int, *, is_vital: bool) -> None:
        """With what is in sight. Before a fight the bots also search for a while."""
        if not (shares := rations_for(party, meals, game)):
            return
        want = _shared(shares)
        outlook = await self._errand(want, self._goal_run.revision + 1).survey()
        if outlook and (is_vital or isinstance(await find_plan(self._goal_run.solver, want, outlook), Plan)):
            self._goal_run.supplies.update(members(RATIONS, game.items))
            with suppress(TimeoutError):
                async with asyncio.timeout(FORAGING_SECONDS):
                    await self._obtain(want)
            await self._goal_run.halt()

    async def _obtain(self, want: Want) -> GoalEnding:
        return await self._errand(want, self._goal_run.revision + 1).run()

    async def _gather(self, total: Counter[str]) -> str:
        """Until the team holds that much, wherever its bots are, or none is left there. Returns why it fell short."""
        goal_run, since = self._goal_run, self._goal_run.revision + 1
        while True:
            try:
                await goal_run.halt()
                party = await goal_run.crew.visitors((await goal_run.online()).members)
                wanted = total - await self._holdings(but=set(party))
                if not (party and wanted):
                    return ""
                with goal_run.in_nether(party):
                    verdict = await self._errand(Want(dict(wanted), spread=True, patience=Patience.NONE), since).run()
                return "" if verdict.status == "done" else verdict.reason
            except (OtherWorld, Fault):  # a bot has died or gone home, or the party waits out an outage where it is
                await asyncio.sleep(RETRY_SECONDS)

    async def _holdings(self, but: set[str] | None = None, but_in: str = "") -> Counter[str]:
        reports = await self._goal_run.crew.reports((await self._goal_run.online()).members)
        here = (each for each in reports if each.vitals.position and each.vitals.position.dimension != but_in)
        return sum((Counter(each.vitals.inventory) for each in here if each.name not in (but or ())), Counter[str]())


def rations_for(party: Mapping[str, Observation], meals: int, game: GameData) -> dict[str, Items]:
    """None if all have enough. Those that do keep their own, which a plan would otherwise pass on."""
    ration = replace(FOOD, count=meals)
    hungry = [bot for bot, view in party.items() if ration.is_lacking(view.inventory) and FOOD.switch in view.modes]
    meat = members(RATIONS, game.items)
    held = {bot: min(meals, sum(view.inventory.get(item, 0) for item in meat)) for bot, view in party.items()}
    return {bot: {RATIONS: n} for bot, n in (held | dict.fromkeys(hungry, meals)).items() if n and hungry}


def _party(team: Team, seen: Mapping[str, Observation], size: int, chosen: Collection[str]) -> dict[str, Observation]:
    """The free bots that were chosen before, or else are best prepared."""
    able = team.allowed(Cross.command)
    if not able:
        raise NoTrip(f"No bot can go there while !{Cross.command} is blocked." if seen else "None of its bots is free.")
    able = [bot for bot in able if not seen[bot].busy] or able
    able.sort(key=lambda bot: -sum(item in ("obsidian", *nether.PICKAXES) for item in seen[bot].inventory))
    able.sort(key=lambda bot: bot not in chosen)
    return {bot: seen[bot] for bot in able[:size]}


def _check_building(team: Team, builder: str, view: Observation) -> None:
    if builder not in team.allowed(BuildPortal.command):
        raise NoTrip(f"No portal is near, and !{BuildPortal.command} is blocked. Light one.")
    if view.against_portal:
        raise NoTrip(f"{view.against_portal} Take the bots elsewhere.")


def _shared(shares: dict[str, Items]) -> Want:
    return Want(dict(sum(map(Counter, shares.values()), Counter[str]())), shares=shares, patience=Patience.NONE)
