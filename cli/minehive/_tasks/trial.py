"""One play of one task."""

from dataclasses import dataclass, field

from minehive._remote.results import Result


@dataclass(frozen=True)
class Trial(Result):
    """Its fields are those of the JSON line."""

    score: float = 0
    type: str = ""
    trial: int = 1
    seed: int | None = None
    mode: str = ""
    models: list[str] = field(default_factory=list)
    coop_levels: list[int] = field(default_factory=list)
