"""Which meat each bot gets for its kit. Wild herds are small, so a team seldom finds enough of one kind."""

from collections.abc import Collection, Mapping, Sequence

from minehive_proto.basics import Position
from minehive_proto.world.surroundings import Herd

MEAT = {"cow": "beef", "pig": "porkchop", "sheep": "mutton", "chicken": "chicken"}
SICKENS_RAW = "chicken"
# Nobody asked for the kit, so a kind is not wiped out for it.
PAIR = 2


def rations(
    bots: Mapping[str, Position], herds: Sequence[Herd], count: int, allowed: Collection[str], *, is_cooked: bool
) -> dict[str, str]:
    """For each bot that can be fed, the meat whose `count` animals are nearest. An animal is sure to give only one."""
    places: dict[str, list[Position]] = {}
    for herd in herds:
        if (meat := MEAT.get(herd.animal)) and not herd.is_kept and (is_cooked or meat != SICKENS_RAW):
            item = f"cooked_{meat}" if is_cooked else meat
            places.setdefault(item, []).extend([herd.position] * (herd.count - herd.spared))
    chosen = {}
    for bot, start in bots.items():
        for animals in places.values():
            animals.sort(key=start.distance_to)
        plentiful = [item for item, animals in places.items() if item in allowed and len(animals) >= count + PAIR]
        if plentiful:
            chosen[bot] = min(plentiful, key=lambda item: start.distance_to(places[item][count - 1]))
            del places[chosen[bot]][:count]
    return chosen
