"""Whether a bot takes on what it is asked, and why not."""

from collections.abc import Sequence

from minehive_coop.social.actions.action import Action
from minehive_coop.social.actions.questions import QuestionAction
from minehive_coop.social.jobs.launching import blocked
from minehive_coop.social.jobs.transitions import Job
from minehive_coop.social.requests import credit
from minehive_proto.agents.messages import Member
from minehive_proto.basics import Position
from minehive_proto.cooperation.jobs import Situation

LEVEL = 2
MAX_JOBS = 4
# A longer walk may not be over within the time for an answer.
FAR_BLOCKS = 64


def unable(bot: Member) -> str | None:
    if bot.profile.coop_level < LEVEL:
        return f"Sorry, requests need cooperation level {LEVEL}, and {bot.name} speaks level {bot.profile.coop_level}."
    return None if bot.state == "online" else f"{bot.name} is not in the game."


def unwilling(bot: Member, action: Action, *, for_guest: bool) -> str | None:
    """The reasons that need no look at the world."""
    if reason := unable(bot) or blocked(bot, action):
        return reason
    if not for_guest or isinstance(action, QuestionAction):
        return None
    if action.name != "give":
        return f"Only an operator may ask {bot.name} to {action.name}. A guest may ask for status, inventory or a gift."
    if credit.worth(action.delivers) is None:
        return "A guest is given only plain goods such as blocks, food or iron, and no tools, armour or valuables."
    return None


def busy(bot: str, situation: Situation, action: Action, its_jobs: Sequence[Job], *, has_goal: bool) -> str | None:
    if situation.order:
        return f"{bot} is busy with {situation.order}. Ask again later."
    if len(its_jobs) >= MAX_JOBS or (not action.is_long and any(job.action.is_long for job in its_jobs)):
        return f"{bot} is busy with another job. Ask again later."
    if has_goal and action.is_long and not its_jobs:
        return f"{bot} is busy with a goal. Ask again later."
    return None


def is_far(situation: Situation, destination: Position | None) -> bool:
    return destination is not None and situation.position.distance_to(destination) > FAR_BLOCKS
