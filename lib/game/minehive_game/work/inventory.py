from minehive_game.work.base import Query
from minehive_proto.agents.messages import Vitals
from minehive_proto.basics import Outcome, describe_items


class Inventory(Query):
    action = "inventory"
    commands = ("inventory",)

    def describe(self) -> str:
        return "tell its inventory"

    def answer(self, vitals: Vitals) -> Outcome:
        carried = vitals.inventory
        return Outcome(status="done", text=f"Carries {describe_items(carried)}.", data={"result": carried})
