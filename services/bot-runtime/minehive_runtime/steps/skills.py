"""Which skill of the body carries out each kind of step."""

from functools import partial

from minehive_proto.basics import Outcome
from minehive_proto.hive import works
from minehive_proto.hive.goals import StepOrder
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.body_link.remote_body import RemoteBody


async def perform_step(order: StepOrder, body: RemoteBody, limbs: Limbs) -> Outcome:
    if not body.online:
        return body.absent()
    limbs.permit = order.permit
    act = partial(limbs.act, needed=order.keep)
    match work := order.step.work:
        case works.Explore():
            return await act("explore", **work.model_dump(include={"toward", "blocks", "animals", "known"}))
        case works.Walk():
            return await act("go", position=work.to, within=3)
        case works.Inspect():
            return await act("inspect", at=work.at, worthSeconds=work.worth_seconds)
        case works.Recount():
            batch = work.smelting and {"item": work.smelting[0], "result": work.smelting[1]}
            return await act("recount", expected=work.expected, player=work.player, at=work.at, batch=batch)
        case works.Gather() if work.prospects and work.near:
            return await act("prospect", blocks=work.blocks, item=work.item, count=work.count, near=work.near)
        case works.Gather():
            return await act("collect", **work.model_dump(include={"blocks", "item", "count", "near", "enough"}))
        case works.Harvest():
            return await act("harvest", blocks=[work.crop], item=work.item, count=work.count, near=work.near)
        case works.Sow():
            return await act("sow", seed=work.seed, count=work.count, near=work.near)
        case works.Hunt():
            return await act("hunt", animal=work.animal, item=work.item, count=work.count, near=work.near)
        case works.Tend():
            return await act(
                "tend", animal=work.animal, tool=work.tool, item=work.item, count=work.count, near=work.near
            )
        case works.Craft():
            return await act(
                "craft", item=work.item, grid=work.grid, runs=work.runs, count=work.count, table=work.table
            )
        case works.Place():
            return await act("place", item=work.item)
        case works.Load():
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
        case works.Unload():
            inputs = [item for item, smelting in body.game.smelting.items() if smelting.result == work.item]
            return await act("unload", furnace=work.furnace, item=work.item, count=work.count, inputs=inputs)
        case works.Take():
            return await act("shiftAtChest", chest=work.chest, items=work.items, way="taken")
        case works.Store():
            return await act("shiftAtChest", chest=work.chest, items=work.items, way="stored")
        case works.Give() if body.name == work.to:
            return await act("receive", player=order.step.bot, items=work.items)
        case works.Give():
            return await act("give", player=work.to, items=work.items, near=order.partner_at)
        case works.Deliver():
            return await act("give", player=work.to, items=work.items, near=work.near)
        case works.Discard():
            return await act("jettison", items=work.items)
        case works.Lay():
            return await act("lay", **work.model_dump(exclude={"kind"}, exclude_none=True))
