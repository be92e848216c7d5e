from tests.planner.pinned import PINNED, answers


def test_the_plans_are_the_pinned_ones():
    """If they should change, run `python -m tests.planner.pinned` and read the diff."""
    assert answers().splitlines() == PINNED.read_text().splitlines()
