"""`minehive run`, from nothing to a verified result."""

import json
import signal
from contextlib import closing

import pytest

from minehive._servers.rcon import Rcon, RconLogin
from minehive_proto.basics import Address
from tests.cli.user import eventually, free_ports, is_alive

FIELDS = ["id", "success", "score", "reason", "seconds", "agents", "model_calls", "tokens"]


def crafting(target, *inventories, **more):
    initial = {str(index): inventory for index, inventory in enumerate(inventories)}
    return {"type": "techtree", "target": target, "agent_count": len(initial), "initial_inventory": initial} | more


def results_of(done):
    return {line["id"]: line for line in map(json.loads, done.stdout.splitlines())}


@pytest.mark.timeout(600)
def test_three_bots_make_three_stone_pickaxes(user):
    done = user.run("run", "3 stone_pickaxe", "--bots", 3, "--seed", 1, "--json", "--export", "record")
    assert done.returncode == 0, done.stdout + done.stderr
    [result] = results_of(done).values()
    assert list(result) == FIELDS
    assert (result["success"], result["score"], result["agents"], result["model_calls"]) == (True, 1, 3, 0)
    assert "holds 3 stone_pickaxe" in result["reason"]
    assert not list((user.home / "runs").iterdir())

    files = {file.name: file.read_text() for file in (user.folder / "record").iterdir()}
    run = json.loads(files["run.json"])
    assert (run["seed"], run["versions"]["minecraft"], run["settings"]["server"]) == (1, "1.21.4", None)
    assert files["results.jsonl"] == done.stdout
    assert json.loads(files["goals.jsonl"])["status"] == "done"
    assert '"goal.ended"' in files["events.jsonl"]


@pytest.mark.timeout(600)
@pytest.mark.long
def test_one_start_serves_a_file_of_tasks_of_every_type_and_team_size(user):
    gold = {"gold_ingot": 1}
    wall = {"coordinates": [40, -60, 40], "placement": [["stone", "air", "stone"]]}
    tasks = {
        "five": crafting("golden_helmet", gold | {"crafting_table": 1}, gold, gold, gold, gold),
        "helmet_is_gone": crafting("golden_helmet", {"gold_ingot": 1}, {"netherite_scrap": 1}, timeout=5),
        "not_in_this_version": crafting("copper_pickaxe", {}, {}),
        "wall": crafting(None, {"stone": 1}, {"stone": 1}, type="construction", blueprint={"levels": [wall]}),
        "hells_kitchen": crafting(["bread", "sugar"], {"sugar": 1}, {"wheat": 2}, {}, type="cooking"),
    }
    (user.folder / "tasks.json").write_text(json.dumps(tasks))
    done = user.run("run", "--task", "tasks.json", "--json", "--export", "record")
    results = results_of(done)
    assert [(name, result["score"], result["agents"]) for name, result in results.items()] == [
        ("five", 1, 5),
        ("helmet_is_gone", 0, 2),
        ("not_in_this_version", 0, 2),
        ("wall", 100, 2),
        ("hells_kitchen", 1, 3),
    ], done.stdout + done.stderr
    assert "gold" in results["helmet_is_gone"]["reason"]
    assert results["hells_kitchen"]["reason"] == "Andy holds 1 bread. Jill holds 1 sugar."
    assert list(results["wall"])[: len(FIELDS)] == FIELDS
    goals = map(json.loads, (user.folder / "record/goals.jsonl").read_text().splitlines())
    assert [goal["task"] for goal in goals] == ["five", "helmet_is_gone", "wall", "hells_kitchen"]
    assert "Solved 3 of 5" in done.stderr
    assert done.returncode == 1


@pytest.mark.long
def test_a_task_on_a_named_server_leaves_no_table_or_item_behind(user):
    port, rcon_port = free_ports(2)
    world = user.start("world", "--flat", "--port", port, "--rcon-port", rcon_port, MINEHIVE_RCON_PASSWORD="secret")
    world.wait_for("RCON")
    with closing(Rcon(RconLogin(Address(host="127.0.0.1", port=rcon_port), "secret"))) as console:
        console.run("gamerule doMobSpawning false")
    tasks = {"bow": crafting("bow", {"stick": 3, "crafting_table": 1}, {"string": 3})}
    (user.folder / "tasks.json").write_text(json.dumps(tasks))
    # The world listens on IPv4 only, while localhost may mean IPv6 first.
    settings = {"MINEHIVE_RCON": f"localhost:{rcon_port}", "MINEHIVE_RCON_PASSWORD": "secret"}
    done = user.run("run", "--task", "tasks.json", "--server", f"localhost:{port}", "--overwrite-world", **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "holds 1 bow" in done.stdout
    console = Rcon(RconLogin(Address(host="127.0.0.1", port=rcon_port), "secret"))
    assert console.run("fill -30 -60 -30 30 -59 30 air replace crafting_table") == "No blocks were filled"
    assert console.run("kill @e[type=item]") == "No entity was found"
    console.close()


@pytest.mark.long
def test_no_process_is_left_after_kill_9_or_ctrl_c_and_no_state_either(user):
    killed = user.start("run", "3 stone_pickaxe", "--bots", 1)
    killed.wait_for("Goal")
    family = killed.descendants()
    assert {"postgres", "nats-server"} <= {process.name() for process in family}
    killed.process.kill()
    eventually(lambda: not any(map(is_alive, family)), seconds=40)
    assert list((user.home / "runs").iterdir())

    interrupted = user.start("run", "3 stone_pickaxe", "--bots", 1)
    interrupted.wait_for("Goal")
    family = interrupted.descendants()
    interrupted.process.send_signal(signal.SIGINT)
    assert interrupted.process.wait() == 130
    eventually(lambda: not any(map(is_alive, family)), seconds=5)
    assert "Traceback" not in interrupted.output
    assert not list((user.home / "runs").iterdir())
