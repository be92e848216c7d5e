"""Put ways in one order in which any sensible plan can run them."""

from minehive_planner.way import Way

# Block to ingot to nugget, or pickaxe to stone to pickaxe, needs each recipe of a cycle twice.
CYCLE_PASSES = 2
# Copying a smithing template doubles it, and six doublings make a stack.
DOUBLING_PASSES = 6


def in_sequence(ways: list[Way]) -> list[Way]:
    """Makers come before takers. Ways that feed each other in a cycle are listed several times over."""
    makers: dict[str, list[Way]] = {}
    for way in ways:
        for item in way.makes:
            makers.setdefault(item, []).append(way)
    feeders = {
        way: {maker for choices in way.inputs for item in choices for maker in makers.get(item, ())} for way in ways
    }
    groups: dict[frozenset[Way], list[Way]] = {}
    for way in ways:
        groups.setdefault(_upstream(way, feeders), []).append(way)
    sequence = []
    for upstream in sorted(groups, key=len):
        group = groups[upstream]
        doubles = any(way in feeders[way] for way in group)
        sequence += group * (DOUBLING_PASSES if doubles else CYCLE_PASSES if len(group) > 1 else 1)
    return sequence


def _upstream(way: Way, feeders: dict[Way, set[Way]]) -> frozenset[Way]:
    """Itself and all that feeds it; exactly the members of one cycle share this set."""
    found = {way}
    edge = {way}
    while edge := set().union(*(feeders[each] for each in edge)) - found:
        found |= edge
    return frozenset(found)
