"""Deals as an operator and as a player make them."""

import json

from tests.cli.user import eventually


def offer(game, sender, target, give, want, **more):
    answer = game.api.post("/v1/deals", json={"sender": sender, "target": target, "give": give, "want": want, **more})
    assert answer.status_code == 202, answer.text
    return answer.json()


def shown(game, deal):
    return game.api.get(f"/v1/deals/{deal['id']}").json()


def ending(game, deal, seconds=180):
    def ended():
        now = shown(game, deal)
        return "id" in now and now["status"] not in ("negotiating", "struck") and now

    return eventually(ended, seconds)


def latest(game, party):
    return game.api.get("/v1/deals", params={"party": party}).json()


def reply(player, bot, ref, *keywords, number=1):
    """Waits for the bot's `number`th form about this deal, of those named. Returns its keyword and its rest."""

    def heard():
        heads = [(keyword, f"@{player.name} {keyword}:{ref}") for keyword in keywords]
        lines = [record["text"] for record in player.heard(bot)]
        found = [
            (key, line.removeprefix(head).strip()) for line in lines for key, head in heads if line.startswith(head)
        ]
        return found[number - 1 : number]

    keyword, rest = eventually(heard, 90)[0]
    return keyword, json.loads(rest) if rest.startswith("{") else rest


def offer_in_chat(player, bot, ref, **terms):
    player.say(f"@{bot} OFFER:{ref} {json.dumps(terms)}")
    return reply(player, bot, ref, "ACCEPT", "COUNTER", "REJECT")
