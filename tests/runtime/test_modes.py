"""The modes, with made-up senses, a scripted body and a virtual clock."""

import asyncio
import itertools
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from minehive_proto.basics import Outcome, Place, Position
from minehive_proto.profiles.profile import Notes, Profile
from minehive_proto.skills.walking import Stay
from minehive_proto.world.belongings import Permit
from minehive_runtime.body_link.arbiter import Arbiter, Rank
from minehive_runtime.body_link.frames import Ended, Sensed, Senses, SkillResult
from minehive_runtime.body_link.limbs import Limbs
from minehive_runtime.body_link.remote_body import RemoteBody
from minehive_runtime.modes import catalogue
from minehive_runtime.modes.catalogue import MODES, mode
from minehive_runtime.modes.diet import best_food
from minehive_runtime.modes.reflexes import Reflexes
from minehive_runtime.modes.view import View
from minehive_runtime.notebook import Notebook
from minehive_service.background import Tasks

SPEC_ORDER = [
    *("self_preservation", "hunting", "cowardice", "self_defense", "unstuck"),
    *("item_collecting", "torch_placing", "idle_staring", "cheat_mode", "auto_eat"),
]
ACTING = [mode for mode in MODES if mode.act and mode.act.__module__.startswith("minehive_runtime.")]
HERE = {"x": 1, "y": 2, "z": 3}


def seen(name, distance):
    return {"id": 7, "name": name, "distance": distance}


def hit_by(name, number=1, **more):
    return {"number": number, "attacker": seen(name, 2), **more}


class Rig:
    """A bot whose body does nothing until the test ends a skill, and stops one when told to."""

    def __init__(self, modes=MODES, profile=None, reserved=()):
        self.acts, self.progress = [], {}
        self.now = time.monotonic()
        self.body, self.arbiter = RemoteBody("Ada", self._obey), Arbiter()
        self.body.online = True
        self.notebook = Notebook(Notes(), None, None)
        session = SimpleNamespace(lease=SimpleNamespace(profile=Profile(modes=profile or {})), notebook=self.notebook)
        self.reflexes = Reflexes(self.body, self.arbiter, Tasks(), session, lambda _: set(reserved), modes)
        self.body.on_urgent_sense = lambda: self.reflexes.tick(self.now)

    def _obey(self, order):
        if order.op == "act":
            self.acts.append(order)
        elif order.op == "leave":
            self.body.receive(Ended(kind="ended", bot="Ada", cause="left"))
        else:
            self._answer(order.id, "interrupted", self.progress)

    def _answer(self, id, status, data):
        result = SkillResult(kind="result", bot="Ada", id=id, status=status, text="Ended.", data=data)
        asyncio.get_running_loop().call_soon(self.body.receive, result)

    @property
    def skills(self):
        return [act.skill for act in self.acts]

    async def settle(self):
        for _ in range(20):
            await asyncio.sleep(0)

    async def sense(self, **changed):
        self.body.receive(Sensed(kind="senses", bot="Ada", changed=Senses(**changed)))
        await self.settle()

    async def tick(self, seconds=0.05):
        self.now += seconds
        self.reflexes.tick(self.now)
        await self.settle()

    async def end(self, status="done", **data):
        self._answer(self.acts[-1].id, status, data)
        await self.settle()

    async def start(self, skill, label="!work", rank=Rank.ORDER, **args):
        async def job():
            with Limbs(self.body, self.arbiter, label, rank, 600) as limbs:
                return await limbs.act(skill, **args)

        task = asyncio.create_task(job())
        await self.settle()
        return task


def stay(limbs, _view):
    """An act that needs nothing of the senses."""
    return limbs.perform(Stay())


def test_the_spec_modes_keep_the_spec_order():
    assert [mode.name for mode in MODES if mode.name in SPEC_ORDER] == SPEC_ORDER


HUNGRY = {"food": 10, "prey": [seen("cow", 9)]}
BREAD = {"foods": {"bread": 5}}
DARK = {"light": 0, "inventory": {"torch": 1}}


@pytest.mark.parametrize(
    ("senses", "skill"),
    [
        ({}, None),
        ({"hazard": "lava", "burning": True}, "escape"),
        ({"burning": True}, "extinguish"),
        ({"submerged": True, **HUNGRY}, "breathe"),
        ({"health": 4, "hurt": hit_by("zombie")}, "flee"),
        ({"health": 4, "hurt": {"number": 1}, "food": 17, **BREAD}, "eat"),
        ({"health": 4, "hurt": {"number": 1}}, None),
        (HUNGRY, "attack"),
        ({**HUNGRY, "food": 20}, None),
        ({**HUNGRY, **BREAD}, "eat"),
        ({**HUNGRY, "monsters": [seen("zombie", 3)]}, "defend"),
        ({"health": 8, "hurt": hit_by("zombie")}, "flee"),
        ({"health": 9, "hurt": hit_by("zombie")}, "defend"),
        ({"health": 9, "hurt": hit_by("Owner1", by_player=True)}, None),
        ({"monsters": [seen("zombie", 12)]}, None),
        ({"stuck_ticks": 30}, None),
        ({"stuck_ticks": 40}, "unstick"),
        ({"grave": HERE}, "recover"),
        ({"drop": seen("bread", 4)}, "pickUp"),
        ({"drop": seen("bread", 4), "monsters": [seen("creeper", 5)]}, "flee"),
        ({"drop": seen("bread", 4), "monsters": [seen("creeper", 11)]}, None),
        (DARK, "torch"),
        ({**DARK, "light": 7}, None),
        ({"better_armor": ["iron_boots"], "inventory": {"iron_boots": 1}}, "equip"),
        ({"crowded": True}, "makeRoom"),
        ({"crowded": True, "handover_near": True}, None),
        ({"untidy": True}, "tidy"),
        ({"untidy": True, "monsters": [seen("zombie", 15)]}, None),
        ({"company": seen("cow", 4)}, "stare"),
        ({"health": 0, "hazard": "lava"}, None),
    ],
)
async def test_what_an_idle_bot_does(senses, skill):
    rig = Rig()
    await rig.sense(**senses)
    await rig.tick()
    assert rig.skills == ([skill] if skill else [])


@pytest.mark.parametrize(("first", "second"), list(itertools.combinations(ACTING, 2)), ids=lambda mode: mode.name)
async def test_of_two_modes_that_are_due_the_earlier_wins(first, second):
    rig = Rig(
        [replace(mode, act=mode.act and stay, when=lambda _, mode=mode: mode in (first, second)) for mode in MODES]
    )
    await rig.tick()
    assert rig.arbiter.holder.label == first.name


@pytest.mark.parametrize(("running", "due"), list(itertools.permutations(ACTING, 2)), ids=lambda mode: mode.name)
async def test_which_mode_cuts_into_which(running, due):
    wanted = {running.name}
    rig = Rig([replace(mode, act=mode.act and stay, when=lambda _, mode=mode: mode.name in wanted) for mode in MODES])
    await rig.tick()
    wanted.add(due.name)
    await rig.tick()
    is_earlier = MODES.index(due) < MODES.index(running)
    saves_life = due.name in ("self_preservation", "sleeping", "cowardice", "self_defense")
    is_lured = running.is_pastime and not due.is_pastime and (not running.is_absorbing or due.name == "auto_eat")
    cuts_in = is_lured or (saves_life and (is_earlier or running.name == "hunting"))
    assert rig.arbiter.holder.label == (due if cuts_in else running).name


@pytest.mark.parametrize("rank", [Rank.STEP, Rank.ORDER])
async def test_a_hit_interrupts_without_waiting_for_the_tick_and_the_job_resumes(rank):
    rig = Rig()
    job = await rig.start("collect", rank=rank, blocks=["stone"], count=5)
    rig.progress = {"broken": 2, "gained": {"cobblestone": 2, "dirt": 1}, "rest": {"count": 3}}
    await rig.sense(hurt=hit_by("zombie"))
    assert rig.skills == ["collect", "defend"]
    await rig.sense(hurt={"number": 1})
    await rig.end()
    assert (rig.acts[-1].args, rig.acts[-1].permit) == ({"blocks": ["stone"], "count": 3, "prospects": False}, Permit())
    await rig.end(broken=3, gained={"cobblestone": 3})
    outcome = job.result()
    assert (outcome.status, outcome.data) == ("done", {"broken": 5, "gained": {"cobblestone": 5, "dirt": 1}})
    assert "5 cobblestone" in outcome.text


async def test_tidying_waits_a_minute_after_a_job_or_a_stop_and_gives_way_to_a_step():
    rig = Rig()
    rig.arbiter.stop("Stopped.")
    await rig.sense(untidy=True)
    await rig.tick()
    await rig.tick(59)
    assert rig.skills == []
    await rig.tick(2)
    assert (rig.skills, rig.reflexes.doing) == (["tidy"], None)
    await rig.sense(drop=seen("stick", 2))
    await rig.tick(1)
    assert rig.skills == ["tidy"]  # or it would leave its pillar for every log that falls
    await rig.sense(drop=None)
    await rig.start("go", rank=Rank.STEP, position=HERE)
    await rig.tick()
    await rig.end()
    await rig.tick(9)
    assert rig.skills == ["tidy", "go"]
    await rig.tick(2)
    assert rig.acts[-1].args["radius"] == 24


@pytest.mark.parametrize("is_through", [True, False])
async def test_a_bot_tidies_near_by_soon_after_its_last_step_and_spares_the_goals_items(is_through):
    rig = Rig(reserved=["dirt"])
    await rig.start("go", rank=Rank.STEP, position=HERE)
    await rig.sense(untidy=True)
    await rig.tick()
    rig.arbiter.job.is_through = is_through
    await rig.end()
    await rig.tick(4)
    assert rig.skills == ["go"]
    await rig.tick(2)
    near = {"radius": 24, "leaves_cover": True, "takes_stations": False, "spared": ["dirt"], "helps": True}
    assert [act.args for act in rig.acts[1:]] == [near] * is_through
    if is_through:
        await rig.end()
    await rig.tick(60)
    assert rig.acts[-1].args == near | {"radius": 256, "takes_stations": is_through}


@pytest.mark.parametrize(("time", "radius", "leaves_cover"), [(1000, 256, True), (11000, 64, True), (15000, 24, False)])
async def test_tidying_keeps_nearer_as_night_falls(time, radius, leaves_cover):
    rig = Rig()
    await rig.sense(untidy=True, time_of_day=time)
    await rig.tick()
    usual = {"takes_stations": True, "spared": [], "helps": False}
    assert rig.acts[0].args == usual | {"radius": radius, "leaves_cover": leaves_cover}


async def test_a_skill_that_cannot_resume_ends_as_interrupted():
    rig = Rig()
    job = await rig.start("runCode", code="")
    rig.progress = {"rest": None}
    await rig.sense(hazard="fire")
    assert (job.result().status, job.result().text) == ("interrupted", "Interrupted by self_preservation.")


async def test_an_order_waits_for_a_rescue_but_ends_an_errand():
    rig = Rig()
    await rig.sense(hazard="fire")
    job = await rig.start("go", position=HERE)
    assert rig.skills == ["escape"]
    await rig.sense(hazard=None, drop=seen("bread", 4))
    await rig.end()
    await rig.end()
    assert job.result().status == "done"
    await rig.tick(5)
    await rig.start("dig", position=HERE)
    assert rig.skills == ["escape", "go", "pickUp", "dig"]


@pytest.mark.parametrize(("label", "skills"), [("!followPlayer", ["go", "torch"]), ("!goToPlayer", ["go"])])
async def test_errands_interrupt_only_following(label, skills):
    rig = Rig()
    await rig.start("go", label, position=HERE)
    await rig.sense(**DARK)
    await rig.tick()
    assert rig.skills == skills


async def test_staring_never_starves_eating():
    rig = Rig()
    await rig.sense(company=seen("cow", 4), food=10, **BREAD)
    await rig.tick()
    assert rig.reflexes.doing is None
    await rig.tick()
    assert rig.skills == ["stare", "eat"]


async def test_nobody_eats_during_a_handover():
    rig = Rig()
    await rig.start("receive", player="Bob", items={"stick": 1})
    await rig.sense(**HUNGRY, **BREAD)
    await rig.tick()
    assert rig.skills == ["receive"]


async def test_what_a_goal_needs_is_left_alone_until_the_bot_starves():
    rig = Rig(reserved={"torch", "bread"})
    await rig.sense(food=10, **DARK, **BREAD)
    await rig.tick()
    assert rig.skills == []
    await rig.sense(food=6)
    await rig.tick()
    assert rig.skills == ["eat"]


def test_the_best_food_is_filling_wholesome_and_not_wasted():
    foods = {"cooked_beef": 8, "bread": 5, "rotten_flesh": 4, "pufferfish": 1}
    assert [best_food(View(Senses(food=food, foods=foods))) for food in (10, 14)] == ["cooked_beef", "bread"]
    scraps = {"rotten_flesh": 4, "pufferfish": 1}
    assert [best_food(View(Senses(food=food, foods=scraps))) for food in (10, 6)] == [None, "rotten_flesh"]


async def test_a_mode_that_keeps_failing_backs_off():
    rig = Rig()
    await rig.sense(drop=seen("bread", 4))
    starts = []
    for second in range(130):
        await rig.tick(1.001)
        if len(rig.acts) > len(starts):
            starts.append(second)
            await rig.end("failed")
    assert [later - earlier for earlier, later in itertools.pairwise(starts)] == [1, 2, 4, 8, 16, 32, 60]


async def test_a_cornered_coward_fights():
    rig = Rig()
    await rig.sense(health=7, hurt=hit_by("zombie"))
    await rig.end("failed")
    await rig.tick()
    assert rig.skills == ["flee", "defend"]


async def test_a_walker_that_cannot_work_free_fails_as_stuck():
    rig = Rig()
    job = await rig.start("go", position=HERE)
    await rig.sense(stuck_ticks=40)
    await rig.tick()
    await rig.end("failed", code="stuck")
    assert (rig.skills, job.result().status, job.result().data) == (["go", "unstick"], "failed", {"code": "stuck"})


async def test_death_ends_a_paused_job_and_is_noted():
    rig = Rig()
    job = await rig.start("collect", blocks=["stone"], count=5)
    rig.progress = {"broken": 2, "rest": {"count": 3}}
    await rig.sense(hazard="lava")
    await rig.sense(health=0, death={"number": 1, "position": HERE})
    assert (job.result().status, job.result().data) == ("failed", {"broken": 2, "code": "died"})
    assert rig.notebook.notes.places == {"last_death_position": Place(**HERE)}


async def test_a_change_of_dimension_ends_the_job_and_a_death_there_is_noted_there():
    rig, below = Rig(), HERE | {"dimension": "the_nether"}
    await rig.sense(position=HERE)
    await rig.tick()
    job = await rig.start("collect", blocks=["stone"], count=5)
    await rig.sense(position=below)
    await rig.tick()
    assert (job.result().status, job.result().data["code"]) == ("failed", "other_dimension")
    await rig.sense(health=0, death={"number": 1, "position": below})
    assert rig.notebook.notes.places == {"last_death_position": Place(**below)}


async def test_a_visitor_to_the_nether_goes_home_when_idle_even_after_a_new_login():
    rig, below = Rig(), HERE | {"dimension": "the_nether"}
    await rig.sense(position=HERE)
    await rig.tick()
    job = await rig.start("cross", to="the_nether")
    await rig.sense(position=below, way_home=below)
    await rig.tick()
    await rig.end()
    assert job.result().status == "done"
    await rig.sense(way_home=None)
    await rig.tick(29)
    assert rig.skills == ["cross"]
    await rig.tick(2)
    assert rig.acts[-1].args == {"to": "overworld", "portal": HERE, "stays": False}
    await rig.sense(position=HERE)
    await rig.tick()
    assert rig.notebook.notes.way_home is None


async def test_notes_beat_the_profile_which_beats_the_default():
    rig = Rig(profile={"hunting": False, "unstuck": False, "cheat": True})
    rig.notebook.update(modes={"unstuck": True})
    switches = rig.reflexes.switches()
    assert [switches[name] for name in ("hunting", "unstuck", "cheat", "auto_eat")] == [False, True, True, True]


async def test_a_users_mode_takes_its_place_and_its_faults_stop_no_other(monkeypatch):
    monkeypatch.setattr(catalogue, "MODES", list(MODES))

    @mode(when=lambda view: 1 / 0, before="hunting")
    async def broken(limbs, view):
        return Outcome(status="done", text="")

    with pytest.raises(ValueError, match="already"):
        mode(when=bool)(broken)
    rig = Rig(catalogue.MODES)
    await rig.sense(**HUNGRY)
    await rig.tick()
    assert ("broken", "hunting") in itertools.pairwise(rig.reflexes.switches())
    assert "ZeroDivisionError" in rig.reflexes.records["broken"].last.text
    assert rig.skills == ["attack"]


async def test_cheat_counts_from_the_moment_it_is_switched_with_no_tick_between():
    rig = Rig()
    for on in (True, False):
        rig.notebook.update(modes={"cheat": on})
        with Limbs(rig.body, rig.arbiter, "walk", Rank.ORDER, 60) as limbs:
            walk = asyncio.create_task(limbs.act("go", position=HERE))
            await rig.settle()
            limbs.interrupt("Enough.")
            await walk
    assert [act.cheat for act in rig.acts] == [True, False]


@pytest.mark.parametrize(
    ("skill", "arguments", "advice"),
    [
        ("colect", {}, 'Did you mean "collect"?'),
        ("constructor", {}, "There is no skill 'constructor'."),
        ("dig", {"at": HERE}, "There is no argument 'at'. dig takes position."),
        ("collect", {"blocks": ["stone"]}, "count: Field required"),
        ("collect", {"blocks": [], "count": 1}, "blocks: List should have at least 1 item"),
        ("moveAway", {"distance": "far"}, "distance: Input should be a valid number"),
        ("go", {"within": 2}, "give a position or a player"),
    ],
)
async def test_a_plugin_is_told_what_is_wrong_with_its_call_and_the_body_is_not_troubled(skill, arguments, advice):
    rig = Rig()
    outcome = (await rig.start(skill, **arguments)).result()
    assert (outcome.status, rig.acts) == ("refused", [])
    assert advice in outcome.text


async def test_a_report_reads_the_data_as_the_skill_declares_it_and_is_sent_as_a_plain_outcome():
    rig = Rig()
    job = await rig.start("place", item="dirt")
    data = {"position": {"x": 1, "y": 2, "z": 3}, "code": "no_support"}
    await rig.end("failed", **data)
    report = job.result()
    assert (report.result.position, report.code) == (Position(x=1, y=2, z=3), "no_support")
    assert report.model_dump() == {"status": "failed", "text": "Ended.", "data": data}


@pytest.mark.parametrize("is_late", [False, True])
async def test_a_step_that_has_waited_for_a_recovery_is_planned_anew_and_has_not_failed(is_late):
    rig = Rig()
    step = await rig.start("surface", rank=Rank.STEP)
    rig.arbiter.holder.is_planned = True
    await rig.sense(grave=HERE)
    await rig.tick()
    assert rig.skills == ["surface", "recover"]
    if is_late:
        await asyncio.sleep(0.2)
        rig.arbiter.job.deadline = 0
        rig.arbiter.tick(time.monotonic())
    else:
        await rig.end()
    assert (await step).status == "interrupted"
