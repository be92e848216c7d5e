"""All that a user's own commands and modes may import. These names stay compatible; see docs/plugins.md."""

from minehive_proto.basics import Outcome, Position
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.commands.catalogue import action, query
from minehive_runtime.modes.catalogue import mode
from minehive_runtime.modes.view import View
from minehive_runtime.order import BlockName, BlockOrItemName, ItemName, Order, Refusal, within

__all__ = [
    "BlockName",
    "BlockOrItemName",
    "ItemName",
    "Limbs",
    "Order",
    "Outcome",
    "Position",
    "Refusal",
    "View",
    "action",
    "mode",
    "query",
    "within",
]
