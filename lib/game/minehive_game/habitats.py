"""In which dimension a block is worth looking for."""

import re

_NETHER = re.compile(
    r"nether\w+|soul_(sand|soil)|basalt|blackstone|glowstone|ancient_debris|shroomlight|spawner"
    r"|(warped|crimson)_(stem|fungus|roots)|warped_wart_block"
)
_END = re.compile(r"end_stone|chorus_plant")
_ALSO_IN_THE_NETHER = re.compile(r"gravel|magma_block|(red|brown)_mushroom")
_IN_CAVES = re.compile(
    r"amethyst_cluster|clay|gravel|moss_block|rooted_dirt|pointed_dripstone|cave_vines\w*|cobweb|(red|brown)_mushroom"
)


def may_lie_deep(source: str) -> bool:
    """Of what takes no pickaxe itself."""
    return bool(_IN_CAVES.fullmatch(source))


def occurs_in(source: str, dimension: str) -> bool:
    """`source` is a natural block, a crop or an animal. A server's own dimensions count as overworlds."""
    if dimension == "the_nether":
        return bool(_NETHER.fullmatch(source) or _ALSO_IN_THE_NETHER.fullmatch(source))
    if dimension == "the_end":
        return bool(_END.fullmatch(source))
    return not (_NETHER.fullmatch(source) or _END.fullmatch(source))


def is_within_reach(source: str, dimension: str) -> bool:
    """Bots go from the overworld to the Nether and back, and make no other trips."""
    return occurs_in(source, dimension) or (dimension == "overworld" and occurs_in(source, "the_nether"))
