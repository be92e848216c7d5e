"""What follows when a bot's connection ends: what its owner is told, and whether, where and when it tries again."""

from dataclasses import dataclass

from minehive_game import versions
from minehive_game.servers.finding import Server, ServerProblem, is_auto, ways_in
from minehive_game.servers.status import LAN_PLAYERS, Status
from minehive_proto.basics import Address, storable
from minehive_runtime.body_link.frames import EndCause, Ended, Transfer

MAX_BACKOFF_SECONDS = 30
STEADY_SECONDS = 30
MAX_TRANSFERS = 5
# A server that is stopping hangs up too, but then it does not answer the next ping.
MAX_MODDED_HANG_UPS = 3

_FINAL: dict[EndCause, str] = {
    # Coming back would kick the other out, and the two would take turns for ever.
    "duplicate_login": "Someone else logged in under this name. Give the bot another name.",
    "banned": "The bot is banned. Pardon it, then run `minehive spawn BOT`.",
    "whitelist": "The bot is not on the whitelist. Add it, then run `minehive spawn BOT`.",
    "needs_account": "The bot needs a Microsoft account. Run `minehive login BOT`, or set online-mode=false.",
    "wrong_version": "The server refused the bot's game version. Set MINEHIVE_MINECRAFT_VERSION to the server's.",
    "needs_proxy": "This server takes players only through its proxy. Give minehive the proxy's address.",
    "needs_password": "The server wants a password. Give the bot's profile join_commands; see docs/servers.md.",
    # More tries would get the address banned.
    "wrong_password": "The server refused the password in the bot's join_commands. Correct it, and start again.",
    "needs_mods": "The server wants mods in the player's game, which bots cannot load. Use one that vanilla can join.",
}
_PASSING: dict[EndCause, str] = {
    "throttled": "The server limits logins, so the bots take turns.",
    "server_full": "The server is full. Raise its max-players.",
    "name_in_use": "A player of this name is in the game already, so the bot will try again.",
    "unreachable": "The server cannot be reached. Check that it is running.",
    "sign_in_failed": "The bot's Microsoft account could not be signed in just now, and the bot will try again.",
    "stalled": "The login did not finish, and the bot will try again.",
    "left": "The bot is logging in again.",
    "kicked": "The bot was kicked, and will try again.",
    "lost": "The connection was lost, and the bot will try again.",
    "transferred": "The server keeps sending the bot on, or to no valid address. The bot will try again.",
}
_LAN_IS_FULL = (
    f"A world opened to LAN holds {LAN_PLAYERS} players, and no setting changes that. "
    "Use fewer bots, or a dedicated server."
)
_NOT_LET_IN = "The server did not let the bot in after its join_commands. Check them; the bot will try again."


@dataclass(frozen=True)
class NextTry:
    reason: str
    wait_seconds: float | None
    """None if trying again cannot help."""


class LoginAttempts:
    def __init__(self, home: Address, wanted_version: str) -> None:
        self.address = home
        self.transfer: Transfer | None = None
        self.preferred_version: str | None = None
        self._home = home
        self._may_choose_version = is_auto(wanted_version)
        self._refused_versions: set[str] = set()
        self._has_been_in = False
        self._failures = self._transfers = self._hang_ups = 0

    @property
    def is_at_home(self) -> bool:
        """Any operator can transfer a player anywhere, so passwords go to no other host than the one that was named."""
        return self.address.host.lower() == self._home.host.lower()

    def arrived(self) -> None:
        self._has_been_in = True
        self._refused_versions.clear()

    def after_problem(self, problem: ServerProblem) -> NextTry:
        self._hang_ups = 0
        if self.transfer:
            return self.later(f"The server sent the bot elsewhere. {problem}")
        return NextTry(str(problem), None) if problem.permanent else self.later(str(problem))

    def after_end(self, ended: Ended, server: Server, seconds: float, *, has_commands: bool) -> NextTry:
        cause, status = ended.cause, server.status
        if seconds > STEADY_SECONDS:
            self._failures = self._transfers = 0
        is_hang_up = cause == "lost" and status.is_modded and not self._has_been_in
        self._hang_ups = self._hang_ups + 1 if is_hang_up else 0
        if self._hang_ups >= MAX_MODDED_HANG_UPS:
            cause = "needs_mods"

        if ended.transfer and self._follow(ended.transfer):
            return NextTry(f"The server has sent the bot on to {self.address}.", 0)
        if cause == "wrong_version" and self._change_version(server.version, ended.detail):
            return NextTry(f"The server behind the proxy wants Minecraft {self.preferred_version}.", 0)

        is_final = cause in _FINAL
        advice = (_FINAL | _PASSING)[cause]
        if cause == "needs_password" and has_commands:
            is_final, advice = False, _NOT_LET_IN
        elif cause == "wrong_version" and any(map(versions.is_too_new, versions.named_in(ended.detail))):
            advice = f"The server is newer than minehive. To get in, {ways_in()}."
        elif cause == "server_full" and status.is_lan:
            advice = _LAN_IS_FULL
        if status.is_modded and not self._has_been_in and cause in ("needs_mods", "lost", "kicked", "stalled"):
            advice += f" {_about_mods(status)}" + ("" if is_final else " If players need them too, no bot can join.")
        reason = f"{advice} ({storable(ended.detail)[:300]})" if ended.detail else advice
        if is_final:
            return NextTry(reason, None)
        # For these the login queue does the waiting.
        return NextTry(reason, 0) if cause in ("throttled", "left") else self.later(reason)

    def later(self, reason: str) -> NextTry:
        """Start over at the address that was named, after a wait that grows."""
        self.address, self.transfer, self._transfers = self._home, None, 0
        seconds = min(2**self._failures, MAX_BACKOFF_SECONDS)
        self._failures += 1
        return NextTry(reason, seconds)

    def _follow(self, transfer: Transfer) -> bool:
        self._transfers += 1
        try:
            address = Address.parse(str(Address(host=transfer.host, port=transfer.port)))
        except ValueError:
            return False
        self.address, self.transfer = address, transfer
        return self._transfers <= MAX_TRANSFERS

    def _change_version(self, refused: str, detail: str) -> bool:
        """A proxy claims whatever version it is asked for. The refusal of the server behind it names the true one."""
        self._refused_versions.add(refused)
        named = (versions.for_protocol(versions.protocols()[each]) for each in reversed(versions.named_in(detail)))
        other = next((each for each in named if each and each not in self._refused_versions), None)
        if not (other and self._may_choose_version) or self.preferred_version not in (None, refused):
            return False
        self.preferred_version = other
        return True


def _about_mods(status: Status) -> str:
    names = ", ".join(status.mods[:5]) + (f" and {len(status.mods) - 5} more" if len(status.mods) > 5 else "")
    return f"It runs the mods {names}." if names else "It runs mods."
