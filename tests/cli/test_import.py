"""`minehive import`, and the `up` that follows it."""

import json
import stat

import httpx
import pytest

from tests.cli.user import free_ports
from tests.support.scripted_model import scripted_model

KEY = "sk-from-mindcraft"
SCRIPT = """
import { writeFileSync } from 'fs'
writeFileSync('was-run', '')
const settings = {
    "base_profile": "assistant", // or survival
    "profiles": ["./andy.json", "./profiles/jill.json", "./gone.json",],
    "language": "en",
    "allow_insecure_coding": true,
    "blocked_actions": ["!checkBlueprint", "!discard"],
    "speak": false,
}
export default settings
"""
MEMORY = {
    "memory": "The base is by the birch lake.",
    "turns": [{"role": "user", "content": "Steve: hello"}, {"role": "assistant", "content": "Hello, Steve."}],
    "self_prompting_state": 1,
    "self_prompt": "Build a hut",
}


def mindcraft(folder, model="gpt-4o-mini"):
    files = {
        "andy.json": {"name": "andy", "model": model, "allow_insecure_coding": True, "speak_model": "system"},
        "profiles/jill.json": {"name": "Jill", "model": model, "skin": {"model": "slim", "path": "jill.png"}},
        "profiles/spare.json": {"name": "Spare"},
        "keys.json": {"OPENAI_API_KEY": KEY, "GEMINI_API_KEY": ""},
        "bots/andy/memory.json": MEMORY,
        "bots/Jill/memory.json": {"memory": ["not", "text"]},
        "bots/Old/memory.json": MEMORY,
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    (folder / "settings.js").write_text(SCRIPT)
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_lists_what_it_left_out_and_overwrites_nothing_unasked(user):
    source = mindcraft(user.folder / "mindcraft")
    before = contents(user.folder)
    done = user.run("import", source)
    taken, left_out = done.stdout.split("Left out")
    assert "andy (with its memory), Jill\n" in taken
    for word in ("gone.json", "spare.json", "Old", "speak_model", "skin.path", "summary", '!goal("Build a hut")'):
        assert word in left_out
    assert left_out.count("allow_insecure_coding") == 2
    assert KEY not in done.stdout + done.stderr
    home = contents(user.home)
    assert contents(user.folder) == before | home
    assert not any(b"allow_insecure_coding" in text for text in home.values())
    assert stat.S_IMODE((user.home / "keys.json").stat().st_mode) == 0o600

    assert user.run("import", source).returncode == 0
    (user.home / "keys.json").write_text('{"OPENAI_API_KEY": "newer", "XAI_API_KEY": "mine"}')
    (user.home / "settings.json").write_text("{}")
    edited = contents(user.home)
    refused = user.run("import", source)
    assert refused.returncode == 2
    assert all(word in refused.stderr for word in ("keys.json", "settings.json", "--force"))
    assert contents(user.home) == edited
    assert user.run("import", source, "--force").returncode == 0
    assert json.loads((user.home / "keys.json").read_text()) == {"OPENAI_API_KEY": KEY, "XAI_API_KEY": "mine"}


@pytest.mark.timeout(600)
@pytest.mark.long
def test_up_starts_the_imported_bots_with_their_keys_settings_and_memory(user):
    with scripted_model() as model:
        source = mindcraft(user.folder / "mindcraft", model.spec)
        user.run("import", source)
        port = free_ports(1)[0]
        settings = {"MINEHIVE_PORT": port, "MINEHIVE_WORLD_PORT": 0, "MINEHIVE_TOKEN": "token"}
        up = user.start("up", **settings)
        up.wait_for("Online: andy, Jill")
        holders = [process for process in up.descendants() if KEY in str(process.environ())]
        assert holders
        assert all("minehive_brain" in process.cmdline() for process in holders)
        assert "blocked" in user.run("say", "andy", '!discard("dirt", 1)', **settings).stdout

        model.replies.append("By the lake.")
        assert user.run("say", "andy", "Where is the base?", **settings).stdout == "By the lake.\n"
        assert MEMORY["memory"] in json.dumps(model.requests[-1])
        assert json.loads(user.run("usage", "--json", **settings).stdout)["agents"]["andy"]["calls"] == 1
        assert "andy" in user.run("usage", **settings).stdout

    api = httpx.Client(base_url=f"http://127.0.0.1:{port}/v1", headers={"Authorization": "Bearer token"})
    with api:
        api.put("/agents/andy/memory", json={"summary": "The base has moved."}).raise_for_status()
        up.process.terminate()
        up.process.wait()
        user.run("import", source)
        user.start("up", **settings).wait_for("andy has a memory already")
        assert api.get("/agents/andy/memory").json()["summary"] == "The base has moved."
