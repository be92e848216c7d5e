from minehive_proto.basics import Outcome, Text
from minehive_runtime.commands.catalogue import query
from minehive_runtime.commands.tools import finding, listing
from minehive_runtime.order import Order

MOST_IN_DATA = 500


@query
async def tools(order: Order, search: Text = "") -> Outcome:
    """The tools from other programs that you may use, with their providers. A word narrows the list."""
    usable = await finding.usable_tools(order, order.caller.role)
    found = listing.matching(usable, search)
    none = "No tool matches that." if usable else "There are no tools that you may use."
    named = [tool.model_dump(include={"name", "provider"}) for tool in found[:MOST_IN_DATA]]
    return Outcome(status="done", text=listing.listing(found) or none, data={"count": len(found), "tools": named})
