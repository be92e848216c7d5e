"""Fifty plain-language orders, said in chat and scored by the server's state: `python -m benchmarks.orders`."""

import argparse
import statistics
from contextlib import nullcontext
from functools import partial
from random import Random

from benchmarks.orders.conduct_orders import CONDUCT_ORDERS
from benchmarks.orders.item_orders import ITEM_ORDERS
from benchmarks.orders.playing import Result, stage
from benchmarks.orders.scene import Order, Scene
from benchmarks.swarm import TickRate
from tests.support.scripted_model import ScriptedModel, scripted_model

ORDERS = dict(enumerate([*ITEM_ORDERS, *CONDUCT_ORDERS], start=1))


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.orders", description=__doc__)
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--model", metavar="NAME", help="as in a profile; its key comes from the environment")
    who.add_argument("--reference", action="store_true", help="a script with the right commands: all should pass")
    who.add_argument("--talker", action="store_true", help="a script that only talks: 4 should pass")
    parser.add_argument("--url", help="where the model is served")
    parser.add_argument("--command-format", choices=("auto", "text", "json", "tools"), default="auto")
    parser.add_argument("--max-tokens", type=int, metavar="N", help="the longest reply")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--sample", type=int, choices=ORDERS, default=len(ORDERS), metavar="N", help="play N of them")
    which.add_argument("--only", type=int, choices=ORDERS, nargs="+", metavar="NUMBER", help="play these")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="draws the sample")
    options = parser.parse_args()
    if options.max_tokens is not None and options.max_tokens < 1:
        parser.error("--max-tokens must be 1 or more")
    return options


def cue_script(script: ScriptedModel | None, order: Order, is_reference: bool, scene: Scene) -> None:
    if script:
        replies = map(scene.fill_in, order.reference if is_reference else ())
        script.replies = [*replies, *["Done."] * len(order.words.splitlines())]


def report(number: int, result: Result) -> None:
    figures = f"{number:2} {'pass' if result.passed else 'FAIL'} {result.seconds:5.1f} s {result.calls} calls"
    print(f"{figures}  {' / '.join(result.lines)} -> {' '.join(result.commands) or 'no command'}", flush=True)
    if not result.passed:
        print(*(f"{'':8}{line}" for line in result.transcript), sep="\n", flush=True)


def main() -> None:
    options = read_options()
    numbers = options.only or sorted(Random(options.seed).sample(list(ORDERS), options.sample))
    results: list[Result] = []
    with nullcontext() if options.model else scripted_model() as script, stage() as playing:
        model = script.spec if script else {"model": options.model, "url": options.url}
        profile = {"model": model, "command_format": options.command_format, "max_tokens": options.max_tokens}
        tick_rate = TickRate(playing.stack)
        for number in numbers:
            order = ORDERS[number]
            results.append(playing.play(order, profile, partial(cue_script, script, order, options.reference)))
            report(number, results[-1])
        print(
            f"{sum(result.passed for result in results)} of {len(results)} passed, "
            f"median {statistics.median(result.seconds for result in results):.1f} s, "
            f"{sum(result.calls for result in results)} model calls, {tick_rate}"
        )


if __name__ == "__main__":
    main()
