"""Task files and profiles as people write them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minehive._errors import BadInput
from minehive._inputs.team import Bot, read_profile, roster
from minehive._tasks.task import for_game
from minehive._tasks.task_file import BadField, parse_task, read_tasks
from minehive_game import data

LEVEL = {"coordinates": [0, -60, 0], "placement": [["stone"]]}


def task(**fields):
    return parse_task("t", {"type": "techtree", "target": "stick"} | fields)


@pytest.mark.parametrize(
    ("fields", "targets"),
    [
        ({}, {"stick": 1}),
        ({"number_of_target": 3}, {"stick": 3}),
        ({"number_of_target": "3"}, {"stick": 3}),
        ({"number_of_target": 3.0}, {"stick": 3}),
        ({"number_of_target": {"Stick": 3}}, {"stick": 3}),
        ({"target": ["stick", "bow"], "number_of_target": 2}, {"stick": 2, "bow": 2}),
        ({"target": ["stick", "bow"], "number_of_target": {"bow": 2}}, {"stick": 1, "bow": 2}),
        ({"target": {"stick": 4}, "number_of_target": 9}, {"stick": 4}),
    ],
)
def test_every_form_of_target(fields, targets):
    assert task(**fields).targets == targets


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"target": None}, "target"),
        ({"target": []}, "target"),
        ({"number_of_target": 1.5}, "number_of_target"),
        ({"number_of_target": True}, "number_of_target"),
        ({"number_of_target": "1.000"}, "number_of_target"),
        ({"number_of_target": {"bow": 2}}, "number_of_target"),
        ({"agent_count": 11}, "agent_count"),
        ({"timeout": 0}, "timeout"),
        ({"initial_inventory": {"Andy": {"stick": 1}}}, "initial_inventory"),
        ({"initial_inventory": {"0": {"stick": -1}}}, "initial_inventory.0.stick"),
    ],
)
def test_a_field_that_could_be_misread_is_refused(fields, named):
    with pytest.raises(BadField, match=f'field "{named}"'):
        task(**fields)


def test_inventories_go_by_index_not_by_order():
    read = task(agent_count=3, initial_inventory={"2": {"bow": 1}, "0": {"stick": 2, "coal": 0}})
    assert (read.inventories, read.notes) == ([{"stick": 2}, {}, {"bow": 1}], [])


@pytest.mark.parametrize(
    ("fields", "inventories", "note"),
    [
        ({"agent_count": 2, "initial_inventory": {"bow": 1}}, [{"bow": 1}, {}], "agent 0 gets it"),
        ({"agent_count": 1, "initial_inventory": {"1": {"bow": 1}}}, [{}], "agent 1 is left out"),
        ({"blocked_actions": ["!craftRecipie"]}, [{}], 'Did you mean "!craftRecipe"'),
        ({"number_of_targets": 2}, [{}], 'Did you mean "number_of_target"'),
    ],
)
def test_a_doubtful_reading_gets_a_note(fields, inventories, note):
    read = task(**fields)
    assert read.inventories == inventories
    assert note in read.notes[0]


@pytest.mark.parametrize(
    ("fields", "obstacle"),
    [
        ({"type": "debug"}, "cannot be scored"),
        ({"type": "construction", "blueprint": {"levels": [LEVEL | {"placement": [["stone\nop Eve"]]}]}}, "no block"),
        ({"human_count": 1}, "human players"),
        ({"target": "copper_pickaxe"}, "In Minecraft 1.21.4"),
        ({"initial_inventory": {"0": {"stick\nop Eve": 1}}}, "no item called"),
        ({"initial_inventory": {"0": {"bow": 37}}}, "36 slots"),
    ],
)
def test_a_task_that_cannot_be_played_says_why(fields, obstacle, programs, monkeypatch):
    monkeypatch.setenv("MINEHIVE_NODE_MODULES", str(programs.node_modules))
    assert obstacle in for_game(task(**fields), data.load("1.21.4")).obstacle


@pytest.mark.parametrize(("facing", "played", "notes"), [("east", "ladder[facing=east]", 0), ("west", "ladder", 1)])
def test_a_task_keeps_its_states_unless_one_cannot_be_laid(facing, played, notes):
    level = LEVEL | {"placement": [["stone", f"ladder[facing={facing}]", "air"]]}
    ready = for_game(task(type="construction", blueprint={"levels": [level]}), data.load("1.21.4"))
    assert (ready.blueprint.levels[0].placement, ready.obstacle) == ([["stone", played, "air"]], "")
    assert sum("without its states" in note for note in ready.notes) == notes


def test_an_inventory_may_be_counted_from_a_blueprint():
    counted = task(initial_inventory={"0": {"ladder[facing=north]": 3, "ladder": 1, "air": 90}})
    assert for_game(counted, data.load("1.21.4")).inventories[0] == {"ladder": 4}


@pytest.mark.parametrize(
    ("name", "target", "shares"),
    [
        ("a_hells_kitchen", ["bread", "Cake"], [{"bread": 2}, {"cake": 2}]),
        ("a_hells_kitchen", ["bread", "bread"], [{"bread": 2}, {"bread": 2}]),
        ("a_hells_kitchen", {"bread": 1, "cake": 1}, []),
        ("a_hells_kitchen", ["bread", "cake", "cookie"], []),
        ("a_kitchen", ["bread", "cake"], []),
    ],
)
def test_hells_kitchen_takes_its_name_and_a_list_of_two(name, target, shares):
    read = parse_task(name, {"type": "cooking", "target": target, "number_of_target": 2, "agent_count": 2})
    assert (read.shares, bool(read.targets)) == (shares, not shares)


def test_a_goal_is_for_all_agents_or_for_each():
    assert task(agent_count=2, goal=" Bake ").goals == {0: "Bake", 1: "Bake"}
    assert task(agent_count=2, goal={"1": "Help"}).goals == {1: "Help"}


@pytest.mark.parametrize("blueprint", [None, [], {"levels": []}, {"levels": [LEVEL | {"coordinates": [0, 0]}]}])
def test_a_broken_blueprint_is_shown_its_form(blueprint):
    with pytest.raises(BadField, match=r'"blueprint".*"coordinates"'):
        task(type="construction", blueprint=blueprint)


words = st.sampled_from(["0", "1", " 2", "stick", "", "3.0"])
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 12) | st.floats() | words | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)
fields = st.sampled_from(
    ["target", "number_of_target", "agent_count", "initial_inventory", "timeout", "human_count", "goal"]
)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.dictionaries(fields, values, max_size=3))
def test_any_json_gives_a_sound_task_or_names_a_field(fields):
    try:
        read = task(**fields)
    except BadField:
        return
    counts = [count for items in (read.targets, *read.inventories) for count in items.values()]
    assert read.obstacle or (read.targets and 1 <= len(read.inventories) <= 10)
    assert all(type(count) is int and count > 0 for count in counts)


def test_ids_pick_tasks_and_spare_the_broken_others(tmp_path):
    path = tmp_path / "tasks.json"
    good = {"type": "techtree", "target": "stick"}
    path.write_text(json.dumps({"a": good, "b": {"type": "techtree"}, "c": good}))
    assert [read.id for read in read_tasks(path, ["c", " A", "c"])] == ["c", "a"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_profile_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "bot.json"
    path.write_bytes('{\r\n"name": " Zed ",\r\n"conversing": "\u00e9"\r\n}\r\n'.encode(encoding))
    assert read_profile(path) == Bot("Zed", {"name": "Zed", "conversing": "\u00e9"})


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('{"name": "Bot1",}', "line 1, column 16.*trailing comma"),
        ("{'name': 'Bot1'}", "line 1, column 2.*double quotes"),
        ('{"name": "Bot1"\n "model": "m"}', "line 2, column 2.*Add a comma"),
        ('{"name": "Bot1" // mine\n}', "Remove the comment"),
        ('{"name": "Bot1"', "ends too early"),
        ('{"name": "Bot1", "name": "Bot2"}', "appears twice"),
        ("", "empty"),
        ("[" * 100_000, "nested too deeply"),
        ('{"name": "Bot1", "x": ' + "[" * 400 + "]" * 400 + "}", "nested too deeply"),
        ('{"name": "Bot1", "x\\ud800": 1}', "half of a"),
    ],
    ids=range(10),
)
def test_a_slip_gets_its_likely_fix(tmp_path, text, advice):
    path = tmp_path / "bot.json"
    path.write_text(text)
    with pytest.raises(BadInput, match=f"bot.json.*{advice}"):
        read_profile(path)


def test_default_names_follow_the_profiles_and_never_repeat():
    names = [bot.name for bot in roster([Bot("jill", {})], 12)]
    assert names[:3] + names[-3:] == ["jill", "Andy", "Bob", "Kate", "Bot11", "Bot12"]
