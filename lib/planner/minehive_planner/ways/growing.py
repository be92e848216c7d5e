"""Planting the swarm's own fields and groves, and reaping them. What is planted already needs only the reaping."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import final

from minehive_game.corrections import matching
from minehive_game.data import GameData
from minehive_game.plants import DRY_SLOWDOWN, PLANTS, Plant
from minehive_planner.patience import Patience
from minehive_planner.way import Growth, Origin, Portion, Way, simplest_first
from minehive_proto.skills.farming import Reap, Sow, Watering

# As many as one bucket of water serves.
MOST_PLANTS = 36
# The slower plants of a new field have to be waited for too.
SLACK = 1.1
BONE_MEAL_SECONDS = 0.4
WATER = "water_bucket"


@final
@dataclass(frozen=True, eq=False, kw_only=True)
class Growing(Way):
    skill = Reap
    is_cultivated = True
    is_reliable = False
    wear = 2  # the hoe also tills the ground between the rows
    origin: Origin
    growth: Growth
    plant: Plant
    water: Watering = "any"

    @staticmethod
    def offers(game: GameData) -> Iterator[Way]:
        for plant in PLANTS:
            for way in _variants(plant, game):
                yield way
                if plant.bone_meal and way.water == "any":
                    yield replace(
                        way,
                        needs=way.needs | {("bone_meal",): plant.bone_meal},
                        growth=way.growth._replace(slowness=0, most_plants=1),
                        patience=Patience.FARMS if plant.grows_wild else Patience.NONE,
                    )

    @property
    def _bone_meal(self) -> int:
        return self.needs.get(("bone_meal",), 0)

    def seconds(self, tool: str | None) -> float:
        return (3.0 if self.plant.is_tree else 1.2) * self.count + BONE_MEAL_SECONDS * self._bone_meal

    def steps(self, portion: Portion) -> Iterator[Sow | Reap]:
        plant, near = self.plant, portion.near
        if seeds := portion.items.get(plant.seed):
            water = "near" if self.water == "poured" and WATER not in portion.items else self.water
            yield Sow(seed=plant.seed, count=seeds, near=near, water=water, fills_gaps=False, ground=self.origin.name)
        meal, wait = self._bone_meal * portion.runs, round(portion.wait_seconds)
        yield Reap(item=self.result, count=portion.total, block=plant.block, field=near, bone_meal=meal, seconds=wait)


def _variants(plant: Plant, game: GameData) -> Iterator[Growing]:
    """A player would sooner go and find what grows wild, or water for a field."""
    planted = Growing(
        game=game,
        result=plant.item,
        count=plant.count,
        origin=Origin(plant.own_plants),
        growth=Growth(),
        plant=plant,
        patience=Patience.FARMS if plant.grows_wild else Patience.CROPS,
    )
    yield planted
    growth = Growth(seed=plant.seed, most_plants=MOST_PLANTS, slowness=SLACK)
    sown = replace(planted, origin=Origin(plant.free_ground), units=0, growth=growth)
    if plant.is_tree:
        yield replace(sown, needs={(plant.seed,): 1}, growth=growth._replace(seed=""))
    elif plant.ground != "farmland":
        yield sown
    else:
        tilled = replace(sown, tools=simplest_first(matching(".*_hoe", game.items)))
        yield replace(tilled, origin=Origin(plant.watered_ground), water="near")
        yield replace(tilled, growth=growth._replace(once=(WATER,)), water="poured")
        yield replace(tilled, growth=growth._replace(slowness=SLACK * DRY_SLOWDOWN), patience=Patience.FARMS)
