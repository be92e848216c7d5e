"""`minehive backup` and `restore`, and an `up` whose world cannot be saved."""

import json
import stat
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest

from minehive._backup import archive, contents
from minehive._errors import BadInput
from minehive._home import secrets_key, swap
from tests.cli.user import free_ports

FIRST_FORMAT = Path(__file__).with_name("first_backup.bin")
PROFILE = {"name": "Ada", "personality": "dry", "model": {"model": "gpt-4o", "params": {"api_key": "sk-CANARY"}}}


def files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def up(user):
    [port] = free_ports(1)
    started = user.start("up", "--bots", 0, "--port", port, MINEHIVE_TOKEN="token")
    started.wait_for("Press Ctrl-C")
    headers = {"Authorization": "Bearer token"}
    return started, httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60, trust_env=False)


@pytest.mark.long
def test_a_running_swarm_is_backed_up_and_comes_back_without_what_came_later(user):
    started, api = up(user)
    with api:
        api.post("/v1/agents", json={"name": "Ada", "profile": PROFILE}).raise_for_status()
        api.put("/v1/accounts/Real", json={"caches": {"live": {"token": "CANARY"}}}).raise_for_status()
        api.put("/v1/agents/Ada/memory", json={"facts": ["tab\tand \\N and ж"]}).raise_for_status()
        (user.home / "profiles").mkdir()
        (user.home / "profiles" / "Ada.json").write_text(json.dumps(PROFILE))
        made = user.run("backup", "first.backup")
        assert made.returncode == 0 and "did not save" not in made.stderr, made.stderr
        api.post("/v1/agents", json={"name": "Later"}).raise_for_status()
    file, key = user.folder / "first.backup", (user.home / "secrets.key").read_bytes().strip()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with ZipFile(file) as members:
        everything = b"".join(map(members.read, members.namelist()))
        level = members.read("files/world/world.json")
    assert b"dry" in everything and b"CANARY" not in everything and key not in everything
    assert "Stop it" in user.run("restore", file).stderr

    (user.home / "world" / "world.json.new").mkdir()  # in the way of the next save
    saved = files_in(user.home / "world")
    started.process.terminate()
    assert started.process.wait() == 1
    assert "The practice world was not saved: EISDIR" in started.output
    assert files_in(user.home / "world") == saved

    restored = user.run("restore", file)
    assert restored.returncode == 0 and "key" not in restored.stderr, restored.stderr
    assert (user.home / "world" / "world.json").read_bytes() == level
    assert json.loads((user.home / "profiles" / "Ada.json").read_text()) == PROFILE
    [former] = (user.home / "backups").iterdir()
    with ZipFile(former) as members:
        assert b"Later" in members.read("database/gateway.agents")

    (user.home / "secrets.key").unlink()
    started, api = up(user)
    with api:
        assert "Ada's profile (model)" in started.output and "minehive login real" in started.output
        assert [agent["name"] for agent in api.get("/v1/agents").json()] == ["Ada"]
        assert api.get("/v1/agents/Ada/memory").json()["facts"] == ["tab\tand \\N and ж"]
        events = api.get("/v1/events?recent=1000&follow=false").text
        assert "Ada" in events and "Later" not in events
        api.post("/v1/agents", json={"name": "Newcomer"}).raise_for_status()


def test_a_backup_of_the_first_format_restores_on_a_new_machine_and_over_a_broken_database(user):
    (user.home / "postgres" / "data").mkdir(parents=True)
    (user.home / "postgres" / "data" / "rubble").write_text("all that is left")
    restored = user.run("restore", FIRST_FORMAT)
    assert restored.returncode == 0, restored.stderr
    assert "Ada's profile" in restored.stderr and "minehive login real" in restored.stderr
    assert not (user.home / "secrets.key").exists()
    assert [file.read_text() for file in user.home.glob("backups/*/postgres/data/rubble")] == ["all that is left"]

    assert user.run("backup", "again.backup").returncode == 0
    with ZipFile(FIRST_FORMAT) as first, ZipFile(user.folder / "again.backup") as again:
        for name in set(first.namelist()) - {archive.MANIFEST}:
            assert sorted(again.read(name).splitlines()) == sorted(first.read(name).splitlines()), name


def test_no_damage_passes_the_check(tmp_path):
    whole, file = FIRST_FORMAT.read_bytes(), tmp_path / "damaged"
    places = [*range(40), *range(40, len(whole), 97), *range(len(whole) - 100, len(whole))]
    flipped = (whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places)
    for content in (*flipped, *(whole[:at] for at in places), whole + b"\n", whole.decode("latin-1").encode("utf-16")):
        file.write_bytes(content)
        with pytest.raises(BadInput, match=r"damaged or cut short|not a backup"), contents.checked(file):
            pass


@pytest.mark.parametrize(
    ("format", "schemas", "member", "words"),
    [
        (2, {}, "new", "newer minehive"),
        (1, {"gateway": "9999"}, "new", "newer minehive"),
        (1, {"weather": "0001"}, "new", "newer minehive"),
        (1, {}, "files/world/../../outside", "damaged"),
        (1, {}, "files/secrets.key", "damaged"),
    ],
)
def test_a_backup_that_this_release_did_not_write_is_refused(tmp_path, monkeypatch, format, schemas, member, words):
    schemas = {name: {"revision": revision, "tables": {}, "sequences": {}} for name, revision in schemas.items()}
    with monkeypatch.context() as later:
        later.setattr(archive, "FORMAT", format)
        with archive.writing(tmp_path / "file") as members:
            members.writestr(archive.MANIFEST, json.dumps({"release": "9", "made_at": "", "schemas": schemas}))
            members.writestr(member, "")
    with pytest.raises(BadInput, match=words), contents.checked(tmp_path / "file"):
        pass


def test_a_backup_overwrites_nothing_and_leaves_no_draft(tmp_path):
    with pytest.raises(BadInput, match="exists already"), archive.writing(tmp_path / "file"):
        (tmp_path / "file").write_text("mine")
    assert files_in(tmp_path) == {Path("file"): b"mine"}


@pytest.mark.parametrize("renames", range(7))
def test_a_restore_that_dies_halfway_is_finished_by_the_next_start(tmp_path, monkeypatch, renames):
    for folder, names in (("", "postgres world nats token"), (f"{swap.WORK}/new", "postgres world")):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        for name in names.split():
            (tmp_path / folder / name).write_text("new" if folder else "old")
    swap.decide(tmp_path, ["nats"], keep_in=None)
    allowed, rename = iter(range(renames)), Path.rename
    with monkeypatch.context() as dying, suppress(StopIteration):
        dying.setattr(Path, "rename", lambda *paths: (next(allowed), rename(*paths)))
        swap.finish(tmp_path)
    swap.finish(tmp_path)
    assert files_in(tmp_path) == {Path("postgres"): b"new", Path("world"): b"new", Path("token"): b"old"}


def test_a_key_file_is_made_once_and_a_garbled_one_is_left_alone(tmp_path):
    first = secrets_key.kept_keys(tmp_path)
    with (tmp_path / "secrets.key").open("ab") as file:
        file.write(("k" * 40 + "\r\n").encode("utf-16-le"))
    assert secrets_key.kept_keys(tmp_path).split() == [first, "k" * 40]
    (tmp_path / "secrets.key").write_bytes(b"\x80 garbled")
    with pytest.raises(BadInput, match="holds no key"):
        secrets_key.kept_keys(tmp_path)
    assert (tmp_path / "secrets.key").read_bytes() == b"\x80 garbled"
