"""Print one version's corrected game data as JSON."""

import json
import sys

from minehive_game.data import load
from minehive_game.npm_files import MissingGameData
from minehive_game.versions import UnsupportedVersion

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name one Minecraft version, such as: python -m minehive_game 1.21.4")
    try:
        print(json.dumps(load(sys.argv[1]).export()))
    except (UnsupportedVersion, MissingGameData) as problem:
        sys.exit(str(problem))
