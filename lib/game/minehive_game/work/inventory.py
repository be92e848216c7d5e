from minehive_game.work.base import Hands, Work
from minehive_proto.basics import Outcome, describe_items


class Inventory(Work):
    action = "inventory"
    commands = ("inventory",)
    is_query = True

    def describe(self) -> str:
        return "tell its inventory"

    async def perform(self, hands: Hands) -> Outcome:
        carried = hands.vitals().inventory
        return Outcome(status="done", text=f"Carries {describe_items(carried)}.", data={"result": carried})
