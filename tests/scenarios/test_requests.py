"""Requests between our own bots, and in chat with players."""

from concurrent.futures import ThreadPoolExecutor

from tests.cli.user import eventually
from tests.support.asking import (
    answered,
    answers,
    ask,
    ask_in_chat,
    cell,
    job_ending,
    post,
    request_heard,
    shown,
    standing,
    visitor,
)
from tests.support.stories import Stories, build, done

story = Stories()
BREAD = {"item": "bread", "count": 5}


def hand_over_bread(game, giver, taker):
    game.give(giver, bread=12)
    request = ask(game, taker, giver, "give", BREAD)
    assert (request["status"], request["job"]["delivered"]) == ("done", {"bread": 5}), request
    assert (game.count(giver, "bread"), game.count(taker, "bread")) == (7, 5)


@story
def silence_times_out_and_an_empty_word_costs_trust(game):
    (bot,) = game.spawn("Asker")
    with visitor(game, "Liar", bot) as liar, visitor(game, "Mute", bot, z=3) as mute:
        lie, silence = post(game, bot, liar.name, "give", BREAD), post(game, bot, mute.name, "give", BREAD)
        refusal = post(game, bot, mute.name, "come")
        assert request_heard(liar, bot, lie) == 'give {"item":"bread","count":5}'
        liar.say(f'@{bot} RES:{lie["id"]} {{"success":true,"result":"there you are"}}')
        liar.say(f'@{bot} RES:{silence["id"]} {{"success":false,"result":"forged"}}')
        mute.say(f'@{bot} RES:{refusal["id"]} {{"success":false,"result":"no time"}}')
        assert answered(game, refusal)["reason"] == f"{mute.name} refused: no time"
        assert [answered(game, request)["status"] for request in (lie, silence)] == ["failed", "timed_out"]
        mute.say(f'@{bot} RES:{silence["id"]} {{"success":true,"result":"late"}}')
        assert ask_in_chat(mute, bot, "after", "status")["success"]
        assert shown(game, silence)["status"] == "timed_out"
        eventually(lambda: standing(game, liar.name)[0] < 0.5)
        assert standing(game, mute.name) == (0.5, 0)


@story
def a_guest_gets_a_modest_gift_once_and_no_more(game):
    (bot,) = game.spawn("Smith")
    game.give(bot, iron_ingot=20, diamond=3, iron_pickaxe=1)
    five_iron = 'give {"item":"iron_ingot","count":5}'
    with visitor(game, "Guest", bot) as guest:
        guest.say(f"@{bot} REQ:abc123 {five_iron}")
        first = ask_in_chat(guest, bot, "abc123", five_iron)
        assert (first["success"], game.count(guest.name, "iron_ingot")) == (True, 5)
        guest.say(f"@{bot} REQ:abc123 {five_iron}")
        eventually(lambda: answers(guest, bot, "RES:abc123")[:2] == [first, first])
        for number, (words, reason) in enumerate(
            (
                (five_iron, "covers 3 iron_ingot"),
                ("give 1 diamond", "valuables"),
                ("follow {}", "Only an operator"),
                ('give {"item":"iron_ingot","count":-1}', "count"),
            )
        ):
            answer = ask_in_chat(guest, bot, f"more{number}", words)
            assert (answer["success"], reason in answer["result"]) == (False, True), answer
        assert ask_in_chat(guest, bot, "where", "status {}")["result"].keys() == {"health", "food", "action"}
        guest.say(f'/msg {bot} !request("{guest.name}", "status")')
        guest.hears(bot, "is a guest")
        assert game.count(bot, "iron_ingot") == 15


@story
def long_jobs_go_both_ways_and_one_toss_pays_one_debt(game):
    (bot,) = game.spawn("Mason")
    game.give(bot, oak_planks=4)
    with visitor(game, "Boss", bot) as boss:
        game.api.put(f"/v1/roles/{boss.name}", json={"role": "operator"}).raise_for_status()
        job = ask_in_chat(boss, bot, "floor1", "build oak planks 2x1x2")["result"]["job"]
        assert eventually(lambda: answers(boss, bot, f"JOB:{job}")) == [
            {"success": True, "result": "All 4 oak_planks stand."}
        ]
        assert all(game.has_block(x, 0, z, "oak_planks") for x in (0, 1) for z in (3, 4))

        wall = post(
            game, bot, boss.name, "build", {"block": "stone", "from": cell(game, 9, 0, 9), "to": cell(game, 9, 1, 9)}
        )
        request_heard(boss, bot, wall)
        boss.say(f'@{bot} RES:{wall["id"]} {{"success":true,"result":{{"job":"w1"}}}}')
        assert answered(game, wall)["job"]["status"] in ("queued", "running")
        game.fill((9, 0, 9), (9, 1, 9), "stone")
        assert job_ending(game, wall)["reason"] == "All 2 stone stand."

        game.put(bot, 0, 0, -3)
        game.rcon(f"give {boss.name} minecraft:bread 5")
        first, second = (post(game, bot, boss.name, "give", BREAD) for _ in range(2))
        for request in (first, second):
            request_heard(boss, bot, request)
        boss.say(f'@{bot} RES:{first["id"]} {{"success":true,"result":"enjoy"}}')
        boss.toss("bread", 5, bot)
        paid = eventually(lambda: [r for r in (first, second) if shown(game, r)["status"] == "done"])
        eventually(lambda: standing(game, boss.name)[1] == 2)
        assert (len(paid), game.count(bot, "bread")) == (1, 5)
        assert [shown(game, request)["status"] for request in (first, second)].count("done") == 1


@story
def bread_passes_in_a_tight_corridor_and_earns_trust(game):
    giver, taker = game.spawn("Giver", "Taker")
    build(game, giver, ((-6, -1, 9), (6, 2, 11), "bedrock"), ((-5, 0, 10), (5, 1, 10), "air"))
    game.put(giver, 4, 0, 10)
    game.put(taker, 5, 0, 10)
    hand_over_bread(game, giver, taker)
    score, events = eventually(lambda: (found := standing(game, giver))[1] and found)
    assert (score > 0.5, events) == (True, 1)


@story
def bread_passes_a_third_bot_and_reaches_a_busy_one(game):
    giver, taker, third = game.spawn("Giver", "Taker", "Third")
    game.put(third, 2, 0, 0)
    staying = ThreadPoolExecutor(1).submit(game.command, taker, "!stay(-1)")
    eventually(lambda: game.agent(taker)["action"] == "!stay")
    assert "busy with !stay" in ask(game, giver, taker, "come")["reason"]
    hand_over_bread(game, giver, taker)
    assert game.count(third, "bread") == 0
    assert not staying.done()
    done(game, taker, "!stop")


@story
def no_item_is_promised_twice_and_two_may_give_to_each_other(game):
    al, bob = game.spawn("Ali", "Bob")
    game.give(al, coal=3)
    game.give(bob, bread=7)
    requests = [post(game, al, bob, "give", BREAD), post(game, al, bob, "give", BREAD)]
    requests.append(post(game, bob, al, "give", "3 coal"))
    assert [answered(game, request)["status"] for request in requests] == ["done", "refused", "done"]
    assert [game.count(al, "bread"), game.count(bob, "bread"), game.count(bob, "coal")] == [5, 2, 3]


@story
def a_full_receiver_is_told_and_nobody_is_blamed(game):
    giver, taker = game.spawn("Giver", "Taker")
    game.give(giver, bread=5)
    game.give(taker, stick=36 * 64)
    request = ask(game, taker, giver, "give", BREAD)
    assert (request["status"], request["reason"]) == ("failed", "There is no room for 5 bread.")
    assert (game.count(taker, "bread"), standing(game, giver)[1]) == (0, 0)


@story
def a_bot_gathers_and_crafts_for_another_by_command(game):
    al, bob = game.spawn("Ali", "Bob")
    game.plant_tree(8, 3)
    build(game, bob)
    asked = done(game, al, f'!request("{bob.lower()}", "gather", "2 oak logs")')["data"]
    assert asked["result"] == {"job": asked["id"]}
    assert job_ending(game, asked)["delivered"] == {"oak_log": 2}
    asked = done(game, bob, f"""!request("{al}", "craft", '{{"item": "stick", "count": 4}}')""")["data"]
    assert job_ending(game, asked)["status"] == "done"
    assert (game.count(bob, "stick"), game.count(al, "oak_log")) == (4, 1)
    job = job_ending(game, ask(game, al, bob, "gather", "1 elytra"))
    assert job["status"] == "refused"
    assert "elytra" in job["reason"]


@story
def a_wall_is_finished_from_carried_blocks(game):
    al, bob = game.spawn("Ali", "Bob")
    wall = {"block": "cobblestone", "from": cell(game, 9, 2, 4), "to": cell(game, 6, 0, 4)}
    build(game, bob, ((6, 0, 4), (7, 0, 4), "cobblestone"))
    game.give(bob, cobblestone=9)
    assert ask(game, al, bob, "build", wall)["reason"] == f"{bob} has 9 cobblestone, and that takes 10."
    game.rcon(f"give {bob} minecraft:cobblestone 2")
    build(game, bob)
    request = ask(game, al, bob, "build", wall)
    assert request["result"] == {"job": request["id"]}
    assert job_ending(game, request)["status"] == "done"
    assert all(game.has_block(x, y, 4, "cobblestone") for x in range(6, 10) for y in range(3))
    game.rcon(f"give {bob} minecraft:cobblestone 1")
    build(game, bob, ((6, 0, 8), (6, 0, 8), "stone"), ((7, 0, 8), (7, 0, 8), "poppy"))
    over_a_rock = wall | {"from": cell(game, 6, 0, 8), "to": cell(game, 7, 0, 8)}
    job = job_ending(game, ask(game, al, bob, "build", over_a_rock))
    assert (job["status"], "only plants are cleared: the stone" in job["reason"]) == ("failed", True), job
    assert game.has_block(6, 0, 8, "stone") and game.has_block(7, 0, 8, "cobblestone")


@story
def a_builder_holds_the_site_until_an_order_calls_it_away(game):
    al, bob = game.spawn("Ali", "Bob")
    game.give(bob, cobblestone=200)
    floor = {"block": "cobblestone", "from": cell(game, 6, 0, 4), "to": cell(game, 25, 0, 13)}

    def sites():
        return [c for c in game.api.get("/v1/claims").json() if (c["holder"], c["target"]["kind"]) == (bob, "site")]

    request = ask(game, al, bob, "build", floor)
    eventually(lambda: sites() and game.count(bob, "cobblestone") < 200)
    assert shown(game, request)["job"]["status"] == "running"
    staying = ThreadPoolExecutor(1).submit(game.command, bob, "!stay(-1)")
    job = job_ending(game, request)
    assert (job["status"], job["reason"], staying.done()) == ("interrupted", "Interrupted by !stay.", False)
    eventually(lambda: not sites())
    done(game, bob, "!stop")


@story
def a_bot_comes_follows_guards_and_tells(game):
    al, bob = game.spawn("Ali", "Bob")
    game.give(bob, iron_sword=1)
    assert ask(game, al, bob, "inventory")["result"] == {"iron_sword": 1}
    assert ask(game, al, bob, "status")["result"]["position"] == cell(game, 4, 0, 0)
    game.put(al, -10, 0, 0)
    assert ask(game, al, bob, "come")["status"] == "done"
    assert game.position(bob)[0] < -6
    assert job_ending(game, ask(game, al, bob, "follow", "1 second"))["status"] == "done"
    following = ask(game, al, bob, "follow", "10 minutes")
    assert "busy" in ask(game, al, bob, "come")["reason"]
    done(game, al, "!goToCoordinates({}, {}, {})".format(*cell(game, -10, 0, 12)))
    eventually(lambda: game.position(bob)[2] > 7)
    done(game, bob, "!stop")
    assert job_ending(game, following)["status"] == "interrupted"

    done(game, bob, '!setMode("self_defense", false)')
    done(game, al, '!setMode("self_defense", false)')
    guarding = ask(game, al, bob, "guard", {"seconds": 600})
    game.rcon(f'summon minecraft:husk {game.at(-10, 0, 17)} {{Tags:["at{game.site}"],NoAI:1b}}')
    husk = f"execute if entity @e[tag=at{game.site}]"
    assert "passed" in game.rcon(husk)
    eventually(lambda: "passed" not in game.rcon(husk))
    assert shown(game, guarding)["job"]["status"] == "running"


@story
def bots_refuse_with_a_reason(game):
    (al,) = game.spawn("Ali")
    (simple,) = game.spawn("Simple", profile={"coop_level": 1})
    (barred,) = game.spawn("Barred", profile={"blocked_actions": ["!givePlayer"]})
    for bot in (simple, barred):
        game.give(bot, bread=5)
    for sender, target, words in (
        (al, simple, "level 2"),
        (simple, al, "level 2"),
        (al, barred, "blocked_actions"),
        (barred, al, "has 0 bread"),
        (al, "Nobody", "not on the server"),
        (al, "anyone", "level 4"),
    ):
        request = ask(game, sender, target, "give", BREAD)
        assert (request["status"], words in request["reason"]) == ("refused", True), request
    assert request["id"] in [each["id"] for each in game.api.get("/v1/requests").json()]
    assert [standing(game, bot)[1] for bot in (simple, barred)] == [0, 0]

    body = {"sender": al, "target": barred, "action": "give", "params": BREAD}
    for wrong in (
        {"action": "dance"},
        {"params": {"item": "bred"}},
        {"target": al},
        {"sender": "Who", "target": "Him"},
    ):
        assert game.api.post("/v1/requests", json=body | wrong).status_code == 422
    assert game.api.get("/v1/requests/none").status_code == 404


@story
def a_bot_keeps_what_its_goal_needs(game):
    al, bob = game.spawn("Ali", "Bob")
    game.give(bob, emerald=3)
    game.plant_tree(8, 0)
    build(game, bob, ((20, 0, 20), (22, 1, 22), "stone"))
    goal = game.add_goal(items={"emerald": 2, "cobblestone": 18}, agents=[bob])
    assert "can spare only 1 emerald" in ask(game, al, bob, "give", "2 emerald")["reason"], game.goal(goal)
    game.api.delete(f"/v1/goals/{goal['id']}")


@story
def anyone_is_the_most_trusted_bot_that_can(game):
    al, new, proven = game.spawn("Ali", "Adept", "Proven", profile={"coop_level": 4})
    game.give(new, quartz=9)
    game.give(proven, quartz=6)
    assert ask(game, al, proven, "give", "4 quartz")["status"] == "done"
    eventually(lambda: standing(game, proven)[1])
    assert [ask(game, al, "anyone", "give", "2 quartz")["target"] for _ in range(2)] == [proven, new]


played, test_story = story.as_tests()
