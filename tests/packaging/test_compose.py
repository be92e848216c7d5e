"""docker-compose.yml as Compose itself reads it. No container is started."""

import json
import subprocess
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from minehive._launcher.installers import from_conda_forge
from minehive._launcher.programs import installed
from minehive._launcher.swarm import Options, service_launches
from minehive_proto.basics import Address

ROOT = Path(__file__).parents[2]
SECRETS = {
    "MINEHIVE_TOKEN": "the-token",
    "MINEHIVE_NATS_PASSWORD": "the-bus-password",
    "MINEHIVE_POSTGRES_PASSWORD": "the-database-password",
    "MINEHIVE_RCON_PASSWORD": "the-console-password",
}


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    folder = installed("docker-compose", "Docker Compose", partial(from_conda_forge, "docker-compose"))
    program = next(path for path in folder.rglob("docker-compose") if path.is_file())
    project = tmp_path_factory.mktemp("compose")
    (project / "keys.env").write_text("OPENAI_API_KEY=the-model-key\n")
    command = [program, "-f", ROOT / "docker-compose.yml", "--project-directory", project, "config", "--format", "json"]
    return lambda settings: subprocess.run(command, env=settings, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def services(config):
    done = config(SECRETS)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_compose_starts_the_launchers_processes_with_its_settings(services, monkeypatch):
    monkeypatch.setattr("os.environ", {})
    anywhere = Address(host="host", port=1)
    options = Options(server=None, model="model", owners=["Steve"])
    for launch in service_launches(options, "token", {"MINEHIVE_NATS_URL": ""}, "database", anywhere, anywhere):
        service = services[launch.name.removesuffix("-1")]
        assert service["command"][-1] == launch.command[-1]
        assert launch.environment.keys() <= service["environment"].keys()
    assert find_spec(services["world"]["command"][2])


@pytest.mark.parametrize(
    ("secret", "holders"),
    [
        ("the-model-key", {"brain"}),
        ("the-token", {"gateway", "bots"}),
        ("the-database-password", {"postgres", "gateway", "coop-broker", "reputation", "brain"}),
    ],
)
def test_a_secret_reaches_only_those_who_need_it(services, secret, holders):
    assert {name for name, service in services.items() if secret in json.dumps(service)} == holders


def test_ports_are_published_on_loopback_only(services):
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", [])} == {"127.0.0.1"}


@pytest.mark.parametrize("missing", SECRETS)
def test_there_is_no_default_password(config, missing):
    done = config({name: value for name, value in SECRETS.items() if name != missing})
    assert done.returncode != 0
    assert missing in done.stderr


@pytest.mark.parametrize(
    ("service", "module"), [("gateway", "gateway"), ("brain", "brain"), ("coop-broker", "coop"), ("runtime", "runtime")]
)
def test_compose_passes_on_every_setting_that_names_no_file(services, service, module):
    fields = import_module(f"minehive_{module}.settings").Settings.model_fields
    names = {field.validation_alias or f"MINEHIVE_{name.upper()}" for name, field in fields.items()}
    assert names - {"MINEHIVE_PLUGINS", "MINEHIVE_POLICIES"} <= services[service]["environment"].keys()
