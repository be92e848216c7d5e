"""A server command as a tool. With `minehive up` running: python examples/npc_reload.py

On a server with an NPC plugin, the command would be `npcs reload {zone}`. This one works on any server: its NPCs are
villagers, their zone is a tag, and reloading restores their health. Try it:

    minehive tools call server_command 'command=summon villager 0 100 0 {Tags:["market"]}'
    minehive tools call npc_reload zone=market
"""

import asyncio

from minehive import Swarm


async def main() -> None:
    async with Swarm() as swarm:
        tool = await swarm.add_command_tool(
            "npc_reload",
            "Reloads the NPCs of a zone",
            "effect give @e[type=villager,tag={zone}] instant_health 1 4",
            {"zone": "Zone id"},
        )
        print(f"{tool.name} is stored. It runs on the console, so it needs the role {tool.role}.")


asyncio.run(main())
