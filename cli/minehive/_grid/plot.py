"""A grid's results as an SVG: a dot for each estimate, on a line for its interval."""

import itertools
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from minehive._console import printable
from minehive._grid.table import BEST_SCORE, Estimate, GridRow
from minehive._parsing.arguments import TaskMode

ROW, AXIS, MARGIN, FIGURES, CHARACTER = 26, 420, 20, 100, 7.5
TICKS = (0, 25, 50, 75, 100)
# Told apart with any colour vision.
COLOURS = {TaskMode.HIVE: "#e69f00", TaskMode.INDIVIDUAL: "#0072b2"}
GREY = "#595959"


def plot(rows: Sequence[GridRow]) -> str:
    """A panel for each type of task, and for buildings a second one with their score."""
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif", "font-size": "13"})
    _add(svg, "rect", width="100%", height="100%", fill="white")
    left = MARGIN + 14 + CHARACTER * max(len(str(row.cell)) for row in rows)
    top: float = MARGIN
    for kind, group in itertools.groupby(rows, lambda row: row.kind):
        own = list(group)
        top = _panel(svg, f"{kind}: trials solved, in %", [(row, row.solved) for row in own], 1, left, top)
        if kind == "construction":
            top = _panel(svg, f"{kind}: mean score", [(row, row.score) for row in own], BEST_SCORE, left, top)
    _add(svg, "text", "The lines are 95% confidence intervals.", x=MARGIN, y=top, fill=GREY)
    width, height = round(left + AXIS + FIGURES + MARGIN), round(top + MARGIN)
    svg.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    return tostring(svg, encoding="unicode") + "\n"


def _panel(
    svg: Element, title: str, entries: Sequence[tuple[GridRow, Estimate]], most: float, left: float, top: float
) -> float:
    """Returns where the next may begin."""

    def along(value: float) -> float:
        return round(left + AXIS * value / most, 1)

    _add(svg, "text", title, x=MARGIN, y=top + 12, font_weight="bold", font_size=14)
    bottom = top + ROW * (len(entries) + 1)
    for tick in TICKS:
        x = along(most * tick / 100)
        _add(svg, "line", x1=x, x2=x, y1=top + ROW - 2, y2=bottom + 2, stroke="#ddd")
        _add(svg, "text", str(tick), x=x, y=bottom + 17, text_anchor="middle", fill=GREY)
    for number, (row, estimate) in enumerate(entries, 1):
        y, colour = top + ROW * (number + 0.5), COLOURS[row.cell.mode]
        _add(svg, "text", str(row.cell), x=left - 14, y=y + 4, text_anchor="end")
        if estimate.low is not None and estimate.high is not None:
            _add(
                svg, "line", x1=along(estimate.low), x2=along(estimate.high), y1=y, y2=y, stroke=colour, stroke_width=2
            )
        _add(svg, "circle", cx=along(estimate.value), cy=y, r=5, fill=colour)
        figures = f"{100 * estimate.value / most:.0f}, n = {len(row.trials)}"
        _add(svg, "text", figures, x=left + AXIS + 16, y=y + 4, fill=GREY)
    return bottom + 44


def _add(parent: Element, tag: str, text: str = "", **attributes: object) -> None:
    element = SubElement(parent, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
    element.text = printable(text)
