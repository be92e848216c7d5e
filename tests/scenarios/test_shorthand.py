import json

from tests.cli.user import eventually
from tests.support.stories import done


def test_bots_learn_shorthand_use_it_and_teach_it_to_whoever_asks(game, owner):
    ada, bob = game.spawn("Ada", "Bob", profile={"coop_level": 4})
    (cal,) = game.spawn("Cal")

    def ask(target):
        done(game, ada, f'!request("{target}", "inventory")')
        recent = game.api.get("/v1/vocabulary").json()["recent"]
        return [line for line in recent if line["target"] == target and line["form"].startswith("REQ")]

    def short_line():
        return next((line for line in ask(bob) if line["sent_as"] != line["form"]), None)

    line = eventually(short_line)
    code = line["sent_as"].partition("@")[0]
    assert all(each["sent_as"] == each["form"] for each in eventually(lambda: ask(cal)))

    owner.say(f"@{ada} DEF:{line['sent_as']}")
    assert owner.hears(ada, " means ")["text"].endswith(line["form"])
    owner.say(f"@{ada} DEF:?")
    assert owner.hears(ada, f" {code}=REQ:$ inventory")["whisper"]
    game.give(ada, stick=2)
    owner.say(f"@{ada} {code}@mine01")
    assert "stick" in owner.hears(ada, "mine01")["text"]
    owner.say(f"@{cal} {code}@mine02")
    owner.hears(cal, "in full")


def test_a_request_and_an_answer_that_are_too_long_for_one_line_arrive_whole(game, owner):
    (ada,) = game.spawn("Ada")
    colours = ("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray", "cyan", "purple")
    carried = {f"{colour}_stained_glass_pane": count for count, colour in enumerate(colours, 1)}
    game.give(ada, **carried)
    # Escapes make the request longer than a line, which mineflayer then cuts.
    item = "".join(f"\\u{ord(letter):04x}" for letter in "minecraft:light_blue_stained_glass_pane")
    game.rcon(f"tp {owner.name} {game.at(3, 0, 0)}")
    eventually(lambda: owner.name in game.command(ada, "!entities")["data"]["players"])
    owner.say(f'@{ada} REQ:long01 give {{"item":"{item}","count":99}}')
    assert "light_blue_stained_glass_pane" in owner.hears(ada, "RES:long01")["text"]

    owner.say(f"@{ada} REQ:long02 inventory {{}}")
    owner.hears(ada, "}}")
    said = "".join(line["text"] for line in owner.heard(ada)).partition("RES:long02 ")[2]
    assert len(said) > 256 and all(f'"{item}":{count}' in said for item, count in carried.items())
    assert json.loads(said)["success"]
