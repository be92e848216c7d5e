"""The commands that read a running swarm: events, export, doctor, --json and completion."""

import json
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from minehive._commands.app import app
from minehive._inputs.team import Bot
from minehive._launcher.swarm import Options
from minehive._preflight.names_in_use import fit_team
from tests.cli.user import User
from tests.support.stack import TOKEN


@pytest.fixture
def user(game, tmp_path):
    user = User(tmp_path)
    user.environment |= {"MINEHIVE_URL": str(game.api.base_url), "MINEHIVE_TOKEN": TOKEN}
    yield user
    for started in user.started:
        started.process.terminate()
        started.process.wait()


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_events_are_filtered_exported_and_followed(game, user):
    since = datetime.now(UTC).isoformat()
    ada, bob = game.spawn("Ada", "Bob")
    following = user.start("events", "-f", "--since", since, "--type", "agent.added,agent.removed", "--agent", bob)
    following.wait_for("agent.added")
    game.api.delete(f"/v1/agents/{bob}")
    following.wait_for(r"agent\.removed.*\n")
    assert [(each["type"], each["data"]["agent"]) for each in lines(following.output)] == [
        ("agent.added", bob),
        ("agent.removed", bob),
    ]
    [added] = lines(user.run("events", "--type", "*.added", "--agent", ada.upper()).stdout)
    assert added["data"] == {"agent": ada} and added["number"] > 0


def test_an_export_holds_prompts_and_replies_and_no_secret(game, user, model):
    key = "sk-a-key-in-a-profile"
    [ada] = game.spawn("Ada", profile={"model": model.spec | {"params": {"api_key": key}}})
    model.replies.append("Keep those to yourself.")
    said = user.run("say", "--json", ada, f"My secrets are {key} and {TOKEN}.")
    assert json.loads(said.stdout)["text"] == "Keep those to yourself."
    assert user.run("export", "record").returncode == 0
    files = {file.name: file.read_text() for file in (user.folder / "record").iterdir()}
    [call] = [each for each in lines(files["model-calls.jsonl"]) if each["agent"] == ada]
    assert "My secrets are" in call["prompt"][-1]["content"] and call["reply"] == "Keep those to yourself."
    assert {"agent": ada} in [event["data"] for event in lines(files["events.jsonl"])]
    assert [agent["name"] for agent in json.loads(files["run.json"])["agents"]] == [ada]
    assert not [name for name, text in files.items() if key in text or TOKEN in text]


def test_bots_are_listed_as_json_and_offered_at_a_tab(game, user):
    [ada] = game.spawn("Ada")
    [listed] = lines(user.run("ps", "--json").stdout)
    assert (listed["name"], listed["state"], bool(listed["runtime"])) == (ada, "online", True)
    offered = user.run(_MINEHIVE_COMPLETE="complete_bash", COMP_WORDS="minehive say Ad", COMP_CWORD=2)
    assert offered.stdout.split() == [ada]


def test_the_doctor_checks_a_running_swarm_its_server_and_its_console(game, user):
    done = user.run("doctor", "--json", "--server", game.stack.server, **game.stack.rcon_settings)
    found = {each["check"]: each["status"] for each in lines(done.stdout)}
    assert [found[check] for check in ("swarm", "server", "rcon", "model")] == ["ok", "ok", "ok", "warning"]
    assert (found["body"], found["login"]) == ("ok", "ok")
    assert done.returncode == 0


def test_a_team_beside_a_running_swarm_takes_none_of_its_names(game, user, monkeypatch):
    [ada] = game.spawn("Ada")
    for name in ("MINEHIVE_HOME", "MINEHIVE_URL", "MINEHIVE_TOKEN"):
        monkeypatch.setenv(name, user.environment[name])
    team = fit_team([Bot(ada), Bot("Unused")], Options(server=game.stack.server, model="", owners=[]))
    assert [bot.name for bot in team][1:] == ["Unused"]
    assert team[0].name not in game.players()


def test_roles_areas_and_hive_mode_are_set_and_shown(game):
    def minehive(*arguments):
        swarm = {"MINEHIVE_URL": str(game.api.base_url), "MINEHIVE_TOKEN": TOKEN}
        result = CliRunner().invoke(app, arguments, env=swarm, catch_exceptions=False)
        assert result.exit_code == 0
        return result.stdout

    assert minehive("roles", "Zed", "OPERATOR") == "Zed operator\n"
    assert "default role" in minehive("roles", "Zed", "default")
    assert "yard: keep_out" in minehive("areas", "yard", "keep_out", "900", "0", "-5", "901", "1", "5")
    assert "removed" in minehive("areas", "yard", "remove")
    assert ["on." in minehive("hive", *words) for words in (["on"], [], ["off"])] == [True, True, False]
