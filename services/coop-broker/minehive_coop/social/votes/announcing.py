"""Which bot announces a vote, and to whom."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from minehive_coop.social.talk.traffic import post
from minehive_proto.agents.messages import API_CALLER, Member, Roster
from minehive_proto.cooperation.votes import Vote


def choose(voters: Sequence[Member], asked: str | None) -> str:
    """One that all can hear, else the one that was asked, else one that has somebody to whisper to."""
    return min(voters, key=lambda bot: (not _is_public(bot), bot.name != asked, not bot.profile.only_chat_with)).name


def reaches(chair: Member, player: str) -> bool:
    return _is_public(chair) or player.lower() in map(str.lower, chair.profile.only_chat_with)


async def announce(connection: AsyncConnection, vote: Vote, form: str, roster: Roster) -> None:
    await post(connection, vote.chair, None, form, aloud=True)
    chair, caller = roster.named(vote.chair), vote.caller.name
    if chair and caller != API_CALLER.name and not reaches(chair, caller):
        await post(connection, vote.chair, caller, form, whisper=True)


def _is_public(bot: Member) -> bool:
    return bot.profile.chat_ingame and not bot.profile.only_chat_with
