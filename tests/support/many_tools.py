"""Made-up tools, as many as a large server might have."""

import itertools

_THINGS = (
    "warp kit home claim shop auction quest arena guild bank crate portal hologram region ticket "
    "mail pet rank vote jail plot banner lottery dungeon race"
)
_DEEDS = (
    "create delete rename list show lock unlock export import copy "
    "move share hide reset archive restore price count search audit"
)
NEEDED = {
    "name": "npc_reload",
    "description": "Reloads the NPCs of a zone",
    "parameters": {
        "type": "object",
        "properties": {"zone": {"type": "string", "description": "Zone id"}},
        "required": ["zone"],
    },
}
NEED = "The NPCs at spawn are stuck, please reload them"


def many_tools(count=500):
    """The last is NEEDED."""
    pairs = itertools.islice(itertools.product(_THINGS.split(), _DEEDS.split()), count - 1)
    return [*(_tool(thing, deed) for thing, deed in pairs), NEEDED]


def _tool(thing, deed):
    properties = {
        "name": {"type": "string", "description": f"The name of the {thing}"},
        "dry_run": {"type": "boolean", "description": "Only tell what would happen", "default": False},
    }
    return {
        "name": f"{thing}_{deed}",
        "description": f"Use it to {deed} a {thing} of this server. It answers with what has changed.",
        "parameters": {"type": "object", "properties": properties, "required": ["name"]},
    }
