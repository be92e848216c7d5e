"""The process that the launcher starts for each MCP server of the settings."""

import asyncio
import logging
import os
import signal
from contextlib import suppress

from minehive._mcp.launches import SETTING
from minehive._mcp.providing import provide
from minehive._mcp.servers import McpServer
from minehive_service.signals import stop_signals

if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("minehive").setLevel(logging.INFO)
    # As Ctrl-C, which lets the SDK end the server's processes.
    for number in stop_signals():
        signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(provide(McpServer.model_validate_json(os.environ[SETTING])))
