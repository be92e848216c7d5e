"""What whoever gave a goal hears while it runs: what was understood, a rare word on progress, and why it waits."""

from minehive_proto.basics import describe_items
from minehive_proto.hive.goal_progress import roughly
from minehive_proto.hive.goals import GoalSummary

ON_IT, SO_FAR, HELD_UP = "On it:", "So far:", "Held up:"
PLANNED = "We have a plan."
SEARCHING = "We lack something, and go looking for it."
# A first plan, and so an estimate, is worth this short a wait.
PLANNING_SECONDS = 3
# Most waits end by themselves.
HOLDUP_SECONDS = 10
FIRST_PROGRESS_SECONDS = 60
LONGEST_SILENCE_SECONDS = 300
MOST_HOLDUPS = 3


class GoalNews:
    def __init__(self, *, is_acknowledged: bool = False) -> None:
        self._is_acknowledged = is_acknowledged
        self._last: GoalSummary | None = None
        self._is_advised = self._owes_estimate = False
        self._holdups: set[str] = set()
        self._held_since = 0.0
        self._progress_at: float = FIRST_PROGRESS_SECONDS

    def of(self, goal: GoalSummary) -> list[str]:
        """Gets each look at an open goal. Its age is the clock."""
        last, self._last = self._last, goal
        if last is None or last.reason != goal.reason:
            self._held_since = goal.seconds
        news = [self._site(goal, last), self._acknowledgement(goal), self._advice(goal), self._holdup(goal)]
        return [line for line in news if line] or self._progress(goal)

    def _site(self, goal: GoalSummary, last: GoalSummary | None) -> str:
        """Whoever asked hears where a building goes while it can still be stopped."""
        before = last and last.site
        if not goal.site or goal.site == before:
            return ""
        self._is_acknowledged = True
        opening = "That site is no longer free. We will build" if before else "We will build"
        return f"{opening} at {goal.site}, with {describe_items(goal.items)}.{_estimate(goal)} !stop calls it off."

    def _acknowledgement(self, goal: GoalSummary) -> str:
        if self._owes_estimate and (estimate := _estimate(goal)):
            self._owes_estimate = False
            return f"{PLANNED}{estimate}"
        if self._is_acknowledged or (goal.progress.seconds_left is None and goal.seconds < PLANNING_SECONDS):
            return ""
        self._is_acknowledged = True
        self._owes_estimate = not _estimate(goal)
        return f"{ON_IT} {goal.describe()}.{_estimate(goal)}"

    def _advice(self, goal: GoalSummary) -> str:
        if self._is_advised or not goal.advice:
            return ""
        self._is_advised = True
        return f"{SEARCHING} {goal.advice}"

    def _holdup(self, goal: GoalSummary) -> str:
        reason = goal.reason.replace(goal.advice, "").strip()
        is_news = reason and reason not in self._holdups and len(self._holdups) < MOST_HOLDUPS
        if not is_news or goal.seconds < self._held_since + HOLDUP_SECONDS:
            return ""
        self._holdups.add(reason)
        return f"{HELD_UP} {reason}"

    def _progress(self, goal: GoalSummary) -> list[str]:
        if goal.seconds < self._progress_at:
            return []
        self._progress_at = goal.seconds + min(2 * goal.seconds, LONGEST_SILENCE_SECONDS)
        is_searching = goal.progress.seconds_left is None and goal.status == "running"
        return [f"{SO_FAR} {goal.progress.describe()}.{' We are looking for what it takes.' * is_searching}"]


def _estimate(goal: GoalSummary) -> str:
    return "" if (left := goal.progress.seconds_left) is None else f" That takes {roughly(left)}."
