import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_coop.social.votes import announcing, forms, transitions
from minehive_coop.social.votes.options import check_options, option_meant
from minehive_game import data
from minehive_proto.agents.messages import API_CALLER, Member
from minehive_proto.cooperation.trust import TrustScore
from minehive_proto.cooperation.votes import CastBallot, Vote
from minehive_proto.faults import Fault
from minehive_proto.profiles.profile import Profile
from tests.support.virtual_time import run_virtually

START = datetime(2030, 1, 1, tzinfo=UTC)
DEADLINE = START + timedelta(seconds=20)
BOTS = ["Ada", "Bob", "Cat"]
GAME = data.load("1.21.4")
VOTE = Vote(
    id="ab12cd", topic="hive", options=["on", "off"], caller=API_CALLER, chair="Ada", electorate=BOTS, deadline=DEADLINE
)


def ballot(voter, option, ground="word"):
    return CastBallot(voter=voter, kind="bot" if voter in BOTS else "guest", option=option, ground=ground)


def closed(*ballots, **weights):
    vote = VOTE
    for each in ballots:
        vote = transitions.cast(vote, each, START)
    return transitions.close(vote, DEADLINE, {b.voter: TrustScore(weight=weights.get(b.voter, 0.1)) for b in ballots})


ballots = st.builds(
    ballot,
    st.sampled_from([*BOTS, "Sam", "SAM"]),
    st.sampled_from(["on", "off", None]),
    st.sampled_from(["observation", "model", "word"]),
)
arrivals = st.lists(st.integers(0, 30), max_size=3)  # none if it is lost, several if it is repeated


@given(
    sent=st.lists(st.tuples(ballots, arrivals), max_size=12),
    cancels=st.lists(st.integers(0, 60), max_size=2),
    brokers=st.lists(st.tuples(st.integers(0, 200), st.integers(0, 9)), min_size=1, max_size=3),
    trust_is_back=st.sampled_from([0, 40, 999]),
)
def test_a_vote_ends_exactly_once_whatever_is_lost_repeated_or_late(sent, cancels, brokers, trust_is_back):
    history = [VOTE]

    def now():
        return START + timedelta(seconds=asyncio.get_running_loop().time())

    def store(vote):
        if vote is not history[-1]:
            history.append(vote)

    async def at(seconds, change):
        await asyncio.sleep(seconds)
        with suppress(Fault):
            store(change(history[-1]))

    async def broker(starts, lag):
        await asyncio.sleep(starts)
        while now() < START + timedelta(seconds=230):
            is_back = now() >= START + timedelta(seconds=trust_is_back)
            trust = {each.voter: TrustScore() for each in history[-1].ballots if is_back}
            await at(lag, lambda vote, trust=trust: transitions.close(vote, now(), trust))
            await asyncio.sleep(5)

    async def play():
        await asyncio.gather(
            *(at(time, lambda vote, b=b: transitions.cast(vote, b, now())) for b, times in sent for time in times),
            *(at(time, lambda vote: transitions.end(vote, "interrupted", "Cancelled.")) for time in cancels),
            *(broker(*each) for each in brokers),
        )

    run_virtually(play())
    *earlier, last = history
    assert last.status != "open"
    assert all(vote.status == "open" for vote in earlier)
    assert (last.winner is not None) == (last.status == "done")
    assert len({each.voter.lower() for each in last.ballots}) == len(last.ballots)
    in_time = [b for b, times in sent if min(times, default=99) < 20]
    assert all(each.model_copy(update={"weight": None}) in in_time for each in last.ballots)
    if not cancels:
        assert {each.voter.lower() for each in last.ballots} == {each.voter.lower() for each in in_time}


def test_trust_outweighs_heads_and_the_first_option_wins_a_tie():
    split = ballot("Ada", "off"), ballot("Bob", "on"), ballot("Cat", "on")
    assert closed(*split).winner == "on"
    assert (closed(*split, Ada=0.5).winner, closed(*split, Ada=0.5).totals) == ("off", {"on": 0.2, "off": 0.5})
    assert closed(*split, Ada=0.3, Bob=0.2).winner == "on"


def test_only_bots_make_a_quorum_and_abstentions_choose_nothing():
    assert closed(ballot("Ada", "on"), ballot("Sam", "on"), ballot("Tom", "on")).status == "timed_out"
    assert closed(ballot("Ada", "off"), ballot("Bob", None)).winner == "off"
    assert closed(ballot("Ada", None), ballot("Bob", None), ballot("Sam", "on")).status == "failed"


def test_a_model_overrules_an_observation_in_either_order_and_a_word_stands():
    seen, thought = ballot("Ada", "on", "observation"), ballot("Ada", "off", "model")
    assert closed(seen, thought).ballots == closed(thought, seen).ballots == closed(thought).ballots
    with pytest.raises(Fault, match="that ballot stands"):
        closed(ballot("Sam", "on"), ballot("sam", "off"))


@given(st.lists(st.floats(0, 1), max_size=transitions.MAX_GUESTS))
def test_no_crowd_of_guests_outvotes_bots_that_agree(weights):
    guests = {f"guest{number}": weight for number, weight in enumerate(weights)}
    crowd = (ballot(name, "on") for name in guests)
    assert closed(ballot("Ada", "off"), ballot("Bob", None), *crowd, **guests).winner == "off"


def test_strangers_settle_a_tie_and_no_more():
    crowd = [ballot(f"guest{number}", "off") for number in range(transitions.MAX_GUESTS)]
    assert closed(ballot("Ada", "on"), ballot("Bob", "off"), *crowd).winner == "off"
    assert closed(ballot("Ada", "on"), ballot("Bob", "off"), ballot("Cat", "on"), *crowd).winner == "on"
    with pytest.raises(Fault, match="takes no more"):
        closed(*crowd, ballot("Late", "off"))


@pytest.mark.parametrize(
    ("said", "options", "seconds"),
    [
        ("Goal  4 Sticks|16 torch, 1 coal | 4 stick", ["4 stick", "1 coal, 16 torch"], 20),
        ("site 45s wall 5x3 cobblestone at 1 64 -2.5 | (3, 64, 4)", ["1,64,-3", "3,64,4"], 45),
        ("hive", ["on", "off"], 20),
        ("hive 5s OFF", ["off", "on"], 5),
    ],
)
def test_calls_as_players_write_them(said, options, seconds):
    new = forms.read_call(said)
    assert (check_options(new, GAME), new.seconds) == (options, seconds)
    vote = VOTE.model_copy(update={"topic": new.topic, "options": options})
    assert option_meant(vote, " 2", GAME) == option_meant(vote, options[1].upper(), GAME) == options[1]


@given(st.sampled_from(["", "goal ", "site ", "hive 1s", "site wall at 1 2 3|"]), st.text(max_size=40))
def test_any_other_call_is_read_or_refused_in_words(start, rest):
    try:
        options = check_options(forms.read_call(start + rest), GAME)
    except Fault as fault:
        assert fault.code == "invalid"
    else:
        assert len(set(options)) == len(options) > 1


@pytest.mark.parametrize("status", ["done", "failed"])
def test_sites_are_announced_by_number(status):
    sites = ["771,64,-3", "772,64,-3"]
    vote = VOTE.model_copy(update={"topic": "site", "options": sites})
    ended = transitions.end(vote.model_copy(update={"winner": sites[1]}), status, f"The swarm chose {sites[1]}.")
    for said in (forms.announcement(vote, 20), forms.result(ended)):
        assert "site 2" in said and "77" not in said
    assert option_meant(vote, "Site 2", GAME) == sites[1]


def test_the_chair_is_a_bot_that_can_be_heard():
    mute, shy, loud, louder = (
        Member(name=name, epoch=1, runtime="one", state="online", profile=Profile(**profile))
        for name, profile in (
            ("Ada", {"chat_ingame": False}),
            ("Bob", {"only_chat_with": ["Sam"]}),
            ("Cat", {}),
            ("Dan", {}),
        )
    )
    assert announcing.choose([mute, shy, loud, louder], "Ada") == "Cat"
    assert announcing.choose([mute, shy, loud, louder], "Dan") == "Dan"
    assert (announcing.choose([mute, shy], None), announcing.choose([mute, shy], "Ada")) == ("Bob", "Ada")
    assert [announcing.reaches(bot, "SAM") for bot in (mute, shy, loud)] == [False, True, True]
