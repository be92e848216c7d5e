"""The skills that fight. Like !attack, they spare animals that somebody keeps."""

from typing import Any

from minehive_proto.basics import Message, Outcome
from minehive_runtime.commands import survival
from minehive_runtime.commands.coding.catalogue import require, skill
from minehive_runtime.commands.coding.verdict import failed, needless
from minehive_runtime.commands.order import Distance, Order

RANGE = 24


class Entity(Message):
    id: int


class Creature(Entity):
    name: str
    player: str | None
    spared: str | None


async def creatures(order: Order, radius: float, **which: Any) -> list[Creature]:
    """Nearest first: the one with an `id`, those of a `type`, or else the monsters."""
    seen = await order.body.ask("creatures", radius=radius, **which)
    return [Creature.model_validate(creature) for creature in seen["creatures"]]


async def _attack(order: Order, candidates: list[Creature], kind: str, *, kill: bool) -> Outcome:
    if not candidates:
        return failed(f"There is no {kind} within {RANGE} blocks.")
    target = next((creature for creature in candidates if not creature.spared), None)
    if target is None:
        return failed(f"The {candidates[0].name} {candidates[0].spared}, so the bot leaves it alone.")
    if target.player:
        require(order, "attackPlayer")
        if kill:
            return await survival.attack_player(order, target.player)
    return await order.limbs.act("attack" if kill else "hit", id=target.id)


@skill("attack")
async def attack_nearest(order: Order, mob_type: survival.Name, kill: bool = True) -> Outcome:
    return await _attack(order, await creatures(order, RANGE, type=mob_type), mob_type, kill=kill)


@skill("attack")
async def attack_entity(order: Order, entity: Entity, kill: bool = True) -> Outcome:
    return await _attack(order, await creatures(order, RANGE, id=entity.id), "such creature", kill=kill)


@skill("attack")
async def defend_self(order: Order, range: Distance = 9) -> Outcome:
    outcome = needless(f"There is no monster within {range:g} blocks.")
    while outcome.status == "done":
        monsters = [monster for monster in await creatures(order, min(range, RANGE)) if not monster.spared]
        if not monsters:
            break
        outcome = await order.limbs.act("defend", id=monsters[0].id)
    return outcome
