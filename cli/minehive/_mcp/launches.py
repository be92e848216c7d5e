"""One process for each MCP server, so that what one does to it cannot disturb another."""

import os

from minehive._console import tell
from minehive._mcp.servers import McpServer
from minehive._processes.environment import without_secrets
from minehive._processes.process import Launch, python_service
from minehive._processes.supervisor import Supervisor

SETTING = "MINEHIVE_MCP_SERVER"
TIER = 2  # stopped before the gateway
GRACE_SECONDS = 8  # the SDK gives a server 2 s after closing its input, and 2 s after SIGTERM


def start_provider(supervisor: Supervisor, server: McpServer, url: str, token: str) -> None:
    settings = {"MINEHIVE_URL": url, "MINEHIVE_TOKEN": token, SETTING: server.model_dump_json()}
    environment = without_secrets(os.environ) | settings
    launch = Launch(f"mcp-{server.name}", python_service("minehive._mcp"), environment, grace_seconds=GRACE_SECONDS)
    tell(f"Starting the MCP server {server.name}. Its log is {supervisor.start(launch, TIER).log}")
