"""An operator protects a home and shares a chest in it, from chat."""

from tests.support.asking import visitor
from tests.support.game import GROUND
from tests.support.stories import build, done, failed


def areas(game):
    def corner(point):
        return point["x"] - game.x, point["y"] - GROUND, point["z"] - game.z

    listed = game.api.get("/v1/areas").json()
    return {area["name"]: (area["kind"], corner(area["low"]), corner(area["high"])) for area in listed}


def test_a_protected_home_stays_whole_and_its_shared_chest_is_used(game, model, stranger):
    (far,) = game.spawn("Far", at=(0, 0, 200), profile={"model": model.spec})
    (ada,) = game.spawn("Ada", profile={"model": model.spec})
    halves = {(-3, 0, 3): "chest[facing=north,type=left]", (-2, 0, 3): "chest[facing=north,type=right]"}
    others = {(1, 0, 0): "barrel", (2, 0, 2): "furnace", (3, 0, -3): "oak_log"}
    build(game, ada, *((cell, cell, block) for cell, block in (halves | others).items()))
    game.rcon(f"item replace block {game.at(-3, 0, 3)} container.0 with minecraft:oak_planks 12")
    game.rcon(f"item replace block {game.at(1, 0, 0)} container.0 with minecraft:oak_planks 12")
    with visitor(game, "Host", ada) as host:
        game.api.put(f"/v1/roles/{host.name}", json={"role": "operator"}).raise_for_status()
        place, chest = f"{host.name}-place-1", f"{host.name}-chest-1"
        try:
            host.say("!protect")  # the bot that answers is too far off to see the player
            assert host.hears(far, f'Protected "{place}"')["whisper"]
            host.look_at(game.x - 2.5, GROUND - 1, -2)
            host.say("!shareChest")
            host.hears(far, "You are looking at grass_block")
            host.look_at(game.x - 1.5, GROUND + 0.5, 3.5)
            host.say("!shareChest")
            host.hears(far, "Shared the double chest")
            marked = {place: ("protected", (-19, -32, -16), (13, 32, 16)), chest: ("shared", (-3, 0, 3), (-2, 0, 3))}
            assert areas(game) == marked

            model.replies = ["!unprotect", "!shareChest", "Done."]
            host.say(f"{ada}, open the place up")
            host.hears(ada, "An operator has to type !shareChest")
            for line in ("!areas", "!unprotect", '!protect(4, "mine")'):
                stranger.say(f"{ada} {line}")
            stranger.say(f"{ada} !weather")
            stranger.hears(ada, "clear")
            assert areas(game) == marked and not any(str(game.x - 3) in line["text"] for line in stranger.heard())

            game.api.delete(f"/v1/agents/{far}")
            game.give(ada, raw_iron=1, coal=1)
            assert "protected" in game.command(ada, '!collectBlocks("oak_log", 1)')["text"]
            assert "!shareChest" in game.command(ada, '!smeltItem("raw_iron")')["text"]
            done(game, ada, f'!task("1 wooden_pickaxe for {host.name}")')
            assert game.count(host.name, "wooden_pickaxe") == 1 and game.has_block(3, 0, -3, "oak_log")
            assert "12" in game.rcon(f"data get block {game.at(1, 0, 0)} Items[0].count").rpartition(":")[2]

            host.say("!unshareChest")
            host.hears(ada, "is no longer shared")
            failed(game, ada, '!takeFromChest("oak_planks", 1)', "not_allowed")
            host.say("!areas")
            host.hears(ada, f'"{place}": protected from')
            game.rcon(f"tp {host.name} {game.at(0, 0, -250)}")
            host.say("!unprotect")
            host.hears(ada, "No bot can see you")
            host.say(f'!unprotect("{place.upper()}")')
            host.hears(ada, "is no longer protected")
            assert areas(game) == {}
        finally:
            for name in (place, chest):
                game.api.delete(f"/v1/areas/{name}")
