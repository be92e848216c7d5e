"""The bot turns, draws its view and has a scripted model describe it. The tests read the pixels that the model got."""

import base64
import math
import re
import struct
import zlib

from tests.cli.user import eventually
from tests.support.game import GROUND
from tests.support.scripted_model import scripted_model
from tests.support.stories import Stories, build, done

story = Stories()
MIDDLE = (0.5, 0.5)
STILL = {"idle_staring": False, "elbow_room": False}


class Picture:
    """Reads the unfiltered RGB that the body writes."""

    def __init__(self, request):
        text, image = request["messages"][-1]["content"]
        self.facts = text["text"]
        png = base64.b64decode(image["image_url"]["url"].removeprefix("data:image/png;base64,"), validate=True)
        assert png.startswith(b"\x89PNG\r\n\x1a\n")
        self.width, self.height = struct.unpack(">II", png[16:24])
        packed, at = b"", 8
        while at < len(png):
            size, kind = struct.unpack(">I4s", png[at : at + 8])
            packed += png[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
            at += size + 12
        self.rows = zlib.decompress(packed)

    def pixel(self, right, down):
        start = int(down * self.height) * (1 + 3 * self.width) + 1 + 3 * int(right * self.width)
        return tuple(self.rows[start : start + 3])

    def hue(self, right, down):
        pixel = self.pixel(right, down)
        second, most = sorted(pixel)[1:]
        return ("red", "green", "blue")[pixel.index(most)] if most > second + 15 else "none"


def look(game, bot, model, command):
    model.replies.append("Something to see.")
    assert done(game, bot, command)["text"].endswith("Something to see.")
    return Picture(model.requests[-1])


def faces(game, bot, yaw):
    def is_turned():
        own = float(re.search(r"\[(-?[\d.E-]+)f", game.rcon(f"data get entity {bot} Rotation"))[1])
        return math.cos(math.radians(own - yaw)) > 0.99

    return eventually(is_turned)


@story
def the_vision_model_gets_a_picture_of_the_place(game):
    with scripted_model() as chat, scripted_model() as eyes:
        [bot] = game.spawn("Eye", profile={"model": chat.spec, "vision_model": eyes.spec, "modes": STILL})
        build(
            game,
            bot,
            ((10, 0, -2), (10, 3, 2), "red_wool"),
            ((10, 0, -8), (10, 3, -5), "blue_wool"),
            ((-5, -1, -2), (-2, -1, 2), "water"),
        )
        picture = look(game, bot, eyes, f"!lookAtPosition({game.x + 10}, {GROUND + 1}, 0)")
        hues = [picture.hue(*spot) for spot in (MIDDLE, (0.15, 0.48), (0.85, 0.55), (0.5, 0.95), (0.5, 0.02))]
        assert hues == ["red", "blue", "green", "green", "blue"]
        assert f"red_wool at {game.x + 10}, {GROUND + 1}, 0" in picture.facts
        assert bot in eyes.requests[0]["messages"][0]["content"]
        assert faces(game, bot, -90)

        picture = look(game, bot, eyes, f"!lookAtPosition({game.x - 3}, {GROUND - 1}, 0)")
        assert picture.hue(*MIDDLE) == "blue"
        assert "red_wool" not in picture.facts
        assert chat.requests == []


@story
def a_bot_looks_at_a_player_and_with_them(game):
    with scripted_model() as model:
        bot, other = game.spawn("Eye", "Seen", profile={"model": model.spec, "modes": STILL})
        build(game, bot, ((-3, 0, 8), (8, 3, 8), "red_wool"))
        eventually(lambda: other in game.command(bot, "!positions")["data"]["positions"])
        look(game, other, model, f"!lookAtPosition({game.x + 4}, {GROUND + 1}, 8)")

        picture = eventually(
            lambda: (seen := look(game, bot, model, f'!lookAtPlayer("{other}", "at")')).hue(*MIDDLE) == "red" and seen
        )
        assert f"In the middle: {other}" in picture.facts
        red, green, blue = picture.pixel(0.5, 0.62)
        assert red < 50 < min(green, blue)  # the shirt

        eventually(lambda: "middle: red_wool" in look(game, bot, model, f'!lookAtPlayer("{other}", "With")').facts)
        assert faces(game, bot, 0)
        game.put(other, 150, 0, 0)
        model.replies += ["Something to see."] * 100
        eventually(lambda: "too far" in game.command(bot, f'!lookAtPlayer("{other}", "with")')["text"])
        for wrong in (f'!lookAtPlayer("{other}", "behind")', '!lookAtPlayer("Nobody", "at")'):
            assert game.command(bot, wrong)["status"] == "refused"


@story
def vision_can_be_switched_off(game):
    with scripted_model() as model:
        [bot] = game.spawn("Blind", profile={"model": model.spec, "allow_vision": False})
        outcome = game.command(bot, "!lookAtPosition(0, 0, 0)")
        assert outcome["status"] == "refused"
        assert "allow_vision" in outcome["text"]
        assert model.requests == []


played, test_story = story.as_tests()
