"""Turns what was asked for into a typed goal for a known team."""

from minehive_coop.goal_rows import Draft
from minehive_game import data
from minehive_game.goals import BadGoal, NotItems, check_items, parse_goal
from minehive_proto import subjects
from minehive_proto.agents import Member, Roster
from minehive_proto.basics import Items, new_id
from minehive_proto.bus import Bus
from minehive_proto.faults import Fault
from minehive_proto.goals import NewGoal
from minehive_proto.patience import call_patiently
from minehive_proto.thoughts import Interpret

# Names are checked against this version until a bot has reached the server. The planner checks them again.
PRESUMED_VERSION = "1.21.4"
MAX_READINGS = 2
PATIENCE_SECONDS = 90


async def draft_goal(new: NewGoal, roster: Roster, engaged: set[str], bus: Bus) -> Draft:
    team = _named(new.agents, roster.members) if new.agents else [m for m in roster.members if m.state != "failed"]
    holder = _named([new.holder], team)[0] if new.holder else None
    if not new.agents and any(member.name not in engaged and member.state == "online" for member in team):
        team = [member for member in team if member.name not in engaged or member is holder]
    game = data.load(roster.version or PRESUMED_VERSION)
    id = new_id()
    model_calls = tokens = 0
    try:
        wanted = parse_goal(new.text, game) if new.text is not None else check_items(new.items or {}, game)
    except NotItems as not_items:
        words = Interpret(text=new.text or "", agents=[m.name for m in (holder, *team) if m], goal=id)
        try:
            wanted, model_calls, tokens = await _interpret(words, game, bus)
        except Fault as fault:
            if fault.code != "no_model":
                raise
            raise Fault("invalid", f"{not_items} A goal in free words needs a model. {fault.detail}") from None
    except BadGoal as bad:
        raise Fault("invalid", str(bad)) from None
    return Draft(
        id=id,
        text=new.text,
        wanted=wanted,
        team=[member.name for member in team],
        holder=holder.name if holder else None,
        model_calls=model_calls,
        tokens=tokens,
    )


def _named(names: list[str], members: list[Member]) -> list[Member]:
    by_key = {member.name.lower(): member for member in members}
    if unknown := [name for name in names if name.lower() not in by_key]:
        raise Fault("invalid", f"{unknown[0]} is not one of the agents. `minehive ps` lists them.")
    return [by_key[key] for key in dict.fromkeys(name.lower() for name in names)]


async def _interpret(words: Interpret, game: data.GameData, bus: Bus) -> tuple[Items, int, int]:
    """The items, and the model calls and tokens that it took."""
    correction = None
    tokens = 0
    for calls in range(1, MAX_READINGS + 1):
        request = words.model_copy(update={"correction": correction})
        reading = await call_patiently(bus, subjects.INTERPRET, request, seconds=PATIENCE_SECONDS)
        tokens += reading.tokens
        try:
            return check_items(reading.items, game), calls, tokens
        except BadGoal as bad:
            correction = str(bad)
        if not reading.items:
            correction = "Ask for items, or give it to one bot with !goal."
            break
    raise Fault(
        "not_items", f"The model could not turn {words.text[:80]!r} into items to gather or craft. {correction}"
    )
