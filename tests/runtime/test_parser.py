import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_proto.agents.command_text import find_command


@pytest.mark.parametrize(
    ("text", "name", "arguments"),
    [
        ("!stats", "stats", []),
        ("Sure thing! **!stop()** and !stats", "stop", []),
        ("!goToPlayer('Player1', 3)", "goToPlayer", ["Player1", "3"]),
        ("```\n!goToPlayer ( \u201cPlayer1\u201d , -1.5 )\n```", "goToPlayer", ["Player1", "-1.5"]),
        ("""!say("don't", 'don't', "", oak log)""", "say", ["don't", "don't", "", "oak log"]),
        ('!task("3 torch, 1 chest (big)")', "task", ["3 torch, 1 chest (big)"]),
        ("**!equip**(`stone\\_axe`, )", "equip", ["stone_axe"]),
        ('\u597d\u7684!craftRecipe("oak_planks", 1)', "craftRecipe", ["oak_planks", "1"]),
        ("\u597d!stop\u5427", "stop", []),
        ('Sure!equip("bow")', "equip", ["bow"]),
        ('!task("3 torch', "task", None),
        ("!go(1,,2)", "go", None),
    ],
)
def test_what_people_and_models_type(text, name, arguments):
    found = find_command(text)
    assert (found.name, found.words) == (name, arguments)


@pytest.mark.parametrize("text", ["hello!there", "wow!!nice", "! stats", "5!", "[]" * 128])
def test_plain_talk_is_no_command(text):
    assert find_command(text) is None


@given(st.lists(st.text(st.characters(exclude_characters='"\\')) | st.integers(), max_size=5))
def test_arguments_come_back_as_written(values):
    written = ", ".join(f'"{value}"' if isinstance(value, str) else str(value) for value in values)
    assert find_command(f"ok !do({written}) !other").words == [str(value) for value in values]


@given(st.text("!a(),\"' \n\u201c\u201d", max_size=60))
def test_any_text_is_read_without_error(text):
    found = find_command(text)
    assert found is None or text[found.start :].startswith(f"!{found.name}")


@pytest.mark.parametrize(
    "params", ['{"item":"a","at":[1,2]}', '"{"item":"a","at":[1,2]}"', r'"{\"item\":\"a\",\"at\":[1,2]}"']
)
def test_a_json_object_is_one_argument(params):
    assert find_command(f'!request("Bob", {params}, 3)').words == ["Bob", '{"item":"a","at":[1,2]}', "3"]
