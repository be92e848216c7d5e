"""What the bots of a large order know of each other. A broker that takes the goal over starts with an empty board."""

import asyncio
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from minehive_coop.hive.execution.goal_run import GoalRun
from minehive_coop.hive.execution.planning import Outlook, highest_place
from minehive_coop.hive.knowledge.entries import cell_of
from minehive_coop.hive.progress.plan_progress import StepRecord
from minehive_coop.hive.progress.wants import Want
from minehive_coop.hive.records.step_cache import StepCache
from minehive_proto.basics import Position


@dataclass
class Post:
    """One bot's."""

    promised: Counter[str] = field(default_factory=Counter)
    """The part of the order that it has yet to bring."""
    revision: int = 0
    """Of its latest plan."""
    is_scouting: bool = False
    is_resting: bool = False
    is_trapped: bool = False


class OrderBoard:
    def __init__(self, goal_run: GoalRun, want: Want) -> None:
        self.goal_run, self.want = goal_run, want
        self.place: Position | None = goal_run.goal.terms.chest or goal_run.goal.terms.chests_near
        """Where the chests are, or are to go."""
        self.places: list[Position] = []
        """Where the bots were when they parted."""
        self.posts: dict[str, Post] = {}
        self.planning = asyncio.Lock()
        """Held from reading what the others count on until the new plan is stored."""
        self.chest_making = asyncio.Lock()
        self.searches_until = math.inf
        self.vain_chest_making = 0
        self.rescues = Counter[str]()
        self.trapped_until: dict[str, int] = {}
        self.past = StepCache(goal_run.database, goal_run.goal.id).past

    async def report(self) -> None:
        await self.goal_run.report(self.want.standing({}, await self.past()))

    def highest_place(self, outlook: Outlook) -> Position:
        """Of the bots' places, the one that is least likely to be down a mine."""
        return cell_of(max([highest_place(outlook.seen), *self.places], key=lambda place: place.y))

    def others(self, bot: str) -> list[Post]:
        return [post for name, post in self.posts.items() if name != bot]

    def open_to(self, bot: str, past: Sequence[StepRecord]) -> Counter[str]:
        promised = sum((post.promised for post in self.others(bot)), Counter[str]())
        return Counter(self.want.still_open(past).items) - promised

    def plans_beside(self, bot: str, past: Sequence[StepRecord]) -> list[StepRecord]:
        revisions = {post.revision for post in self.others(bot)}
        return [record for record in past if record.revision in revisions]
