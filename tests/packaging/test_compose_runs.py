"""Each of our services, started by the command, environment and health check that Compose has for it."""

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
        containers = Containers(stack, read_compose(stack.folder, MINEHIVE_OLLAMA_URL="off")["services"])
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
