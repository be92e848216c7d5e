import math

from minehive_game.work.base import Hands, Work
from minehive_proto.basics import Outcome


class Status(Work):
    action = "status"
    commands = ("stats",)
    is_query = True

    def describe(self) -> str:
        return "tell its status"

    async def perform(self, hands: Hands) -> Outcome:
        vitals = hands.vitals()
        result = vitals.model_dump(include={"health", "food", "action"})
        if vitals.position:
            result["position"] = [math.floor(value) for _, value in vitals.position]
        text = f"Health {vitals.health or 0:g}, food {vitals.food or 0:g}, at {vitals.position}."
        return Outcome(status="done", text=f"{text} Doing: {vitals.action or 'nothing'}.", data={"result": result})
