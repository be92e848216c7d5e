"""The Python client: all that `from minehive import ...` offers."""

from minehive._client.calls import ToolCall
from minehive._client.errors import Conflict, InvalidRequest, NotFound, SwarmError, Unauthorized, Unavailable
from minehive._client.events import Event
from minehive._client.provider import Provider
from minehive._client.replies import ToolError, ToolReply
from minehive._client.swarm import Swarm
from minehive._remote.answers import Goal
from minehive_proto.agents.listings import Agent
from minehive_proto.agents.messages import Answer
from minehive_proto.basics import Outcome, Place, Position
from minehive_proto.hive.goals import GoalSummary
from minehive_proto.tools.calls import Tool

__all__ = [
    "Agent",
    "Answer",
    "Conflict",
    "Event",
    "Goal",
    "GoalSummary",
    "InvalidRequest",
    "NotFound",
    "Outcome",
    "Place",
    "Position",
    "Provider",
    "Swarm",
    "SwarmError",
    "Tool",
    "ToolCall",
    "ToolError",
    "ToolReply",
    "Unauthorized",
    "Unavailable",
]
