"""Put operations in one order in which any sensible plan can run them."""

from collections.abc import Iterable

from minehive_planner.sources import Operation

# Block to ingot to nugget, or pickaxe to stone to pickaxe, needs each recipe of a cycle twice.
CYCLE_PASSES = 2
# Copying a smithing template doubles it, and six doublings make a stack.
DOUBLING_PASSES = 6


def possible(operations: Iterable[Operation], at_hand: Iterable[str]) -> tuple[list[Operation], set[str]]:
    """The operations that can ever start, in the order they first can, and the items they lead to. Ignores counts."""
    reached = set(at_hand)
    waiting = list(operations)
    started: list[Operation] = []
    while ready := [op for op in waiting if not any(reached.isdisjoint(choices) for choices in op.inputs)]:
        started += ready
        reached.update(item for operation in ready for item in operation.makes)
        begun = set(ready)
        waiting = [operation for operation in waiting if operation not in begun]
    return started, reached


def in_sequence(operations: list[Operation]) -> list[Operation]:
    """Makers come before takers. Operations that feed each other in a cycle are listed several times over."""
    makers: dict[str, list[Operation]] = {}
    for operation in operations:
        for item in operation.makes:
            makers.setdefault(item, []).append(operation)
    feeders = {
        operation: {maker for choices in operation.inputs for item in choices for maker in makers.get(item, ())}
        for operation in operations
    }
    groups: dict[frozenset[Operation], list[Operation]] = {}
    for operation in operations:
        groups.setdefault(_upstream(operation, feeders), []).append(operation)
    sequence = []
    for upstream in sorted(groups, key=len):
        group = groups[upstream]
        doubles = any(operation in feeders[operation] for operation in group)
        sequence += group * (DOUBLING_PASSES if doubles else CYCLE_PASSES if len(group) > 1 else 1)
    return sequence


def _upstream(operation: Operation, feeders: dict[Operation, set[Operation]]) -> frozenset[Operation]:
    """Itself and all that feeds it; exactly the members of one cycle share this set."""
    found = {operation}
    edge = {operation}
    while edge := set().union(*(feeders[each] for each in edge)) - found:
        found |= edge
    return frozenset(found)
