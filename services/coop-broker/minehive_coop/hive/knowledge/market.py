"""Which villagers are worth asking for what a goal lacks, and what their offers mean for it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product

from minehive_coop.hive.knowledge.entries import across
from minehive_coop.hive.knowledge.inspecting import OPENING_SECONDS, SECONDS_PER_BLOCK
from minehive_game.data import GameData
from minehive_game.families import members
from minehive_game.villagers import is_fair_payment, may_sell
from minehive_planner.catalogue import named_by
from minehive_planner.problem import Worker
from minehive_proto.basics import describe_items
from minehive_proto.hive.steps import Step
from minehive_proto.skills.trading import Browse
from minehive_proto.world.surroundings import Merchant, Offer

MOST_VISITS = 24


def wares_for(goal: Iterable[str], lacking: Collection[str], merchants: Sequence[Merchant], game: GameData) -> set[str]:
    """Of what these villagers may sell: what is lacking, and what the goal would make from that."""
    if not merchants:
        return set()
    asked = [item for name in goal for item in members(name, game.items)]
    offered = {offer.item for each in merchants for offer in each.offers or ()}
    ranks = {(each.profession, each.level) for each in merchants}
    return {
        item
        for item in {*lacking, *asked, *named_by(asked, game)}
        if item in offered or any(may_sell(*rank, item) for rank in ranks)
        if item in lacking or not named_by([item], game).isdisjoint(lacking)
    }


def offers_of(wares: Collection[str], merchants: Iterable[Merchant]) -> list[tuple[Merchant, Offer]]:
    return [(merchant, offer) for merchant in merchants for offer in merchant.offers or () if offer.item in wares]


def payments(wares: Collection[str], merchants: Sequence[Merchant]) -> set[str]:
    """What the bots may have to gather in order to buy them."""
    offers = offers_of(wares, merchants)
    earnings = offers_of(["emerald"], merchants) if offers else []
    return {item for _, offer in offers + earnings for item in offer.costs if is_fair_payment(item)} - {"emerald"}


def visits(
    wares: Collection[str], merchants: Sequence[Merchant], workers: Sequence[Worker], tried: Sequence[Step]
) -> list[Step]:
    """One for each bot, to the nearest. Nobody is asked twice, unless it has risen in rank by a trade since."""
    asked = [step.work.villager for step in tried if isinstance(step.work, Browse)]
    left = [each for each in _worth_asking(wares, merchants) if asked.count(each.uuid) < each.level]
    free = [worker for worker in workers if Browse.kind not in worker.barred]
    steps: list[Step] = []
    while left and free and len(asked) + len(steps) < MOST_VISITS:
        worker, merchant = min(product(free, left), key=lambda pair: across(pair[0].position, pair[1].position))
        seconds = across(worker.position, merchant.position) * SECONDS_PER_BLOCK + OPENING_SECONDS
        work = Browse(villager=merchant.uuid, near=merchant.position)
        steps.append(Step(number=len(steps) + 1, bot=worker.name, work=work, after=[], estimate_seconds=seconds))
        free.remove(worker)
        left.remove(merchant)
    return steps


def told(wares: Collection[str], merchants: Sequence[Merchant]) -> str:
    """For a goal that cannot be met although a villager sells what it lacks."""
    for merchant, offer in offers_of(set(wares) - {"emerald"}, merchants):
        price = f"{offer.count} {offer.item} for {describe_items(offer.costs)}"
        why = f"and has {offer.left} such offers left" if offer.left else "but has sold out"
        return f"The {merchant.profession} at {merchant.position} sells {price}, {why}."
    return ""


def _worth_asking(wares: Collection[str], merchants: Sequence[Merchant]) -> list[Merchant]:
    """Once a ware is found and still cannot be had, any villager may be the one to earn the emeralds from."""
    sought = [*wares, "emerald"] if any(offer.left for _, offer in offers_of(wares, merchants)) else wares
    unseen = (each for each in merchants if each.offers is None)
    return [each for each in unseen if any(may_sell(each.profession, each.level, item) for item in sought)]
