"""What a bot took and left while its model worked on its own goal. The broker keeps the accounts of planned goals."""

from collections import Counter
from typing import Literal
from weakref import WeakKeyDictionary

from minehive_proto.basics import Items, Outcome, Position
from minehive_proto.hive.goal_accounts import GoalAccount, Lot
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.prompting.asking_the_model import goal_in_hand

_accounts: WeakKeyDictionary[RemoteBody, tuple[str, GoalAccount]] = WeakKeyDictionary()


def noted(body: RemoteBody, place: Literal["chest", "furnace"], outcome: Outcome) -> Outcome:
    """Of a command that used that kind of block. Returns the outcome."""
    goal, data = goal_in_hand.get(), outcome.data
    if goal and data.get(place):
        account = _account_of(body, goal)
        here = Lot(items={}, place=place, position=Position.model_validate(data[place]), bot=body.name)
        before = next((lot.items for lot in account.taken if lot.position == here.position), {})
        taken = _with(account.taken, here, Counter(before) + Counter(data.get("taken", {})))
        _accounts[body] = goal, GoalAccount(taken=taken, left=_with(account.left, here, data.get("left", {})))
    return outcome


def with_account(body: RemoteBody, goal: str, ending: Outcome) -> Outcome:
    account = _account_of(body, goal)
    if not (told := account.tell_account()):
        return ending
    return ending.model_copy(update={"text": f"{ending.text} {told}", "data": ending.data | account.model_dump()})


def _account_of(body: RemoteBody, goal: str) -> GoalAccount:
    kept_for, account = _accounts.get(body, ("", GoalAccount()))
    return account if kept_for == goal else GoalAccount()


def _with(lots: list[Lot], here: Lot, items: Items) -> list[Lot]:
    others = [lot for lot in lots if lot.position != here.position]
    return [*others, here.model_copy(update={"items": dict(items)})] if items else others
