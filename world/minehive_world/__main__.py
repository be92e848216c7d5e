"""Start the practice world: read the flags, then hand them and the game data to Node."""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from minehive_game.data import load
from minehive_game.words.columns import parse_column
from minehive_service.secret_files import adopt_secret_files

MINECRAFT_VERSION = "1.21.4"
DEFAULT_RCON_PORT = 25575
LONGEST_LAG_MS = 10_000


def port_number(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 0 (any free port) to 65535")
    return int(text)


def radius(text: str) -> int:
    if not text.strip().isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a radius: give a number of blocks, or 0 for no protection")
    return int(text)


def lag(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > LONGEST_LAG_MS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a lag: give milliseconds, from 0 to {LONGEST_LAG_MS}")
    return int(text)


def column(text: str) -> tuple[int, int]:
    try:
        return parse_column(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def full_path(text: str) -> Path:
    return Path(text).expanduser().resolve()


def web_address(text: str) -> str:
    if not text.startswith(("http://", "https://")):
        raise argparse.ArgumentTypeError(f"{text!r} is not a pack's URL: give an address that starts with http(s)://")
    return text


def read_settings() -> dict[str, object]:
    parser = argparse.ArgumentParser(prog="python -m minehive_world", description="Run the practice world.")
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=port_number, default=25565, help="game port (default: %(default)s)")
    parser.add_argument("--rcon-port", type=port_number, help=f"console port (default: {DEFAULT_RCON_PORT})")
    parser.add_argument("--seed", type=int, help="terrain seed (default: random)")
    parser.add_argument("--flat", action="store_true", help="a flat world, with feet at y=-60")
    parser.add_argument(
        "--from", dest="save", type=full_path, metavar="DIR", help="a vanilla save to take the land from"
    )
    parser.add_argument("--spawn", type=column, metavar="X,Z", help="where to start in that save (default: its spawn)")
    parser.add_argument("--folder", type=full_path, help="where to save the world (default: nothing is saved)")
    parser.add_argument(
        "--spawn-protection",
        type=radius,
        default=0,
        metavar="N",
        help="once there is an operator, keep others from changing blocks this near the spawn (default: 0, off)",
    )
    parser.add_argument("--anti-xray", action="store_true", help="send ores as rock until they are exposed")
    parser.add_argument("--lag", type=lag, metavar="MS", help="add this round trip to every player's connection")
    parser.add_argument("--resource-pack", type=web_address, metavar="URL", help="a pack that players must accept")
    flags = parser.parse_args()
    if flags.spawn and not flags.save:
        parser.error("--spawn names a place in a save: add --from DIR")
    if flags.save and flags.flat:
        parser.error("give either --from or --flat")
    if flags.save and flags.folder and flags.folder.is_relative_to(flags.save):
        parser.error("the save is never written to: give a --folder outside it")
    try:
        lag_ms = lag(os.environ.get("MINEHIVE_LAG_MS", "").strip() or "0") if flags.lag is None else flags.lag
    except argparse.ArgumentTypeError as error:
        parser.error(f"MINEHIVE_LAG_MS: {error}")
    try:
        hides_ores = TypeAdapter(bool).validate_python(os.environ.get("MINEHIVE_ANTI_XRAY", "").strip() or False)
    except ValidationError:
        parser.error("MINEHIVE_ANTI_XRAY must be true or false")

    password = os.environ.get("MINEHIVE_RCON_PASSWORD")
    if flags.rcon_port is not None and not password:
        parser.error("--rcon-port needs a password: set MINEHIVE_RCON_PASSWORD")
    rcon_port = DEFAULT_RCON_PORT if flags.rcon_port is None else flags.rcon_port
    return {
        "host": flags.host,
        "port": flags.port,
        "rcon": {"port": rcon_port, "password": password} if password else None,
        # As text, since JavaScript's numbers would round a 64-bit seed.
        "seed": None if flags.seed is None else str(flags.seed),
        "flat": flags.flat,
        "folder": flags.folder and str(flags.folder),
        "origin": flags.save and {"folder": str(flags.save), "spawn": flags.spawn},
        "spawnProtection": flags.spawn_protection,
        "antiXray": flags.anti_xray or hides_ores,
        "lagMs": lag_ms,
        "resourcePack": flags.resource_pack,
        "starterPid": os.getpid(),
    }


def main() -> None:
    adopt_secret_files()
    settings = read_settings()
    wanted_node = os.environ.get("NODE_BIN") or "node"
    node = shutil.which(wanted_node)
    if node is None:
        sys.exit(f"Cannot find Node ({wanted_node}). Install Node 22.13 or newer, or set NODE_BIN to it.")
    command = [node, str(Path(__file__).with_name("main.js"))]

    # Node reads this nameless file as its stdin, which leaves the terminal's alone and nothing to clean up.
    with tempfile.TemporaryFile() as handover:
        handover.write(json.dumps({"settings": settings, "rules": load(MINECRAFT_VERSION).export()}).encode())
        handover.seek(0)
        if sys.platform == "win32":
            # Windows cannot replace a process, so Node watches starterPid and ends with it. It hears a stop itself,
            # and this process must outlast its saving.
            for stop in (signal.SIGINT, signal.SIGBREAK):
                signal.signal(stop, lambda *_: None)
            sys.exit(subprocess.call(command, stdin=handover))
        os.dup2(handover.fileno(), 0)
        os.execv(node, command)


if __name__ == "__main__":
    main()
