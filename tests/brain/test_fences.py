import pytest
from hypothesis import given
from hypothesis import strategies as st

from minehive_brain.coding.fences import read_code

WAIT = "await skills.wait(bot, 5)"
LOG = "log(bot, `${1} done`)"
BOTH = f"{WAIT}\n{LOG}"
MAIN = f"async function main(bot) {{\n  {WAIT}\n}}"


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (f"```js\n{BOTH}\n```", BOTH),
        (f"Sure!\r\n```JavaScript \r\n{WAIT}\r\n{LOG}\r\n```\r\nThat waits.", BOTH),
        (f"```\n{BOTH}\n```", BOTH),
        (f"```python\n{BOTH}\n```", BOTH),
        (f'```js title="wait.js"\n{BOTH}\n```', BOTH),
        (f"~~~js\n{BOTH}\n~~~", BOTH),
        (f"````js\n{WAIT} // ```\n````", f"{WAIT} // ```"),
        (f"1. Run:\n   ```js\n   {WAIT}\n   {LOG}\n   ```", BOTH),
        (f"Run ```{WAIT}``` now", WAIT),
        (f"```js {WAIT}```", WAIT),
        (f"```{BOTH}\n```", BOTH),
        ("```let count = 3\nlog(bot, count)\n```", "let count = 3\nlog(bot, count)"),
        (f"Here:\n```js\n{BOTH}", BOTH),
        (f"{BOTH}\n```", BOTH),
        (f"{BOTH}\n```\nThat waits.", BOTH),
        (f"First:\n```js\n{WAIT}\n```\nThen:\n```js\n{LOG}\n```", BOTH),
        (f"```js\n{BOTH}\n```\nIt prints:\n```text\n1 done\n```", BOTH),
        (f'```json\n{{\n  "plan": 1\n}}\n```\n```js\n{BOTH}\n```', BOTH),
        (f"```js\n{WAIT}\n```\n```js\n{LOG}\n```\nAll together:\n```js\n{BOTH}\n```", BOTH),
        (f"```js\n{WAIT}\nlog(1)\n```\nNo, rather:\n```js\n{BOTH}\n```", BOTH),
        (BOTH, BOTH),
        (f"Here is the code:\n\n{BOTH}\n\nIt waits (briefly).", BOTH),
        (f"`{WAIT}`", WAIT),
        (f"```js\n{MAIN}\n```", f"{MAIN}\nawait main(bot)"),
        (f"```js\n{MAIN}\nawait main(bot)\n```", f"{MAIN}\nawait main(bot)"),
        ("I cannot do that; skills.fly(bot) does not exist.", ""),
        ("```js\n```", ""),
        ("", ""),
    ],
)
def test_code_is_found_as_models_write_it(reply, code):
    assert read_code(reply) == code


prose = st.text(st.characters(exclude_characters="`~"), max_size=60)


@given(prose, st.sampled_from(["", "js", "ts", "c++"]), st.lists(st.sampled_from([WAIT, LOG]), min_size=1), prose)
def test_prose_around_a_fence_changes_nothing(before, tag, lines, after):
    code = "\n".join(lines)
    assert read_code(f"{before}```{tag}\n{code}\n```{after}") == code


@given(st.lists(st.sampled_from(["```", "`", "~~~", "js", "\n", " ", WAIT, "}", "word"])).map("".join))
def test_nothing_is_made_up(reply):
    assert all(line.strip() in reply for line in read_code(reply).split("\n"))
