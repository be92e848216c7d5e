import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from minehive_game.words.destinations import SOME_CHEST
from minehive_proto import subjects
from minehive_proto.basics import BOT_NAME_PATTERN, Ending, Outcome, Text, new_id
from minehive_proto.calls import ORDER_SECONDS
from minehive_proto.faults import Fault
from minehive_proto.hive.goal_accounts import GoalAccount
from minehive_proto.hive.goals import MAX_GOAL_SECONDS, OPEN_GOAL, USUAL_GOAL_SECONDS, AskedGoal, Goal, GoalRef, NewGoal
from minehive_proto.profiles.profile import Pursuit
from minehive_runtime.commands.catalogue import action, query
from minehive_runtime.commands.permits import require_sources_from_a_person
from minehive_runtime.finding_players import chest_in_sight
from minehive_runtime.order import Order, Refusal
from minehive_runtime.prompting.asking_the_model import goal_in_hand, has_model
from minehive_runtime.prompting.own_goal import end_pursuit, gap
from minehive_runtime.prompting.wait_notice import notice_in_hand
from minehive_runtime.speech.current_line import line_in_hand
from minehive_runtime.speech.goal_news import GoalNews

POLL_SECONDS = 0.25
OWN_POLL_SECONDS = 2
_THEN = re.compile(r"[,;.]? (?:and )?then,? ", re.IGNORECASE)
# Leaves the model time to answer within the turn.
TASK_SECONDS = ORDER_SECONDS - 120


@query
async def task(order: Order, goal: Text = "") -> Outcome:
    """Have the swarm get items, as in "2 chest, 9 torch" or "9 torch for Sam", or build a house, base, wall or
    "blueprint: fill 0 0 0 4 2 4 stone walls; set 2 0 0 oak_door" (operators).
    "then" puts goals in order. Without a goal, show the one in hand."""
    if not goal.strip():
        current = (await order.bus.call(subjects.GOAL_OF, order.agent)).goal
        return _progress(current) if current else Outcome(status="done", text="No task in hand.")

    order.require_operator()
    told = []
    stages = [stage for stage in _THEN.split(goal) if stage.strip()] or [goal]
    for number, stage in enumerate(stages, start=1):
        stops = order.arbiter.stops
        outcome = await _see_through(order, stage)
        told.append(outcome.text)
        if number < len(stages) and (outcome.status != "done" or stops != order.arbiter.stops):
            text = f"{' '.join(told)} Not begun: {', then '.join(stages[number:])}."
            return Outcome(
                status=outcome.status if outcome.status != "done" else "interrupted", text=text, data=outcome.data
            )
    return outcome.model_copy(update={"text": " ".join(told)})


async def _see_through(order: Order, goal: str) -> Outcome:
    line, notice, news = line_in_hand.get(), notice_in_hand.get(), GoalNews()
    # Nothing waits for what a player has typed in the game.
    seconds = USUAL_GOAL_SECONDS if line and order.is_typed else TASK_SECONDS
    pursued = await _Handover(order).submit(NewGoal(text=await _with_chest(order, goal)), usual_seconds=seconds)
    if pursued.keep and pursued.status in OPEN_GOAL:
        return _progress(pursued)
    if line:
        line.note_goal(pursued.id)
    try:
        while pursued.status in OPEN_GOAL:
            if notice:
                notice.say(" ".join(news.of(pursued)))
            await asyncio.sleep(POLL_SECONDS)
            with suppress(Fault):  # the goal outlives a broker's restart
                pursued = await order.bus.call(subjects.GET_GOAL, GoalRef(id=pursued.id))
    except asyncio.CancelledError:
        # Its turn has run out of time, or its bot's own goal has ended. A bot that is moved keeps the task.
        if not order.reflexes.is_closed:
            order.tasks.start(order.bus.call(subjects.CANCEL_GOAL, GoalRef(id=pursued.id)))
        raise
    return _ending(pursued)


@query
async def goal(order: Order, self_prompt: Text = "") -> Outcome:
    """Give this bot a goal to keep working at by itself (operators). Without one, show its own goal."""
    if not self_prompt.strip():
        return await _own_goal(order)

    order.require_operator()
    if (pursued := order.notebook.notes.pursuit) and goal_in_hand.get() == pursued.id:
        raise Refusal("You have a goal already. Work on it with other commands.")
    pursuit = Pursuit.model_validate(
        {"id": new_id(), "text": self_prompt, "caller": order.caller.name, "role": order.caller.role}
    )
    handover = _Handover(order)
    accepted = None
    try:
        if order.profile.use_planner:
            new = NewGoal(text=self_prompt, agents=[order.agent.name])
            accepted = await handover.submit(new, usual_seconds=MAX_GOAL_SECONDS, is_own=True)
    except Fault as fault:
        if fault.code != "not_items" or not await has_model(order):
            raise
    if handover.was_stopped:
        return Outcome(status="interrupted", text="Stopped before it began.")

    await _drop_own_goal(order)
    if accepted is None:
        handover.end_earlier_order()
        order.notebook.update(pursuit=pursuit)
        return Outcome(status="done", text="I will keep at it until !endGoal.", data={"id": pursuit.id})
    order.notebook.update(goal=accepted.id)
    if accepted.status in OPEN_GOAL and (notice := notice_in_hand.get()):
        order.tasks.start(_keep_informed(order, accepted, notice.say))
    if await has_model(order):
        to_hold = accepted.items if accepted.holder == order.agent.name else {}
        order.notebook.update(pursuit=pursuit.model_copy(update={"id": accepted.id, "items": to_hold}))
        if accepted.status in ("refused", "failed"):
            text = f"The planner cannot do it, so I will try step by step. {accepted.reason}"
            return Outcome(status="done", text=text, data=_progress(accepted).data | {"status": "running"})
    return _progress(accepted) if accepted.status in OPEN_GOAL else _ending(accepted)


@action
async def end_goal(order: Order) -> Outcome:
    """End the bot's own goal and its action."""
    pursuit = order.notebook.notes.pursuit
    if pursuit and goal_in_hand.get() == pursuit.id and (unmet := gap(pursuit, order.senses.inventory)):
        raise Refusal(unmet)
    await _drop_own_goal(order)
    order.arbiter.stop(f"Stopped by {order.caller.name}.")
    return Outcome(status="done", text="No goal of my own now.")


@action
async def stfu(order: Order) -> Outcome:
    """End the bot's own goal and conversations, and stay silent until spoken to."""
    order.session.muted = True
    order.session.partners.clear()
    await _drop_own_goal(order)
    return Outcome(status="done", text="Silent until spoken to.")


async def _with_chest(order: Order, goal: str) -> str:
    """ "This chest" is the one that whoever typed it looks at."""
    words = goal.strip().rstrip(".!")
    if order.is_typed and (said := SOME_CHEST.search(words)) and (at := await chest_in_sight(order, order.caller.name)):
        return f"{words[: said.start()]}in the chest at {at}"
    return goal


async def _keep_informed(order: Order, goal: Goal, say: Callable[[str], None]) -> None:
    """Nobody waits for a bot's own goal, so what matters to the owner is said unasked."""
    news = GoalNews(is_acknowledged=True)
    news.of(goal)  # the command's answer tells this much
    while goal.status in OPEN_GOAL:
        say(" ".join(news.of(goal)))
        await asyncio.sleep(OWN_POLL_SECONDS)
        try:
            goal = await order.bus.call(subjects.GET_GOAL, GoalRef(id=goal.id))
        except Fault as fault:
            if fault.code == "not_found":
                return
    if goal.tell_account():
        say(goal.tell())


async def _own_goal(order: Order) -> Outcome:
    notes = order.notebook.notes
    try:
        planned = await order.bus.call(subjects.GET_GOAL, GoalRef(id=notes.goal)) if notes.goal else None
    except Fault as fault:
        if fault.code != "not_found":  # a goal that ended long ago is forgotten
            raise
        planned = None
    if planned and (notes.pursuit is None or planned.status not in ("refused", "failed")):
        return _progress(planned)
    is_guest = order.caller.role == "guest"  # an operator's words may tell where the base is
    if pursuit := notes.pursuit:
        text = f"Goal: {pursuit.text}. It is running. {gap(pursuit, order.senses.inventory)}".strip()
        facts = pursuit.model_dump(include={"id", "items"}) | {"status": "running"}
        return Outcome(status="done", text="I am at a goal of my own." if is_guest else text, data=facts)
    if (last := order.session.last_goal) and not is_guest:
        return Outcome(status="done", text=f"No goal of my own. {last.text}", data=last.data | {"status": last.status})
    return Outcome(status="done", text="No goal of my own.")


class _Handover:
    """Like any action, a goal that is taken on ends the order before it. Reading free words can take a while."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._earlier, self._stops = order.arbiter.order, order.arbiter.stops

    @property
    def was_stopped(self) -> bool:
        return self._order.arbiter.stops != self._stops

    async def submit(self, new: NewGoal, *, usual_seconds: float, is_own: bool = False) -> Goal:
        order = self._order
        require_sources_from_a_person(order, new.text or "")
        speaker = order.caller.name if re.fullmatch(BOT_NAME_PATTERN, order.caller.name) else None
        is_bot = bool(order.session.roster.latest.named(order.caller.name))
        asked = AskedGoal(
            goal=new,
            speaker=speaker,
            is_speaker_playing=speaker in order.senses.players and not is_bot,
            is_typed=order.is_typed and not is_bot,
            listener=order.agent.name,
            is_own=is_own,
            usual_seconds=usual_seconds,
        )
        accepted = await order.bus.call(subjects.ADD_GOAL, asked)
        if self.was_stopped:
            return await order.bus.call(subjects.CANCEL_GOAL, GoalRef(id=accepted.id))
        if accepted.status in OPEN_GOAL:
            self.end_earlier_order()
        return accepted

    def end_earlier_order(self) -> None:
        why = Outcome(status="interrupted", text="Interrupted by a new goal.")
        self._order.arbiter.on_new_order(why.text)
        if self._earlier:
            self._earlier.revoke(why)


async def _drop_own_goal(order: Order) -> None:
    if current := order.notebook.notes.goal:
        await order.bus.call(subjects.CANCEL_GOAL, GoalRef(id=current))
    if pursuit := order.notebook.notes.pursuit:
        by_model = goal_in_hand.get() == pursuit.id
        reason = "My model ended the last one, which nothing has checked." if by_model else "The last one was ended."
        await end_pursuit(order, pursuit, Outcome(status="interrupted", text=reason))
    order.notebook.update(goal=None)


def _progress(goal: Goal) -> Outcome:
    figures = f": {goal.progress.describe()}" if goal.status in OPEN_GOAL else ""
    text = f"Goal: {goal.describe()}. It is {goal.status}{figures}."
    facts = goal.model_dump(include={"id", "items", "holder", "status"})
    if account := goal.tell_account():
        facts |= goal.model_dump(include=set(GoalAccount.model_fields))
    return Outcome(status="done", text=" ".join(filter(None, [text, goal.reason, account])), data=facts)


def _ending(goal: Goal) -> Outcome:
    return Outcome(status=cast(Ending, goal.status), text=goal.tell(), data=_progress(goal).data)
