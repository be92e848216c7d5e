"""Each of our services, started by the command, environment and health check that Compose has for it."""

from functools import partial

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.cli.user import eventually
from tests.packaging.compose import Containers, read_compose
from tests.support.fuzzing import server_errors
from tests.support.stack import Stack

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def containers(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("containers")) as stack:
        profiles = ("--profile", "practice", "--profile", "backup")
        containers = Containers(stack, read_compose(stack.folder, *profiles, MINEHIVE_OLLAMA_URL="off")["services"])
        containers.up()
        token = containers.run("gateway", "cat", "/secret/MINEHIVE_TOKEN").stdout
        stack.api.headers["Authorization"] = f"Bearer {token}"
        first = containers.run("bots")
        assert first.stdout == "Online: Andy, Jill, Bob\n", first.stderr
        yield containers


def measured(stack, name, label):
    families = text_string_to_metric_families(stack.api.get("/metrics").text)
    return [(each.labels[label], each.value) for family in families for each in family.samples if each.name == name]


def test_the_swarm_reaches_a_goal_and_takes_more_copies(containers):
    stack = containers.stack
    for name in ("bot-runtime", "brain"):
        containers.start(name)
    reached = containers.run("bots", "minehive", "goal", "1 dirt")
    assert "holds 1 dirt" in reached.stdout, reached.stderr
    stack.api.post("/v1/tools/server_command/calls", json={"arguments": {"command": "list"}}).raise_for_status()
    for name in ("bot-runtime", "brain"):
        eventually(lambda name=name: containers.is_healthy(name, copy=2))
    assert len(stack.api.get("/v1/runtimes").json()) == 2

    everyone = ["brain", "brain", "coop", "gateway", "reputation", "runtime", "runtime", "tools"]
    eventually(
        lambda: sorted(service for service, _ in measured(stack, "minehive_memory_bytes", "service")) == everyone
    )
    eventually(lambda: ("goal.ended", 1) in measured(stack, "minehive_events_total", "type"))


def test_schemathesis_finds_no_server_error(containers):
    assert server_errors(containers.stack.api, bot="Andy") == []


def test_no_service_was_refused_a_subject(containers):
    assert "Violation" not in containers.stack.log("nats")


def test_health_and_metrics_show_that_the_database_is_gone(containers):
    stack = containers.stack
    stack.stop("postgres")
    for name in ("gateway", "coop-broker", "reputation", "brain", "tool-registry"):
        eventually(lambda name=name: not containers.is_healthy(name))
    assert "Postgres" in stack.api.get("/readyz").json()["detail"]
    assert {("database", 0), ("bus", 1)} <= set(measured(stack, "minehive_up", "part"))
    assert containers.is_healthy("bot-runtime")


def test_a_backup_of_the_running_swarm_is_restored_once_it_is_down(containers):
    stack, in_backup = containers.stack, partial(containers.run, "backup", "minehive")
    if not stack.is_running("postgres"):
        stack.start_postgres()
    stack.wait_until_ready("/v1/agents")
    profile = {"model": {"model": "gpt-4o", "params": {"api_key": "sk-of-compose"}}}
    stack.api.put("/v1/agents/Andy/profile", json=profile).raise_for_status()
    names = [agent["name"] for agent in stack.api.get("/v1/agents").json()]
    made = in_backup("backup", "first.backup")
    assert made.returncode == 0 and "did not save" not in made.stderr, made.stderr
    assert (stack.folder / "backups" / "first.backup").is_file()
    stack.api.put("/v1/roles/Later", json={"role": "admin"}).raise_for_status()
    assert "docker compose down" in in_backup("restore", "first.backup").stderr

    for name in ("bot-runtime", *containers.copies):
        for copy in range(containers.copies[name]):
            stack.stop(f"{name}-{copy + 1}")
    stack.stop("nats")
    later = containers.volume("world") / "world" / "chunks" / "later"
    later.touch()
    restored = in_backup("restore", "first.backup")
    assert restored.returncode == 0 and "again" not in restored.stderr, restored.stderr
    assert not later.exists() and (containers.volume("world") / "world" / "world.json").is_file()
    assert not list(containers.volume("nats").iterdir())
    assert len(list(stack.folder.glob("backups/before-restore-*.backup"))) == 1

    containers.start_nats()
    containers.start("gateway")
    stack.wait_until_ready("/v1/agents")
    assert [agent["name"] for agent in stack.api.get("/v1/agents").json()] == names
    assert "Later" not in stack.api.get("/v1/roles").text
    assert stack.api.get("/v1/lost-secrets").json() == []
