"""What a child process may see of the user's environment."""

import re
from collections.abc import Mapping

from minehive_proto.profiles.join_commands import SECRET_NAME

# A list of what is harmless, because a model provider's key can have any name.
_HARMLESS = re.compile(
    r"PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|(DY)?LD_LIBRARY_PATH|PYTHON\w+"
    r"|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|USERNAME|USERPROFILE|(LOCAL)?APPDATA|PROCESSOR_\w+"
    r"|NODE_OPTIONS|NODE_COMPILE_CACHE|COOP_LEVEL|MINEHIVE_\w+"
)
_OWN_SECRET = re.compile(
    r"MINEHIVE_(TOKEN|SECRETS_KEY|\w+_PASSWORD|DATABASE_URL|NATS_URL|SWARM_PROFILE|JOIN_SECRET\w*)"
)
# On Windows a log file gets a narrow code page, and printing one character outside it kills JSPyBridge's reader.
_UTF8 = {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8:backslashreplace"}


def with_model_keys(environ: Mapping[str, str]) -> dict[str, str]:
    """Everything but minehive's own secrets, which each process is handed by name. An empty setting is unset."""
    kept = {name: value for name, value in environ.items() if value.strip() and not _OWN_SECRET.fullmatch(name)}
    return kept | _UTF8


def without_secrets(environ: Mapping[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in with_model_keys(environ).items()
        if _HARMLESS.fullmatch(name) and not name.endswith("_KEY")
    }


def join_secrets(environ: Mapping[str, str]) -> dict[str, str]:
    """For the runtimes alone, which put them into a profile's join commands."""
    return {name: value for name, value in environ.items() if SECRET_NAME.fullmatch(name)}
