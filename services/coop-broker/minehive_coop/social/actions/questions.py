"""What a bot can tell at once, with no job."""

import math

from minehive_coop.social.actions.action import Action
from minehive_proto.agents.messages import Vitals
from minehive_proto.basics import Outcome, describe_items


class QuestionAction(Action):
    def describe(self) -> str:
        return f"tell its {self.name}"

    def answer(self, vitals: Vitals) -> Outcome:
        """The data's `result` goes into the RES."""
        raise NotImplementedError


class InventoryQuestion(QuestionAction):
    name = "inventory"
    commands = ("inventory",)

    def answer(self, vitals: Vitals) -> Outcome:
        carried = vitals.inventory
        return Outcome(status="done", text=f"Carries {describe_items(carried)}.", data={"result": carried})


class StatusQuestion(QuestionAction):
    name = "status"
    commands = ("stats",)

    def answer(self, vitals: Vitals) -> Outcome:
        result = vitals.model_dump(include={"health", "food", "action"})
        if vitals.position:
            result["position"] = [math.floor(value) for _, value in vitals.position.bare]
            result |= vitals.position.model_dump(include={"dimension"})
        text = f"Health {vitals.health or 0:g}, food {vitals.food or 0:g}, at {vitals.position}."
        return Outcome(status="done", text=f"{text} Doing: {vitals.action or 'nothing'}.", data={"result": result})
