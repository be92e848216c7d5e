"""The first container of docker-compose.yml: it generates the secrets, and hands each service its own.

Each holder has a folder, which is a volume that no other service mounts.
"""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from minehive._errors import BadInput
from minehive._home import secrets_key
from minehive._processes.private_files import new_secret, read_secret, write_private
from minehive._servers import bus_users, nats
from minehive_service.services import SERVICES

SECRETS = ("MINEHIVE_TOKEN", "MINEHIVE_NATS_PASSWORD", "MINEHIVE_POSTGRES_PASSWORD", "MINEHIVE_RCON_PASSWORD")
KEPT = "kept"
BUS, DATABASE, CONSOLE = "nats:4222", "postgres:5432", "world:25575"


def main(root: Path, environ: Mapping[str, str]) -> None:
    secrets = {name: _keep(root / KEPT / name, environ.get(name, "").strip()) for name in SECRETS}
    secrets[secrets_key.SETTING] = _keep_keys(root / KEPT / secrets_key.SETTING, environ.get(secrets_key.SETTING, ""))
    for holder, files in shares(secrets, has_own_world=not environ.get("MINEHIVE_SERVER", "").strip()).items():
        for name, text in files.items():
            write_private(root / holder / name, text)
            (root / holder / name).chmod(0o644)  # the images of NATS and Postgres have users of their own
    print("The secrets are ready. For the API's token, run: docker compose exec gateway cat /secret/MINEHIVE_TOKEN")


def shares(secrets: Mapping[str, str], *, has_own_world: bool) -> dict[str, dict[str, str]]:
    """The files of each holder."""
    bus_secret, password = secrets["MINEHIVE_NATS_PASSWORD"], secrets["MINEHIVE_POSTGRES_PASSWORD"]
    database = {"MINEHIVE_DATABASE_URL": f"postgresql://minehive:{quote(password, safe='')}@{DATABASE}/postgres"}
    token, console = ({name: secrets[name]} for name in ("MINEHIVE_TOKEN", "MINEHIVE_RCON_PASSWORD"))
    key = {secrets_key.SETTING: secrets[secrets_key.SETTING]}
    users = {"authorization": {"users": bus_users.users(bus_secret)}}
    own_console = console | {"MINEHIVE_RCON": CONSOLE}
    bus = {user: {"MINEHIVE_NATS_URL": bus_users.url_of(user, bus_secret, BUS)} for user in bus_users.USERS}
    services = {each.key: bus[each.key] | (database if each.has_database else {}) for each in SERVICES}
    services["gateway"] |= token | key
    # Another server's console is for the user to name, and gets no password of ours.
    services["tools"] |= own_console if has_own_world else dict.fromkeys(own_console, "")
    return services | {
        "nats": {"users.conf": json.dumps(nats.LIMITS | users, indent=2)},
        "postgres": {"password": password},
        "world": console,
        "client": token,
        "backup": database | key,
    }


def _keep(file: Path, given: str) -> str:
    """The user's own, else that of the last start, else a new one."""
    secret = given or read_secret(file) or new_secret()
    write_private(file, secret)
    return secret


def _keep_keys(file: Path, given: str) -> str:
    """A key that the user gives comes first, and never replaces one that something may be encrypted with."""
    return _keep(file, " ".join(dict.fromkeys([*secrets_key.checked_keys(given), *read_secret(file).split()])))


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), os.environ)
    except BadInput as problem:
        sys.exit(str(problem))
