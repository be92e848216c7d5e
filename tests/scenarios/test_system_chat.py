"""Servers whose plugins send chat as system messages."""

import json

from minehive_runtime.chat.system_lines import WHY_UNHEARD
from tests.cli.user import eventually


def plugin_sends(game, text, to="@a"):
    assert game.rcon(f"tellraw {to} {json.dumps(text)}") == ""


def test_the_owner_is_told_once_why_nobody_answers(game, owner, stranger):
    bots = game.spawn("Ada", "Bob")
    for text in ("[New] Stranger: hello", "[Boss] Owner1: !inventory", "[Boss] Owner1: anyone?"):
        plugin_sends(game, text)
    eventually(lambda: any(owner.heard(bot) for bot in bots))
    plugin_sends(game, "[Boss] Owner1: hello?")
    for bot in bots:  # its answer comes after all else that it had to say
        owner.say(f"/tell {bot} !weather")
        owner.hears(bot, "clear")
    told = [record for bot in bots for record in owner.heard(bot) if "clear" not in record["text"]]
    assert [(record["text"], record["whisper"]) for record in told] == [(WHY_UNHEARD, True)]
    assert not any(stranger.heard(bot) for bot in bots)


def test_lines_of_the_profile_s_patterns_are_obeyed_in_their_speaker_s_role(game, owner, stranger):
    profile = {"chat_patterns": ["[{any}] {name}: {message}"], "whisper_patterns": ["[{name} -> me] {message}"]}
    (ada,) = game.spawn("Ada", profile=profile)
    game.give(ada, oak_log=2)
    plugin_sends(game, f'[New] Stranger: x] Owner1: {ada} !craftRecipe("oak_planks")')
    stranger.hears(ada, "Stranger is a guest")
    plugin_sends(game, '§7[Boss] §cOwner1§r: !craftRecipe("oak_planks")')
    eventually(lambda: game.count(ada, "oak_planks") == 4)
    plugin_sends(game, "[Owner1 -> me] !inventory", to=ada)
    assert owner.hears(ada, "1 oak_log")["whisper"]
