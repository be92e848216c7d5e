"""What the learned codebook saves on traffic that it has not seen: `python -m benchmarks.shorthand`.

Level-4 bots chop and dig, ask each other for things and trade, in seeded rounds. Each line is sent with the codebook as
it stood then, so none was learned from before it was counted. The control is the same line in its full chat form.
"""

import argparse
import random
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.swarm import TickRate
from tests.support.game import Game
from tests.support.stack import Stack

PROFILE = {"coop_level": 4}
GOODS = ("iron_ingot", "bread", "coal", "stick", "torch", "wheat")
WOODS = ("oak", "birch", "spruce")
LEVELS = {
    "1 (claims)": ("CLAIM", "INTENT", "RELEASE", "TAKEN"),
    "2 (requests)": ("REQ", "RES", "JOB"),
    "3 (deals)": ("OFFER", "COUNTER", "ACCEPT", "REJECT", "DUE", "SETTLED"),
}

Line = dict[str, str]


def play_round(game: Game, bots: Sequence[str], chance: random.Random) -> None:
    game.rcon(f"fill {game.at(-2, 0, 4)} {game.at(26, 5, 20)} minecraft:air")
    for number, bot in enumerate(bots):
        game.rcon(f"clear {bot}")
        game.put(bot, 4 * number, 0, 0)
        game.give(bot, **{item: chance.randint(8, 24) for item in chance.sample(GOODS, 4)})
    woods = [chance.choice(WOODS) for _ in bots]
    for number, wood in enumerate(woods):
        game.plant_tree(4 * number, chance.randint(6, 14), wood)

    def work_together(asker: str, other: str, chance: random.Random) -> None:
        mine, theirs = (sorted(game.agent(bot)["inventory"].keys() & set(GOODS)) for bot in (asker, other))
        game.command(asker, f'!request("{other}", "{chance.choice(["status", "inventory"])}")')
        game.command(asker, f'!request("{other}", "give", "{chance.randint(1, 6)} {chance.choice(theirs)}")')
        give, want = (f"{chance.randint(1, 6)} {chance.choice(goods)}" for goods in (mine, theirs))
        game.command(asker, f'!offer("{other}", "{give}", "{want}")')

    with ThreadPoolExecutor(len(bots)) as pool:
        list(pool.map(lambda bot, wood: game.command(bot, f'!collectBlocks("{wood}_log", 3)'), bots, woods))
        paired = chance.sample(bots, len(bots))
        list(pool.map(work_together, paired[::2], paired[1::2], [random.Random(chance.random()) for _ in paired]))


def characters(lines: Sequence[Line], text: str) -> int:
    return sum(len(f"@{line['target']} {line[text]}" if line["target"] else line[text]) for line in lines)


def report(title: str, lines: Sequence[Line], lessons: Sequence[Line] = ()) -> None:
    full, short, taught = characters(lines, "form"), characters(lines, "sent_as"), characters(lessons, "sent_as")
    teaching = f" + {taught} of teaching" if lessons else ""
    saved = 1 - (short + taught) / max(full, 1)
    print(f"{title}: {len(lines)} lines, {full} characters in full, {short}{teaching} as sent: {saved:.0%} saved")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=16)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print every line")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        stack.start_all()
        game, ticks = Game(stack), TickRate(stack)
        bots = game.spawn("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", profile=PROFILE)
        half = 0
        for number in range(options.rounds):
            if number == options.rounds // 2:  # a newcomer, who must be taught all of it
                half = len(stack.api.get("/v1/vocabulary?recent=2000").json()["recent"])
                stack.api.delete(f"/v1/agents/{bots.pop()}")
                bots += game.spawn("Larch", profile=PROFILE)
            play_round(game, bots, chance)
        vocabulary = stack.api.get("/v1/vocabulary?recent=2000").json()
        print(f"{len(vocabulary['entries'])} entries in {vocabulary['version']} versions; {ticks}")
    traffic: list[Line] = vocabulary["recent"]
    assert len(traffic) < 2000, "the start of the traffic is cut off: use fewer rounds"
    for line in traffic if options.show else ():
        print(f"{line['sent_as']:40} {line['form']}")

    def split(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
        lessons = [line for line in lines if line["form"].startswith("DEF:")]
        return [line for line in lines if not line["form"].startswith("DEF:")], lessons

    report("The whole run, from an empty codebook", *split(traffic))
    later, lessons = split(traffic[half:])
    report("The second half, with a newcomer", later, lessons)
    for level, keywords in LEVELS.items():
        report(f"  of that, level {level}", [line for line in later if line["form"].partition(":")[0] in keywords])


if __name__ == "__main__":
    main()
