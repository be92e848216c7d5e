"""The compose files as Compose itself reads them. No container is started."""

import json
import re
from importlib import import_module

import pytest

from minehive._launcher import compose_secrets
from minehive._launcher.swarm import Options, service_launches
from minehive_proto.basics import Address
from minehive_service.services import SERVICES
from tests.packaging.compose import ROOT, mounts, read_compose

SECRETS = {
    "MINEHIVE_TOKEN": "the-token",
    "MINEHIVE_NATS_PASSWORD": "the-bus-password",
    "MINEHIVE_POSTGRES_PASSWORD": "the-database-password",
    "MINEHIVE_RCON_PASSWORD": "the-console-password",
}
PACKAGES = {service.name: service.package for service in SERVICES}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compose")
    (folder / "keys.env").write_text("OPENAI_API_KEY=the-model-key\n")
    (folder / "join.env").write_text("MINEHIVE_JOIN_SECRET=the-join-secret\n")
    return folder


@pytest.fixture(scope="module")
def services(project):
    return read_compose(project)["services"]


def given_to(services, folder, **environ):
    """Runs the `secrets` container's program. Returns the files that each service then finds."""
    places = {
        volume: folder / target.removeprefix("/secrets/") for target, volume in mounts(services["secrets"]).items()
    }
    for place in places.values():
        place.mkdir(exist_ok=True)
    compose_secrets.main(folder, environ)
    return {
        name: {file.name: file.read_text() for file in places[mounts(service)["/secret"]].iterdir()}
        for name, service in services.items()
        if name != "secrets"
    }


def test_compose_starts_the_launchers_processes_with_its_settings(services, monkeypatch, tmp_path):
    files = given_to(services, tmp_path)
    monkeypatch.setattr("os.environ", {})
    anywhere = Address(host="host", port=1)
    options = Options(server=None, model="model", owners=["Steve"])
    for launch in service_launches(options, "token", {"MINEHIVE_NATS_URL": ""}, "database", anywhere, anywhere):
        name = launch.name.replace("runtime-1", "bot-runtime")
        assert services[name]["command"][1:] == launch.command[1:]
        assert launch.environment.keys() <= services[name]["environment"].keys() | files[name].keys()
    assert services["bot-runtime"]["stop_grace_period"] == f"{launch.grace_seconds}s"


@pytest.mark.parametrize("service", PACKAGES)
def test_compose_passes_on_every_setting_that_names_no_file(services, service, tmp_path):
    fields = import_module(f"{PACKAGES[service]}.__main__").Settings.model_fields
    names = {field.validation_alias or f"MINEHIVE_{name.upper()}" for name, field in fields.items()}
    given = services[service]["environment"].keys() | given_to(services, tmp_path)[service].keys()
    of_files = {"MINEHIVE_PLUGINS", "MINEHIVE_POLICIES", "MINEHIVE_SPENDING_FILE", "MINEHIVE_SPENDING_NAME"}
    assert names - of_files <= given


def test_the_secrets_are_generated_once_and_differ_between_swarms(services, tmp_path_factory):
    here, there = tmp_path_factory.mktemp("here"), tmp_path_factory.mktemp("there")
    first = given_to(services, here)
    assert given_to(services, here, MINEHIVE_TOKEN=" ") == first
    other = given_to(services, there)
    assert not [name for name in first if first[name] == other[name]]
    assert len({first[service]["MINEHIVE_NATS_URL"].split(":")[2] for service in PACKAGES}) == len(PACKAGES)


def test_a_secret_reaches_only_those_who_need_it(project, tmp_path):
    services = read_compose(project, **SECRETS)["services"]
    files = given_to(services, tmp_path, **SECRETS)

    def holders(secret):
        return {name for name in files if secret in json.dumps([services[name], files[name]])}

    assert holders("the-model-key") == {"brain"}
    assert holders("the-join-secret") == {"bot-runtime"}
    assert holders("the-token") == {"gateway", "bots"}
    assert holders("the-bus-password") == set()
    assert holders("the-console-password") == {"world", "tool-registry"}
    assert holders("the-database-password") == {"postgres", *PACKAGES} - {"bot-runtime"}


def test_the_key_to_the_stored_secrets_is_apart_from_the_database_and_never_dropped(project, tmp_path):
    given = {"MINEHIVE_SECRETS_KEY": "k" * 40}
    services = read_compose(project, "--profile", "practice", "--profile", "backup", **given)["services"]
    generated = given_to(services, tmp_path)["gateway"]["MINEHIVE_SECRETS_KEY"]
    files = given_to(services, tmp_path, **given)
    assert files["gateway"]["MINEHIVE_SECRETS_KEY"].split() == ["k" * 40, generated]
    assert {name for name in files if "k" * 40 in json.dumps([services[name], files[name]])} == {"gateway", "backup"}


def test_volumes_keep_their_names_and_secrets_from_env_are_kept(project, tmp_path):
    settings = SECRETS | {"MINEHIVE_PORT": "9000", "MINEHIVE_WORLD_PORT": "9001", "MINEHIVE_OWNERS": "Steve"}
    config = read_compose(project, **settings)
    services = config["services"]
    for name, target in {"nats": "/data", "postgres": "/var/lib/postgresql", "world": "/data"}.items():
        assert config["volumes"][mounts(services[name])[target]]["name"] == f"minehive_{name}"
    assert services["postgres"]["image"] == "postgres:18"  # no other major version opens that volume
    assert [services[name]["ports"][0]["published"] for name in ("gateway", "world")] == ["9000", "9001"]
    assert services["gateway"]["environment"]["MINEHIVE_OWNERS"] == "Steve"

    files = given_to(services, tmp_path, **{name: services["secrets"]["environment"][name] for name in SECRETS})
    assert (
        files["brain"]["MINEHIVE_DATABASE_URL"] == "postgresql://minehive:the-database-password@postgres:5432/postgres"
    )
    assert given_to(services, tmp_path) == files  # .env can go now


def test_only_the_api_and_the_game_are_published_and_on_loopback(project, services):
    for found, game in ((services, "world"), (read_compose(project, "--profile", "vanilla")["services"], "vanilla")):
        published = {(name, port["host_ip"], port["target"]) for name in found for port in found[name].get("ports", [])}
        assert published == {("gateway", "127.0.0.1", 8765), (game, "127.0.0.1", 25565)}


def test_every_lasting_service_has_a_health_check_and_can_be_copied(services):
    for name, service in services.items():
        assert "healthcheck" in service or service["restart"] == "no", name
        assert "container_name" not in service


def test_vanilla_takes_the_practice_worlds_place_and_leaves_the_eula_to_the_user(project):
    services = read_compose(project, "--profile", "vanilla")["services"]
    assert "world" not in services
    assert services["vanilla"]["networks"]["default"]["aliases"] == ["world"]
    assert services["vanilla"]["environment"]["EULA"] is None
    accepted = read_compose(project, COMPOSE_PROFILES="vanilla", EULA="TRUE")["services"]
    assert "world" not in accepted
    assert accepted["vanilla"]["environment"]["EULA"] == "TRUE"


def test_one_variable_points_at_another_server(project, tmp_path):
    elsewhere = {"MINEHIVE_SERVER": "host.docker.internal:25565"}
    services = read_compose(project, **elsewhere)["services"]
    assert not {"world", "vanilla"} & services.keys()  # they would want that server's port
    assert services["bot-runtime"]["environment"].items() >= elsewhere.items()
    assert not given_to(services, tmp_path, **elsewhere)["tool-registry"]["MINEHIVE_RCON"]


def test_viaproxy_stands_between_the_bots_and_a_newer_server(project, tmp_path):
    services = read_compose(project, COMPOSE_PROFILES="viaproxy", MINEHIVE_VIAPROXY_TARGET="example.test:1")["services"]
    proxy = services.pop("viaproxy")
    flags = dict(zip(proxy["command"][1::2], proxy["command"][2::2], strict=True))
    [alias] = proxy["networks"]["default"]["aliases"]
    assert alias not in services
    assert services["bot-runtime"]["environment"]["MINEHIVE_SERVER"] == flags["--bind-address"].replace(
        "0.0.0.0", alias
    )
    assert flags["--target-address"] == "example.test:1"
    assert "ports" not in proxy  # it lets anyone in under any name
    assert (ROOT / "deploy" / proxy["build"]["dockerfile"]).is_file()
    told = {name: value or "" for name, value in services["secrets"]["environment"].items()}
    assert not given_to(services, tmp_path, **told)["tool-registry"]["MINEHIVE_RCON"]


def test_a_second_host_runs_the_same_runtime_and_reaches_the_first(project, services):
    address = {"MINEHIVE_FIRST_HOST": "10.0.0.1"}
    first = read_compose(project, files=["docker-compose.yml", "deploy/first-host.yml"], **address)["services"]
    opened = {
        (name, p["published"]) for name in first for p in first[name].get("ports", []) if p["host_ip"] == "10.0.0.1"
    }
    assert opened == {("nats", "4222"), ("world", "25565")}

    second = read_compose(ROOT / "deploy", files=["deploy/second-host.yml"], MINEHIVE_NATS_URL="url", **address)
    there, here = second["services"]["bot-runtime"], services["bot-runtime"]
    assert there["build"]["context"] == str(ROOT)
    for key in ("command", "healthcheck", "stop_grace_period", "init", "cap_drop"):
        assert there[key] == here[key]
    assert there["environment"]["MINEHIVE_SERVER"] == here["environment"]["MINEHIVE_SERVER"]
    unused = {"MINEHIVE_SECRETS_FOLDER", "MINEHIVE_DATA_FOLDER", "MINEHIVE_MODEL", "COOP_LEVEL", "MINEHIVE_JOIN_SECRET"}
    assert here["environment"].keys() - unused <= there["environment"].keys()
    assert {"nats=10.0.0.1", "world=10.0.0.1"} <= set(there["extra_hosts"])


def test_the_images_user_is_not_root_and_owns_every_mount_point(project):
    services = read_compose(project, "--profile", "practice", "--profile", "backup")["services"]
    dockerfile = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", "")
    assert re.findall("^USER (.*)", dockerfile, re.MULTILINE) == ["minehive"]
    owned = re.search("install -d -o minehive (.*)", dockerfile)[1].split()
    assert {target for each in services.values() if "build" in each for target in mounts(each)} == set(owned)
