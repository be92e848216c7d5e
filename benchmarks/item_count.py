"""Writes the count of `minehive items` into the manual, and shows which raw items block the most others."""

import re
from collections import Counter
from pathlib import Path

from minehive_game.data import load
from minehive_planner.availability import availability

VERSION = "1.21.4"
PAGES = ("README.md", "docs/planner.md", "docs/benchmarks.md")
SENTENCE = re.compile(r"(?<=a way to get )[\d,]+ of the [\d,]+(?= items)")


def main() -> None:
    entries = availability(load(VERSION))
    count = f"{sum(entry.way is not None for entry in entries.values()):,} of the {len(entries):,}"
    for page in (Path(__file__).parents[1] / name for name in PAGES):
        page.write_text(SENTENCE.sub(count, page.read_text(encoding="utf-8")), encoding="utf-8")
    blocked = Counter(raw for entry in entries.values() for raw in entry.lacking)
    for raw, items in blocked.most_common():
        if items > 1:
            print(f"{items:4} {raw}: {entries[raw].reason}")
    print(f"{count} items have a way.")


if __name__ == "__main__":
    main()
