"""What the swarm can plant and pick, and how long that takes to grow under vanilla's rules."""

from dataclasses import dataclass
from typing import Literal

from minehive_proto.world.surroundings import own_plants

# A block gets 3 random ticks in 4,096 game ticks.
RANDOM_TICK_SECONDS = 4096 / 3 / 20
# A row amid wet farmland grows on one random tick in 3, and on dry farmland on one in 7.
DRY_SLOWDOWN = 7 / 3

Ground = Literal["farmland", "soil", "shore", "sand", "clearing", "soul_sand"]


@dataclass(frozen=True)
class Plant:
    block: str
    """What is harvested."""
    item: str
    seed: str
    young: str
    """What the seed becomes when it is planted."""
    ground: Ground
    random_ticks: float
    """From planting to the first harvest, on average."""
    count: int = 1
    """The least that one harvest gives, beyond the seed that is planted again."""
    bone_meal: int = 0
    """What one harvest takes in place of waiting, or 0 if bone meal does not help."""
    grows_wild: bool = True

    @property
    def seconds(self) -> int:
        return round(self.random_ticks * RANDOM_TICK_SECONDS)

    @property
    def is_tree(self) -> bool:
        """It may leave no sapling behind, so each harvest takes a new one."""
        return self.ground == "clearing"

    # A survey reports these three as it reports blocks.
    @property
    def free_ground(self) -> str:
        return f"ground for {self.block}"

    @property
    def watered_ground(self) -> str:
        return f"watered ground for {self.block}"

    @property
    def own_plants(self) -> str:
        return own_plants(self.block)


PLANTS = (
    Plant("wheat", "wheat", "wheat_seeds", "wheat", "farmland", 21, bone_meal=3, grows_wild=False),
    Plant("carrots", "carrot", "carrot", "carrots", "farmland", 21, bone_meal=3, grows_wild=False),
    Plant("potatoes", "potato", "potato", "potatoes", "farmland", 21, bone_meal=3, grows_wild=False),
    Plant("beetroots", "beetroot", "beetroot_seeds", "beetroots", "farmland", 13.5, bone_meal=5, grows_wild=False),
    Plant("melon", "melon_slice", "melon_seeds", "melon_stem", "farmland", 24, count=3),
    Plant("pumpkin", "pumpkin", "pumpkin_seeds", "pumpkin_stem", "farmland", 24),
    Plant("sugar_cane", "sugar_cane", "sugar_cane", "sugar_cane", "shore", 16),
    Plant("cactus", "cactus", "cactus", "cactus", "sand", 16),
    Plant("bamboo", "bamboo", "bamboo", "bamboo_sapling", "soil", 3),
    Plant("sweet_berry_bush", "sweet_berries", "sweet_berries", "sweet_berry_bush", "soil", 10, bone_meal=2),
    Plant("nether_wart", "nether_wart", "nether_wart", "nether_wart", "soul_sand", 30),
    # A sapling takes 14 random ticks, and rests at night.
    *(
        Plant(f"{wood}_log", f"{wood}_log", f"{wood}_sapling", f"{wood}_sapling", "clearing", 24, count=4, bone_meal=6)
        for wood in ("oak", "birch", "spruce", "jungle", "acacia", "cherry")
    ),
)

PICKED = {
    "sweet_berry_bush": ("sweet_berries", 1),
    "cave_vines": ("glow_berries", 1),
    "cave_vines_plant": ("glow_berries", 1),
    "cocoa": ("cocoa_beans", 2),
}
"""Wild plants that bear again, each with the least that it gives. One cocoa bean goes back onto the trunk."""
