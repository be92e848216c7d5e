import math

from minehive_game.work.base import Query
from minehive_proto.agents.messages import Vitals
from minehive_proto.basics import Outcome


class Status(Query):
    action = "status"
    commands = ("stats",)

    def describe(self) -> str:
        return "tell its status"

    def answer(self, vitals: Vitals) -> Outcome:
        result = vitals.model_dump(include={"health", "food", "action"})
        if vitals.position:
            result["position"] = [math.floor(value) for _, value in vitals.position]
        text = f"Health {vitals.health or 0:g}, food {vitals.food or 0:g}, at {vitals.position}."
        return Outcome(status="done", text=f"{text} Doing: {vitals.action or 'nothing'}.", data={"result": result})
