"""Lets coordinates be typed as the game shows them: with spaces, minus signs and no quotes."""

import re
from typing import Any

from minehive._parsing.help import PlainHelpCommand

_NUMBERS_BY_OPTION = {"--chest": 3, "--at": 3, "--spawn": 2}
_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"


class TakesCoordinates(PlainHelpCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, regrouped(args))


def regrouped(arguments: list[str]) -> list[str]:
    """Joins the numbers of a point, and puts a space before a negative number, which is then no option."""
    result: list[str] = []
    for argument in arguments:
        is_in_point = len(result) > 1 and len(re.findall(_NUMBER, result[-1])) < _NUMBERS_BY_OPTION.get(result[-2], 0)
        if is_in_point and re.fullmatch(r"[-0-9.,/)]+", argument):
            result[-1] += f" {argument}"
        else:
            result.append(f" {argument}" if re.match("-[0-9]", argument) else argument)
    return result
