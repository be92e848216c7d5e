"""Puts secrets from the environment into a profile's join commands, and takes them out of what comes back."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from minehive_proto.profiles.join_commands import SECRET_NAME, VARIABLE
from minehive_runtime.body_link.safe_lines import is_sendable

HIDDEN = "[hidden]"
# A shorter one cannot be told from ordinary words.
SHORTEST_SECRET = 4
_WORDS = ("text", "detail", "output")


class BadSecret(Exception):
    """Its message names the variable, and never shows the value."""


class JoinSecrets:
    def __init__(self, environ: Mapping[str, str]) -> None:
        self._values = {name: value.strip() for name, value in environ.items() if SECRET_NAME.fullmatch(name)}
        secrets = sorted(
            {each for each in self._values.values() if len(each) >= SHORTEST_SECRET}, key=len, reverse=True
        )
        # Vanilla quotes a bad command from ten characters before its fault on, which may be within the secret.
        tails = sorted({each[-size:] for each in secrets for size in range(2, 11)}, key=len, reverse=True)
        forms = [*map(re.escape, secrets), *(rf"(?<=\.\.\.){re.escape(tail)}" for tail in tails)]
        self._pattern = re.compile("|".join(forms), re.IGNORECASE) if forms else None

    def filled_in(self, commands: Sequence[str]) -> list[str]:
        lines = [VARIABLE.sub(lambda found: self._value(found[1] or found[2]), each) for each in commands]
        for number, line in enumerate(lines, 1):
            if not is_sendable(line):
                raise BadSecret(
                    f"With its secret, join command {number} is over 256 characters long, "
                    "or holds a § or a line break. Choose another secret."
                )
        return lines

    def hidden_in(self, frame: Any) -> Any:
        """A server may repeat a command in an answer, in chat or in the reason for a kick."""
        if self._pattern is None or not isinstance(frame, dict):
            return frame
        return {
            key: self._pattern.sub(HIDDEN, value) if key in _WORDS and isinstance(value, str) else self.hidden_in(value)
            for key, value in frame.items()
        }

    def _value(self, name: str) -> str:
        value = self._values.get(name, "")
        if len(value) < SHORTEST_SECRET:
            fault = f"has fewer than {SHORTEST_SECRET} characters" if value else "is not set"
            raise BadSecret(
                f"The profile's join_commands need {name}, which {fault}. "
                "Set it in the environment or in .env (under Compose, in join.env), and start the swarm again."
            )
        return value
