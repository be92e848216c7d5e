"""Commands and settings that touch the whole world or swarm, so these run one by one."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.user import eventually
from tests.support.game import GROUND
from tests.support.stories import build, done, failed


@pytest.fixture
def set_area(game):
    names = []

    def put(kind, low, high):
        corners = [{"x": game.x + x, "y": GROUND + y, "z": game.z + z} for x, y, z in (low, high)]
        names.append(kind)
        game.api.put(f"/v1/areas/{kind}", json={"kind": kind, "low": corners[0], "high": corners[1]}).raise_for_status()

    yield put
    for name in names:
        game.api.delete(f"/v1/areas/{name}")


def test_areas_say_where_bots_walk_work_and_open_chests(game, set_area):
    set_area("keep_out", (3, -4, -3), (6, 9, 3))
    set_area("work", (0, -4, -9), (12, 9, 9))
    set_area("chests", (0, 0, 8), (0, 0, 8))
    (ada,) = game.spawn("Ada")
    game.give(ada, stick=2)
    clay = [((x, 0, 0), (x, 0, 0), "clay") for x in (-2, 4, 10)]
    build(game, ada, *clay, ((0, 0, -2), (0, 0, -2), "chest"), ((0, 0, 8), (0, 0, 8), "chest"))

    assert failed(game, ada, '!collectBlocks("clay", 3)', "not_allowed")["data"]["broken"] == 1
    assert [game.has_block(x, 0, 0, "clay") for x in (-2, 4, 10)] == [True, True, False]
    assert "keep-out" in failed(game, ada, f"!goToCoordinates({game.x + 5}, {GROUND}, 1, 0)", "no_path")["text"]
    game.put(ada, 0, 0, 0)
    done(game, ada, '!putInChest("stick", 2)')
    assert "stick" in game.rcon(f"data get block {game.at(0, 0, 8)} Items")
    game.put(ada, -6, 0, 0)
    failed(game, ada, '!placeHere("clay_ball")', "not_allowed")


def test_time_weather_and_go_to_bed(game):
    (ada,) = game.spawn("Ada")
    parts = [((x, 0, 0), (x, 0, 0), f"red_bed[facing=east,part={part}]") for x, part in ((6, "foot"), (7, "head"))]
    build(game, ada, *parts)
    before = game.rcon("time query daytime").split()[-1]
    try:
        game.rcon("gamerule playersSleepingPercentage 101")  # or a lone sleeper ends the night after 5 s
        game.rcon("time set 6000")
        game.rcon("weather rain")
        eventually(lambda: game.command(ada, "!time")["text"] == "It is 12:00 (afternoon).")
        eventually(lambda: game.command(ada, "!weather")["data"] == {"weather": "rain"})
        game.rcon("weather clear")
        failed(game, ada, "!goToBed", "not_night")

        game.rcon("time set 14000")
        with ThreadPoolExecutor() as pool:
            for wake, status in (
                (lambda: done(game, ada, "!stop"), "interrupted"),
                (lambda: game.rcon("time set 1000"), "done"),
            ):
                sleeping = pool.submit(game.command, ada, "!goToBed")
                eventually(lambda: game.has_block(7, 0, 0, "red_bed[occupied=true]"))
                wake()
                assert sleeping.result()["status"] == status, sleeping.result()
                eventually(lambda: game.has_block(7, 0, 0, "red_bed[occupied=false]"), 10)
    finally:
        game.rcon("gamerule playersSleepingPercentage 100")
        game.rcon("weather clear")
        game.rcon(f"time set {before}")
