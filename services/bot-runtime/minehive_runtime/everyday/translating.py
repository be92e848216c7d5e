"""Turns a wish into the commands that a player could have typed, so that roles and blocked_actions hold for both."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from minehive_game.data import GameData
from minehive_game.orders.wishes import Wanted, Wish
from minehive_game.words.destinations import ME
from minehive_game.words.goals import Entry
from minehive_proto.agents.messages import Caller
from minehive_proto.basics import Items, Outcome, Position, describe_items
from minehive_runtime.everyday.holdings import kinds_meant, share_out
from minehive_runtime.finding_players import ask_bodies, ask_swarm, chest_in_sight
from minehive_runtime.order import ALL
from minehive_runtime.parts import AgentParts

STEP_BACK = 8
IN_SIGHT = 16
MOST_KILLS = 16
_SIMPLE = {
    "where": "where",
    "health": "stats",
    "time": "time",
    "help": "help",
    "surface": "goToSurface",
    "tidy": "tidy",
    "view": "viewChest",
}


class Shortfall(Exception):
    """The wish cannot be met, and its text says why."""


@dataclass(frozen=True)
class Translator:
    parts: AgentParts
    caller: Caller
    game: GameData
    run: Callable[..., Awaitable[Outcome]]
    """Takes a command's name and arguments, and raises unless it is done."""
    say: Callable[[str], None]
    sets_goals: bool
    """Of bots that are all told the same, one is enough to set the swarm a goal."""

    async def fulfil(self, wish: Wish) -> str:
        """What to answer."""
        who = self._name(wish.who)
        match wish.kind:
            case "stop":
                return await self._stop()
            case "come":
                self.say("Coming." if wish.who == ME else f"Going to {who}.")
                await self._get_in_sight(who)
                return await self._told("goToPlayer", who or ME)
            case "follow":
                await self._get_in_sight(who)
                return await self._told("followPlayer", who or ME)
            case "stay":
                return await self._told("stay", wish.number * (60 if wish.words == "min" else 1) if wish.number else -1)
            case "guard":
                places = (name for name in self.parts.notebook.notes.places if name.lower() == wish.words)
                return await self._guard(who or next(places, None))
            case "sleep":
                self.say("Going to bed.")
                return await self._told("goToBed")
            case "go" if place := wish.place:
                self.say("On my way.")
                return await self._told("goToCoordinates", place.x, place.y, place.z)
            case "go" | "mark":
                return await self._told("goToRememberedPlace" if wish.kind == "go" else "rememberHere", wish.words)
            case "away":
                return await self._told("moveAway", wish.number or STEP_BACK)
            case "attack":
                return " ".join(
                    [await self._told("attack", wish.words) for _ in range(min(wish.number or 1, MOST_KILLS))][-1:]
                )
            case "goal":
                return await self._told("task", wish.words) if self.sets_goals else ""
            case "doing":
                task = await self.run("task")
                return task.text if task.data else await self._told("where")
            case "inventory" | "give" | "get" | "store" | "take" | "discard" | "eat" | "equip":
                return await self._with_items(wish, who)
        return await self._told(_SIMPLE[wish.kind])

    async def _with_items(self, wish: Wish, who: str | None) -> str:
        match wish.kind:
            case "inventory":
                whole = await self.run("inventory")
                kinds = {
                    k: n
                    for each in wish.items
                    for k, n in kinds_meant(each.entry.item, self._stock, is_loose=True).items()
                }
                return whole.text if not wish.items else f"I have {describe_items(kinds) if kinds else 'none'}."
            case "get" if who and not wish.words and who in self.parts.body.senses.players:
                counted = (
                    replace(each, entry=Entry(each.entry.item, str(each.entry.amount(self.game))))
                    for each in wish.items
                )
                return await self._give(replace(wish, items=tuple(counted)), who)
            case "get":
                return await self._get(
                    wish.items, f" {wish.words}" if wish.words else f" for @{who}" * bool(who and who != ME)
                )
            case "give":
                return await self._give(wish, who or ME)
            case "store":
                return await self._store(wish)
            case "take":
                return await self._take(wish, who)
            case "eat" if not wish.items:
                return await self._told("eat")
        carried = self._carried(wish.items, takes_all=wish.kind == "discard")
        if wish.kind == "discard":
            return " ".join([await self._told("discard", item, count) for item, count in carried.items()])
        return " ".join([await self._told(wish.kind, item) for item in list(carried)[: len(wish.items)]])

    async def _stop(self) -> str:
        """Unlike !stop it ends the bot's own goal too, which would set it to work again within seconds."""
        text, notes = await self._told("stop"), self.parts.notebook.notes
        if notes.goal or notes.pursuit:
            await self.run("endGoal")
        return text

    async def _get_in_sight(self, player: str | None) -> None:
        """A bot that has wandered off is told the way by one that sees the player."""
        body = self.parts.body
        if player in body.senses.players and not (await ask_bodies([body], player or "")).feet:
            feet = (await ask_swarm(self.parts, player or "")).feet
            if feet and feet.dimension == body.senses.dimension:
                await self.run("goToCoordinates", feet.x, feet.y, feet.z, IN_SIGHT)

    async def _guard(self, ward: str | None) -> str:
        """ "Here" is where the speaker stands."""
        if ward is None and await self._sees_caller():
            await self.run("goToPlayer", ME)
        return await self._told("guard", *filter(None, [ward]))

    async def _give(self, wish: Wish, who: str) -> str:
        if not wish.items:
            return await self._told("givePlayer", who, ALL)
        carried, lacking = share_out(wish.items, self._stock, self.game, takes_all=False)
        to_get = [each for each in lacking if not each.is_all]
        if not (carried or to_get):
            raise Shortfall(_none_of(lacking))
        told = [await self._told("givePlayer", who, item, count) for item, count in carried.items()]
        if to_get:
            told.append(await self._get(to_get, " for me" if who == ME else f" for @{who}"))
        return " ".join(told)

    async def _get(self, wanted: Sequence[Wanted], destination: str = "") -> str:
        goal: Items = {}
        for each in wanted:
            held = sum(kinds_meant(each.entry.item, self._stock, is_loose=False).values()) if not destination else 0
            is_on_top = each.is_more or each.entry.count is None
            goal[each.entry.item] = goal.get(each.entry.item, 0) + each.entry.amount(self.game) + held * is_on_top
        return await self._told("task", describe_items(goal) + destination) if self.sets_goals else ""

    async def _store(self, wish: Wish) -> str:
        at = await self._chest(wish)
        if not wish.items:
            return await self._told("putInChest", ALL, 1, at)
        lacking = share_out(wish.items, self._stock, self.game, takes_all=True)[1]
        if to_get := [each for each in lacking if each.entry.count and not each.is_all]:
            await self._get(to_get)
            at = at or await self._chest(wish)
        carried = self._carried(wish.items, takes_all=True)
        return " ".join([await self._told("putInChest", item, count, at) for item, count in carried.items()])

    async def _take(self, wish: Wish, who: str | None) -> str:
        at = await self._chest(wish)
        if at:
            await self.run("goToCoordinates", *at.split(), 2)
        stock = (await self.run("viewChest")).data.get("items", {})
        found, lacking = share_out(wish.items, stock, self.game, takes_all=False)
        if not found:
            raise Shortfall(f"That chest has too little {_names(lacking)}. It holds {describe_items(stock)}.")
        told = [await self._told("takeFromChest", item, count, at) for item, count in found.items()]
        return " ".join([await self._told("givePlayer", who, *each) for each in found.items()] if who else told)

    async def _chest(self, wish: Wish) -> str:
        """Its place, or nothing for the nearest. "This chest" that is not looked at is the nearest to the speaker."""
        place: Position | None = wish.place or await chest_in_sight(self.parts, self.caller.name)
        if not place and wish.words and await self._sees_caller():
            await self.run("goToPlayer", ME, 1)
        return f"{place.x:.0f} {place.y:.0f} {place.z:.0f}" if place else ""

    async def _sees_caller(self) -> bool:
        return bool((await ask_bodies([self.parts.body], self.caller.name)).feet)

    def _carried(self, wanted: Sequence[Wanted], *, takes_all: bool) -> Items:
        carried, lacking = share_out(wanted, self._stock, self.game, takes_all=takes_all)
        if not carried:
            raise Shortfall(_none_of(lacking))
        return carried

    @property
    def _stock(self) -> Items:
        return self.parts.body.senses.inventory

    def _name(self, who: str | None) -> str | None:
        """In "guard Bob", Bob may be the one who is told."""
        if who == ME:
            return self.caller.name if self.caller.name in self.parts.body.senses.players else ME
        players = (name for name in self.parts.body.senses.players if name.lower() == who)
        return None if who == self.parts.body.name.lower() else next(players, who)

    async def _told(self, command: str, *arguments: object) -> str:
        return (await self.run(command, *arguments)).text


def _names(wanted: Sequence[Wanted]) -> str:
    return " or ".join(each.entry.item.removeprefix("any_").replace("_", " ") for each in wanted)


def _none_of(wanted: Sequence[Wanted]) -> str:
    return f"I have {'too little' if any(each.entry.count for each in wanted) else 'no'} {_names(wanted)}."
