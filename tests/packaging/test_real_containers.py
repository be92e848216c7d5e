"""`docker compose up` as a user runs it. This needs a Docker engine."""

import os
import re
import subprocess

import httpx
import pytest

from minehive_proto.basics import new_id
from tests.cli.user import COMMAND, OWN_OR_KEY, eventually, free_ports
from tests.packaging.compose import ROOT
from tests.support.engine import has_engine


@pytest.mark.skipif(not has_engine(), reason="there is no Docker engine")
@pytest.mark.timeout(1800)
def test_the_stack_starts_reaches_a_goal_scales_and_keeps_its_data(tmp_path):
    project = f"minehive-test-{new_id()}"
    api_port, game_port = map(str, free_ports(2))
    environment = {name: value for name, value in os.environ.items() if not re.match(f"{OWN_OR_KEY}|COMPOSE_", name)}
    environment |= {"MINEHIVE_PORT": api_port, "MINEHIVE_WORLD_PORT": game_port, "MINEHIVE_OLLAMA_URL": "off"}
    (tmp_path / "empty").touch()

    def run(*command):
        done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def compose(*arguments):
        return run(
            "docker", "compose", "-f", ROOT / "docker-compose.yml", "-p", project, "--env-file=empty", *arguments
        )

    def listed(path):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.get(f"http://127.0.0.1:{api_port}{path}", headers=headers, trust_env=False, timeout=30).json()

    def are_online():
        return [agent["state"] for agent in listed("/v1/agents")] == ["online"] * 3

    try:
        compose("up", "--build", "--detach", "--scale", "brain=2")
        token = compose("exec", "-T", "gateway", "cat", "/secret/MINEHIVE_TOKEN")
        assert compose("exec", "-T", "bot-runtime", "id", "-u").strip() != "0"
        eventually(are_online)
        eventually(lambda: set(compose("ps", "--format", "{{.Health}}").split()) == {"healthy"})
        assert "holds 1 dirt" in compose("run", "--rm", "-T", "bots", "minehive", "goal", "1 dirt")

        for count in (2, 1):
            run(*COMMAND, "scale", str(count), "--project", project)
            eventually(lambda count=count: len(listed("/v1/runtimes")) == count)
            assert len(compose("ps", "--quiet", "bot-runtime").split()) == count
        eventually(are_online)

        compose("down")
        compose("up", "--detach")
        assert [goal["status"] for goal in listed("/v1/goals")] == ["done"]
        eventually(are_online)
    finally:
        print(compose("logs", "--tail", "50"))
        compose("down", "--volumes", "--rmi", "local")
