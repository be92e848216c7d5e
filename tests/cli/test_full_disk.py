"""A disk that fills up is named as the cause. Its free space is made up here."""

import shutil
from threading import Event
from types import SimpleNamespace

import pytest

from minehive._doctor.machine import check_home
from minehive._errors import Problem
from minehive._home.home import Home
from minehive._launcher.disk_watch import DiskWatch
from minehive_gateway.api.problems import problem
from minehive_gateway.api.routes.health import is_ready
from minehive_proto.faults import Fault
from minehive_service import disk
from minehive_store.database import Database, create_async_engine
from tests.cli.user import eventually, free_ports


@pytest.fixture
def leave_free(monkeypatch, tmp_path):
    monkeypatch.setenv(disk.FOLDER_SETTING, str(tmp_path))
    return lambda megabytes: monkeypatch.setattr(
        shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 10**6)
    )


@pytest.mark.parametrize(("megabytes", "status"), [(5000, "ok"), (290, "warning"), (10, "broken")])
def test_doctor_tells_how_much_room_there_is(leave_free, tmp_path, megabytes, status):
    leave_free(megabytes)
    [found] = [each for each in check_home(Home(str(tmp_path / "not" / "yet"))) if each.check == "disk"]
    assert found.status == status and f"{megabytes:,} MB" in found.text


def test_up_warns_once_and_does_not_start_on_a_full_disk(leave_free, tmp_path, capsys):
    watch = DiskWatch(tmp_path)
    for megabytes in (900, 499, 501, 499, 290):
        leave_free(megabytes)
        watch.check()
    assert capsys.readouterr().err.count("nearly full") == 1
    leave_free(10)
    with pytest.raises(Problem, match="is full"):
        watch.check()


def test_a_running_swarm_hears_of_a_full_disk_and_of_its_relief(leave_free, tmp_path, capsys):
    relieved = Event()
    leave_free(0)
    with DiskWatch(tmp_path).watching(relieved.set):
        eventually(lambda: "is full" in capsys.readouterr().err)
        assert not relieved.is_set()
        leave_free(200)
        eventually(relieved.is_set)


async def test_errors_name_the_disk_and_not_the_database(leave_free):
    leave_free(0)
    database = Database(create_async_engine(f"postgresql+asyncpg://nobody@127.0.0.1:{free_ports(1)[0]}/none"))
    for check in (database.check(), is_ready(None)):
        with pytest.raises(Fault, match=r"^The disk with the swarm's data is full \(0 MB free\)"):
            await check
    assert b"is full" in problem(504, "The brain service did not answer within 5 s.").body
