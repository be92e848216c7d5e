"""`minehive usage`: what the models have cost."""

from typing import Annotated

import typer

from minehive._console import show, show_table
from minehive._parsing.arguments import Json
from minehive._remote.api import connect
from minehive_proto.brain.usage import Budget, Spend


def usage(
    days: Annotated[int | None, typer.Option(metavar="N", min=1, max=36_500, help="Only the last N days.")] = None,
    as_json: Json = False,
) -> None:
    """Show the tokens and money spent, by bot, model and goal."""
    used = connect().usage(days)
    if as_json:
        show(used.model_dump_json())
        return
    parts = {"agent": used.agents, "model": used.models, "goal": used.goals, "total": {"": used.total}}
    rows = [[kind, name, *_figures(spend)] for kind, spends in parts.items() for name, spend in spends.items()]
    show_table(["BY", "NAME", "CALLS", "TOKENS IN", "TOKENS OUT", "COST"], rows)
    for budget in used.budgets:
        show(f"{budget.setting}: {_amount(budget.used, budget)} of {_amount(budget.limit, budget)} used")


def _figures(spend: Spend) -> list[str]:
    unpriced = f" + {spend.unpriced_calls} calls of unknown price" if spend.unpriced_calls else ""
    return [*map(str, (spend.calls, spend.prompt_tokens, spend.reply_tokens)), f"${spend.dollars:.4f}{unpriced}"]


def _amount(amount: float, budget: Budget) -> str:
    return f"${amount:.4f}" if budget.unit == "dollars" else f"{amount:.0f} tokens"
