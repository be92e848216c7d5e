"""Share one dig of the bill among a crew, so that all finish at about the same time."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from minehive_coop.planner import timing
from minehive_coop.planner.board import Board, Bot, Site, Stuck
from minehive_coop.planner.sources import Dig, tools_for
from minehive_proto.basics import Items

# Work is dealt out in portions; more of them balance better and plan slower.
PORTIONS_PER_BOT = 6


@dataclass(frozen=True)
class _Offer:
    site: Site
    tool: str | None
    runs: int
    seconds_per_run: float
    done_at: float


def working_tool(board: Board, bot: Bot, dig: Dig) -> str | None:
    """The best tool for the block that the bot holds and that has life left."""
    tools = tools_for(dig.block, board.game)
    return next((tool for tool in reversed(tools) if tool and board.life_left(bot, tool) >= dig.blocks), None)


def share_out(
    board: Board, dig: Dig, runs: int, crew: list[Bot], lead: Bot, make_room: Callable[[Bot, Items], None]
) -> set[Bot]:
    """Each portion goes to whoever would have it back at the lead first. Returns those who got any."""
    home = lead.position
    portion = math.ceil(runs / (PORTIONS_PER_BOT * max(1, len(crew))))
    needs_tool = bool(board.game.harvest_tools(dig.block))
    busy: set[Bot] = set()

    def offer(bot: Bot) -> _Offer | None:
        tool = working_tool(board, bot, dig)
        sites = [site for site in board.sites[dig.block] if site.left]
        if not sites or (needs_tool and not tool):
            return None

        def round_trip(site: Site) -> float:
            return board.seconds_to_reach(bot, site) + timing.walk_seconds(site.deposit.position, home) / 2

        # A lone block is worth a shorter walk than a deposit that has the whole share.
        share = math.ceil(runs / len(crew)) * dig.blocks
        site = min(sites, key=lambda site: (round_trip(site) + timing.PICKUP_SECONDS) / min(site.left, share))
        most = min(portion, max(1, site.left // dig.blocks))
        if tool:
            most = min(most, board.life_left(bot, tool) // dig.blocks)
        each = dig.blocks * timing.block_seconds(dig.block, tool or _handy_tool(board, bot, dig), board.game)
        joining = 0.0 if bot is lead or bot in busy else timing.GIVE_SECONDS
        return _Offer(site, tool, most, each, bot.free_at + round_trip(site) + portion * each + joining)

    offers = {bot: found for bot in crew if (found := offer(bot))}
    while runs:
        if not offers:
            raise Stuck
        bot, best = min(offers.items(), key=lambda pair: pair[1].done_at)
        taken = min(runs, best.runs)
        make_room(bot, {dig.item: taken * dig.count})
        board.gather(bot, dig, best.tool, best.site, taken, taken * best.seconds_per_run)
        busy.add(bot)
        runs -= taken
        for other, old in list(offers.items()):
            if runs and (old.site is best.site or dig.blocks > 1):
                del offers[other]
                if found := offer(other):
                    offers[other] = found
    return busy


def _handy_tool(board: Board, bot: Bot, dig: Dig) -> str | None:
    """A tool that is not needed but helps, such as an axe."""
    speeds = board.game.tool_speeds.get(board.game.blocks[dig.block].material, {})
    return max((tool for tool in speeds if bot.inventory[tool]), key=speeds.__getitem__, default=None)
