import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_coop.hive.progress.time_sheets import Stint, time_sheets
from minehive_proto.hive.time_spent import TimeSpent


def test_a_pause_is_put_down_to_what_held_the_bot_up():
    stints = [
        Stint(["Ada"], ready=0, began=2, ended=12, spent=TimeSpent(walking=3, digging=5)),
        Stint(["Ada", "Bob"], ready=12, began=13, ended=17, spent=TimeSpent(walking=4)),
        Stint(["Bob"], ready=17, began=17, ended=19, spent=TimeSpent(clicking=2)),
    ]
    assert time_sheets(["Ada", "Bob", "Cy"], stints, 20) == {
        "Ada": TimeSpent(
            walking=3, digging=5, other_work=2, handing_over=4, waiting_for_others=2, waiting_for_the_hive=4
        ),
        "Bob": TimeSpent(clicking=2, handing_over=4, waiting_for_others=12, waiting_for_the_hive=2),
        "Cy": TimeSpent(waiting_for_others=19, waiting_for_the_hive=1),
    }


def test_the_largest_shares_are_told_first():
    spent = TimeSpent(walking=24, waiting_for_others=75, clicking=1)
    assert (spent.describe(), TimeSpent().describe()) == ("75% waiting for others, 24% walking", "")


moments = st.floats(0, 100)
any_stint = st.builds(
    lambda bots, ready, began, length, dug: Stint(bots, ready, began, began + length, TimeSpent(digging=dug)),
    st.lists(st.sampled_from("ABC"), min_size=1, max_size=2, unique=True),
    *[moments] * 4,
)


@given(st.lists(any_stint, max_size=8), moments)
def test_every_sheet_adds_up_to_the_goal(stints, seconds):
    for sheet in time_sheets("AB", stints, seconds).values():
        assert sheet.total == pytest.approx(seconds, abs=0.05)
        assert min(sheet.model_dump().values()) >= 0
