"""A bot's death is an event, whatever it was doing."""

from minehive_proto.events import Event
from minehive_runtime.body_link.frames import Death


def death_event(bot: str, death: Death, action: str | None) -> Event:
    facts = {"position": death.position.model_dump(), "dimension": death.position.dimension, "action": action}
    return Event(type="agent.died", data={"agent": bot, "cause": death.cause or f"{bot} died", **facts})
