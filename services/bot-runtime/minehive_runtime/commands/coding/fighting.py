"""The skills that fight. Like !attack, they spare animals that somebody keeps."""

from minehive_proto.basics import Message, Outcome
from minehive_proto.skills.fighting import Attack, Defend, Hit
from minehive_proto.skills.looking import Creature, Creatures
from minehive_runtime.commands import survival
from minehive_runtime.commands.coding.catalogue import require, skill
from minehive_runtime.commands.coding.verdict import failed, needless
from minehive_runtime.order import Distance, Order

RANGE = 24


class Entity(Message):
    id: int


async def creatures(order: Order, radius: float, *, id: int | None = None, type: str | None = None) -> list[Creature]:
    return (await order.body.ask(Creatures(radius=radius, id=id, type=type))).creatures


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
    return await order.limbs.perform(Attack(id=target.id) if kill else Hit(id=target.id))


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
        outcome = await order.limbs.perform(Defend(id=monsters[0].id))
    return outcome
