"""The process that the launcher starts for each MCP server of the settings."""

import asyncio
import logging
import os
import signal
from contextlib import suppress

from minehive._mcp.launches import SETTING
from minehive._mcp.providing import provide
from minehive._mcp.servers import McpServer

if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("minehive").setLevel(logging.INFO)
    # As Ctrl-C, which lets the SDK end the server's processes.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(provide(McpServer.model_validate_json(os.environ[SETTING])))
