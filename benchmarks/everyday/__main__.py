"""Lines of chat, played with no model and judged by the server: `python -m benchmarks.everyday [FILE]`.

Each row of the file is `INTENT | line`. See intents.py for the intents, and stage.py for who is there.
"""

import argparse
from pathlib import Path

from benchmarks.everyday.intents import play
from benchmarks.everyday.stage import stage
from benchmarks.swarm import TickRate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.everyday", description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=Path(__file__).with_name("lines.txt"))
    parser.add_argument("--only", type=int, nargs="+", metavar="NUMBER", help="play these rows")
    options = parser.parse_args()
    rows = [row.split("|", 1) for row in options.file.read_text(encoding="utf-8").splitlines() if "|" in row]
    rows = [(intent.strip(), line.strip()) for intent, line in rows if not intent.startswith("#")]
    orders, others = list[bool](), list[bool]()
    with stage() as scene:
        tick_rate = TickRate(scene.game.stack)
        for number in options.only or range(1, len(rows) + 1):
            intent, line = rows[number - 1]
            scene.reset()
            passed = play(scene, intent, line)
            (others if intent == "nothing" else orders).append(passed)
            answers = "" if passed else f" -> {' / '.join(scene.answers()) or 'silence'}"
            print(f"{number:3} {'pass' if passed else 'FAIL'} {intent} | {line}{answers}", flush=True)
        print(f"{sum(orders)} of {len(orders)} orders done", end=", ")
        print(f"{others.count(False)} of {len(others)} other lines acted on, {tick_rate}")


if __name__ == "__main__":
    main()
