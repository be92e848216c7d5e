"""The manual's page of commands. `python -m minehive_runtime.manual > docs/commands.md` renews it."""

from minehive_proto.profiles.profile import Profile
from minehive_runtime.commands.catalogue import Command, usable_by

_INTRODUCTION = """\
# Commands

<!-- Generated from the commands' signatures: python -m minehive_runtime.manual > docs/commands.md -->

Say a command in the game's chat, send it with `minehive say BOT '!stats'`, or let a model write it. Those that
Mindcraft has keep its names, argument order and meaning. Only the first command in a message counts. Quotes of any
kind, bare words, any letter case, plurals, `minecraft:` and markdown around it are all fine. Anything else runs
nothing and gets the right form back. [Bots](bots.md#commands) has types, blocking and levels.

`?` marks an argument that can be left out. A square bracket includes its end of a range, and a round one does not.
A new action interrupts the one before it. Most have 10 minutes. The [tools of other programs](tools.md) are called
in the same way.

Not there yet: `!searchWiki`.
"""


def page() -> str:
    commands = sorted(usable_by("admin", Profile.model_validate({"coop_level": 5})), key=lambda command: command.name)
    lines = [_INTRODUCTION]
    for title, is_query in (("Queries, for anyone", True), ("Actions, for operators", False)):
        lines += [f"## {title}\n", "| Command | Effect | Ranges |", "|---|---|---|"]
        lines += [f"| `{c.form}` | {c.summary} | {_ranges(c)} |" for c in commands if c.is_query == is_query]
        lines.append("")
    return "\n".join(lines)


def _ranges(command: Command) -> str:
    ranges = []
    for name, schema in command.arguments.model_json_schema()["properties"].items():
        low, high = (
            next((form.format(schema[key]) for key, form in forms.items() if key in schema), "")
            for forms in (
                {"minimum": "[{:.9g}", "exclusiveMinimum": "({:.9g}"},
                {"maximum": "{:.9g}]", "exclusiveMaximum": "{:.9g})"},
            )
        )
        if low or high:
            ranges.append(f"{name} `{low or '(-inf'}, {high or 'inf)'}`")
    return ", ".join(ranges)


if __name__ == "__main__":
    print(page(), end="")
