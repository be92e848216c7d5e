"""Every MINEHIVE_ variable that something reads, so that a misspelt one does not pass in silence."""

from collections.abc import Iterable, Iterator

from minehive_proto.profiles.join_commands import SECRET_NAME
from minehive_proto.spelling import suggestion

PREFIX = "MINEHIVE_"
NAMES = frozenset(
    """
    ANTI_XRAY API_ADDRESS BLOCKED_ACTIONS CALLS_PER_MINUTE CHAT_MIRROR CLAIMS DAILY_BUDGET DAILY_CALLS_PER_GUEST
    DAILY_GUEST_CALLS DAILY_UNPRICED_TOKENS DATABASE_URL DATA_FOLDER DEFAULT_ROLE DRAIN_SECONDS EMBEDDING_FOLDER
    FALLBACK_MODELS FIRST_HOST FUZZ_EXAMPLES GAME_ADDRESS GUEST_CREDIT HISTORY_DAYS HOME HOST JOIN_SECRET LAG_MS
    MCP_SERVER MINECRAFT_VERSION MODEL MODEL_PRICES NATS_ADDRESS NATS_PASSWORD NATS_PORT NATS_URL NODE_MODULES
    OLLAMA_URL OWNERS PLUGINS POLICIES PORT POSTGRES_PASSWORD POSTGRES_PORT PYTHON RCON RCON_PASSWORD RCON_PORT
    READY_FILE RUNTIME_CAPACITY SCHEMATICS SECRETS_FOLDER SECRETS_KEY SERVER SPENDING_FILE SPENDING_NAME SWARM_PROFILE
    TOKEN TOOLS TOTAL_BUDGET TRUST_OFFLINE_ADMINS URL VIAPROXY_TARGET VIAPROXY_VERSION VOLUMES WORLD_ADDRESS
    WORLD_PORT
    """.split()  # noqa: SIM905
)


def misspelt_settings(variables: Iterable[str]) -> Iterator[str]:
    """A sentence for each that looks like a setting and is none."""
    for variable in variables:
        name = variable.removeprefix(PREFIX)
        if name == variable or name in NAMES or name.startswith("TEST_") or SECRET_NAME.fullmatch(variable):
            continue
        hint = suggestion(name, sorted(NAMES)).replace(' "', f' "{PREFIX}')
        yield f"{variable[:60]} is not a known setting and has no effect.{hint or ' docs/cli.md lists them.'}"
