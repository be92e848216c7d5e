"""Buying from villagers, by the offers that bots have seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import final

from minehive_game.data import GameData
from minehive_game.villagers import is_fair_payment
from minehive_planner.way import Origin, Portion, Way
from minehive_proto.skills.trading import Trade
from minehive_proto.world.surroundings import Merchant, Offer, Surroundings


@final
@dataclass(frozen=True, eq=False, kw_only=True)
class Trading(Way):
    skill = Trade
    merchant: Merchant
    offer: Offer

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        return iter(())

    @staticmethod
    def sighted(game: GameData, known: Surroundings) -> Iterator[Way]:
        for merchant in known.merchants:
            for offer in merchant.offers or ():
                if offer.left and offer.item in game.items and all(map(is_fair_payment, offer.costs)):
                    yield Trading(
                        game=game,
                        result=offer.item,
                        count=offer.count,
                        needs={(item,): count for item, count in offer.costs.items()},
                        origin=Origin(merchant.name_of(offer)),
                        merchant=merchant,
                        offer=offer,
                    )

    def seconds(self, tool: str | None) -> float:
        return 0.5

    def steps(self, portion: Portion) -> Iterator[Trade]:
        uuid, offer = self.merchant.uuid, self.offer
        yield Trade(villager=uuid, near=portion.near, index=offer.index, count=portion.runs, expected=offer)
