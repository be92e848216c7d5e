"""Which skill of the body carries out each kind of step."""

from functools import partial

from minehive_proto.basics import Outcome
from minehive_proto.hive.goals import StepOrder
from minehive_proto.skills.building import PlaceBlock
from minehive_proto.skills.chests import Store, Take
from minehive_proto.skills.gathering import Collect, Harvest, Hunt, Sow, Tend
from minehive_proto.skills.giving import Deliver, Give
from minehive_proto.skills.handling import Jettison
from minehive_proto.skills.making import Craft, Load, Unload
from minehive_proto.skills.scouting import Explore, Inspect, Recount
from minehive_proto.skills.walking import Go
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.body_link.remote_body import RemoteBody


async def perform_step(order: StepOrder, body: RemoteBody, limbs: Limbs) -> Outcome:
    if not body.online:
        return body.absent()
    limbs.permit = order.permit
    act = partial(limbs.act, needed=order.keep)
    match work := order.step.work:
        case Explore():
            return await act("explore", **work.model_dump(include={"toward", "blocks", "animals", "known"}))
        case Go():
            return await act("go", position=work.position, within=work.within)
        case Inspect():
            return await act("inspect", at=work.at, worthSeconds=work.worth_seconds)
        case Recount():
            batch = work.smelting and {"item": work.smelting[0], "result": work.smelting[1]}
            return await act("recount", expected=work.expected, player=work.player, at=work.at, batch=batch)
        case Collect() if work.prospects and work.near:
            return await act("prospect", blocks=work.blocks, item=work.item, count=work.count, near=work.near)
        case Collect():
            return await act("collect", **work.model_dump(include={"blocks", "item", "count", "near", "enough"}))
        case Harvest():
            return await act("harvest", blocks=work.blocks, item=work.item, count=work.count, near=work.near)
        case Sow():
            return await act("sow", seed=work.seed, count=work.count, near=work.near)
        case Hunt():
            return await act("hunt", animal=work.animal, item=work.item, count=work.count, near=work.near)
        case Tend():
            return await act(
                "tend", animal=work.animal, tool=work.tool, item=work.item, count=work.count, near=work.near
            )
        case Craft():
            return await act(
                "craft", item=work.item, grid=work.grid, runs=work.runs, count=work.count, table=work.table
            )
        case PlaceBlock():
            return await act("place", item=work.item)
        case Load():
            ticks = body.game.fuels
            return await act(
                "load",
                furnace=work.furnace,
                item=work.item,
                result=work.result,
                count=work.count,
                fuel=work.fuel,
                burnTicks=ticks,
            )
        case Unload():
            inputs = [item for item, smelting in body.game.smelting.items() if smelting.result == work.item]
            return await act("unload", furnace=work.furnace, item=work.item, count=work.count, inputs=inputs)
        case Take():
            return await act("shiftAtChest", chest=work.chest, items=work.items, way="taken")
        case Store():
            return await act("shiftAtChest", chest=work.chest, items=work.items, way="stored")
        case Give() if body.name == work.player:
            return await act("receive", player=order.step.bot, items=work.items)
        case Give():
            return await act("give", player=work.player, items=work.items, near=order.partner_at)
        case Deliver():
            return await act("give", player=work.player, items=work.items, near=work.near)
        case Jettison():
            return await act("jettison", items=work.items)
        case _:
            return await act("lay", **work.model_dump(exclude_none=True))
