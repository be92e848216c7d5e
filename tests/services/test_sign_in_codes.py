from hypothesis import given
from hypothesis import strategies as st

from minehive_gateway.dashboard.codes import CODE_SECONDS, is_valid, make_code

CODE = make_code("token", 1000)


def test_a_code_works_for_a_while_and_for_one_token():
    assert is_valid(CODE, "token", 1000 + CODE_SECONDS - 1)
    assert not is_valid(CODE, "token", 1000 + CODE_SECONDS)
    assert not is_valid(CODE, "another token", 1000)


@given(st.integers(0, len(CODE)), st.integers(0, 3), st.text(max_size=3))
def test_no_other_text_is_a_code(at, removed, added):
    changed = CODE[:at] + added + CODE[at + removed :]
    assert is_valid(changed, "token", 1000) == (changed == CODE)
