"""A Python function as a tool. With `minehive up` running: python examples/npc_list.py

The bots have it for as long as this runs. Try it in another terminal: minehive say Andy '!npc_list("villager")'
"""

from minehive import Provider, ToolCall, ToolError

npcs = Provider("npcs")


@npcs.tool(modifies=False)
async def npc_list(call: ToolCall, kind: str = "villager") -> str:
    """Lists the NPCs around the bot with their positions. Use it before moving or editing one.

    Args:
        kind: The kind of mob, such as villager.
    """
    seen = await call.command("!entities")
    if seen.status != "done":
        raise ToolError(seen.text)
    places = [f"{mob['x']:.1f}, {mob['y']:.1f}, {mob['z']:.1f}" for mob in seen.data["near"] if mob["name"] == kind]
    return "\n".join(f"{kind} at {place}" for place in places) or f"No {kind} is near {call.agent}."


npcs.run()
