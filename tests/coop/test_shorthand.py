import json
import random

from hypothesis import given
from hypothesis import strategies as st

from minehive_brain.questions.choices import read_choice
from minehive_coop.social.talk.sending import PostedForm, compose
from minehive_coop.social.talk.shorthand import Codebook
from minehive_coop.social.talk.template_search import MAX_ENTRIES, mine
from minehive_proto.cooperation.forms import chat_json, read_form
from minehive_proto.cooperation.talk import Entry
from minehive_runtime.body_link.safe_lines import form_lines
from minehive_runtime.chat.long_forms import FormJoiner

BOOK = Codebook([Entry(code="M", template="MINE:stone $,$,$", version=1)])
FORMS = st.lists(st.sampled_from(["MINE", "a", "-5", "7", ",", " ", ":", "$", "-", "@", '"', "é"]), max_size=8).map(
    lambda parts: "GO:x" + "".join(parts)
)


def digging(seed, count, block="stone"):
    chance = random.Random(seed)
    return [f"MINE:{block} {','.join(str(chance.randint(-999, 999)) for _ in 'xyz')}" for _ in range(count)]


def test_a_frequent_pattern_gets_a_code_and_a_rare_one_does_not():
    book = Codebook(mine([*digging(1, 30), "WAVE:hello there friend"], Codebook([])))
    assert book.shorten("MINE:stone 100,64,100") == "M@100,64,100"
    assert book.shorten("WAVE:hello there friend") == "WAVE:hello there friend"
    assert mine(digging(2, 30), book) == []


def test_a_new_version_adds_codes_and_changes_none():
    grown = Codebook([*BOOK.entries, *mine(digging(3, 30, "deepslate_iron_ore"), BOOK)])
    assert (grown.version, grown.expand("M@1,2,3")) == (2, "MINE:stone 1,2,3")
    assert grown.lessons(1) == ["DEF:2 I=MINE:deepslate_iron_ore $,$,$"]


def test_no_template_gives_a_place_away():
    assert [entry.template for entry in mine(["CLAIM:chest 1234,64,-567"] * 20, Codebook([]))] == ["CLAIM:chest $,$,$"]


def test_the_codebook_is_bounded():
    forms = [form for kind in range(90) for form in [f"SAY{',' * kind}:something rather long"] * 9]
    assert len({entry.code for entry in mine(forms, Codebook([]))}) == MAX_ENTRIES


@given(st.lists(FORMS, max_size=10), st.lists(FORMS, max_size=10))
def test_whatever_was_learned_every_short_form_expands_to_what_was_meant(seen, unseen):
    book = Codebook(mine(seen * 9, Codebook([])))
    for form in seen + unseen:
        short = book.shorten(form)
        assert short == form or (book.expand(short) == form and read_form(short).rest == short)


@given(st.text())
def test_any_text_can_be_offered_for_expansion(text):
    assert BOOK.expand(f"M@{text}") in (None, f"MINE:stone {text}")


def test_only_those_who_speak_it_get_shorthand_and_a_newcomer_is_taught_once():
    levels, taught = {"ada": 4, "bob": 5, "cal": 3}, {"ada": 1, "pupil": 0}

    def sent(sender, target):
        letter = PostedForm(sender, target, "MINE:stone 1,2,3", whisper=False, aloud=False)
        return [each.sent_as for each in compose(letter, BOOK, levels, taught)]

    for sender, target in (("Ada", "Cal"), ("Cal", "Ada"), ("Ada", None), ("Ada", "Stranger")):
        assert sent(sender, target) == ["MINE:stone 1,2,3"]
    for newcomer in ("Bob", "Pupil"):
        assert sent("Ada", newcomer) == ["DEF:1 M=MINE:stone $,$,$", "M@1,2,3"]
        assert sent("Ada", newcomer) == ["M@1,2,3"]


@given(st.lists(st.text(max_size=40) | st.sampled_from(['a /op "}', "@a  §c\\"]), max_size=12), st.booleans())
def test_a_long_form_arrives_whole_through_a_server_that_trims_lines(texts, whisper):
    lines = form_lines("sam", f"RES:abc123 {chat_json({'result': texts})}", whisper=whisper)
    assert all(len(line) <= 256 and line.startswith("/") == whisper for line in lines)
    joiner = FormJoiner()
    *early, whole = (joiner.add("Ada", " ".join(line.removeprefix("/tell sam ").split()), 0) for line in lines)
    form = read_form(whole)
    assert not any(early) and (form.target.lower(), form.keyword) == ("sam", "RES")
    assert json.loads(form.rest.removeprefix("abc123 ")) == {"result": texts}


def test_a_beginning_that_is_never_finished_does_not_swallow_later_talk():
    joiner = FormJoiner()
    assert joiner.add("Sam", '@Ada REQ:1 give {"item":"' + "x" * 220, 0) is None
    assert (joiner.add("Kim", "hi", 1), joiner.add("Sam", "hello", 20)) == ("hi", "hello")


def test_a_choice_is_what_the_reply_begins_with():
    choices = ["accept", "reject", "1 torch", "16 torch"]
    replies = ["**Accept**. It is fair.", '{"choice": "16 torch"}', "I do not accept", "acceptable"]
    assert [read_choice(reply, choices).choice for reply in replies] == ["accept", "16 torch", None, None]
