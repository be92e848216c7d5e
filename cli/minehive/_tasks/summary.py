"""The table of results."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence

from minehive._tasks.intervals import student, wilson
from minehive._tasks.task import Trial

HEADINGS = ("Task", "Solved", "95% interval", "Score", "95% interval", "Median s", "Model calls", "Tokens")
METHOD = "Intervals: Wilson's for the share solved, Student's t for the mean score of buildings."


def rows(trials: Sequence[Trial]) -> list[list[str]]:
    """One for each task, then one for each type of which there are several: their scores have different scales."""
    by_task = _grouped(trials, lambda trial: trial.id)
    by_type = _grouped(trials, lambda trial: f"All {trial.type}")
    totals = [(title, group) for title, group in by_type.items() if len({trial.id for trial in group}) > 1]
    return [[title, *figures(group)] for title, group in [*by_task.items(), *totals]]


def conclusion(trials: Sequence[Trial]) -> str:
    seconds = [trial.seconds for trial in trials if trial.success]
    median = f", in a median of {statistics.median(seconds):.1f} s" if seconds else ""
    noun = "trials" if any(trial.trial > 1 for trial in trials) else "tasks"
    calls = sum(trial.model_calls for trial in trials)
    models = ", ".join(sorted({model for trial in trials for model in trial.models})) or "none"
    levels = ", ".join(map(str, sorted({level for trial in trials for level in trial.coop_levels}))) or "none"
    return (
        f"Solved {len(seconds)} of {len(trials)} {noun}{median}, with {calls} model calls.\n"
        f"Mode: {trials[0].mode}. Models: {models}. Cooperation level: {levels}."
    )


def figures(trials: Sequence[Trial]) -> list[str]:
    seconds = [trial.seconds for trial in trials if trial.success]
    scores = [trial.score for trial in trials]
    is_sample, is_building = len(trials) > 1, trials[0].type == "construction"
    return [
        f"{len(seconds)}/{len(trials)}",
        "{:.0%} to {:.0%}".format(*wilson(len(seconds), len(trials))) if is_sample else "-",
        f"{statistics.fmean(scores):.2f}",
        "{:.1f} to {:.1f}".format(*student(scores, 100)) if is_sample and is_building else "-",
        f"{statistics.median(seconds):.1f}" if seconds else "-",
        str(sum(trial.model_calls for trial in trials)),
        str(sum(trial.tokens for trial in trials)),
    ]


def _grouped(trials: Sequence[Trial], title_of: Callable[[Trial], str]) -> dict[str, list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        groups[title_of(trial)].append(trial)
    return groups
