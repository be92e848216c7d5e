import subprocess
import sys
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import TypeAdapter, ValidationError

from minehive_proto.faults import Fault
from minehive_runtime.manual import page
from minehive_runtime.plugin import within
from minehive_service.user_files import run_user_files


@pytest.mark.parametrize(("ends", "accepted"), [("[]", [1, 2, 3]), ("[)", [1, 2]), ("(]", [2, 3]), ("()", [2])])
def test_a_domain_includes_the_ends_in_square_brackets(ends, accepted):
    def accepts(number):
        try:
            return TypeAdapter(Annotated[int, within(1, 3, ends)]).validate_python(str(number)) == number
        except ValidationError:
            return False

    assert list(filter(accepts, range(5))) == accepted


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("\ufeffx = 1\r\nprint(y)\r\n", "line 2 failed: NameError"),
        ("def broken(:", "SyntaxError.*line 1"),
        ("from minehive_runtime.plugin import *\n@action\nasync def stop(order): ...", "!stop already"),
        ("from minehive_runtime.plugin import *\n@action\ndef wave(order): ...", "async def"),
    ],
)
def test_a_faulty_plugin_is_named_with_its_line(tmp_path, source, words):
    file = tmp_path / "mine.py"
    file.write_bytes(source.encode())
    with pytest.raises(Fault, match=rf"mine\.py.*{words}"):
        run_user_files(str(file), "plugin")


def test_the_manual_lists_todays_commands():
    assert (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8") == page()


def test_the_generated_files_are_up_to_date():
    """In a process of its own, since other tests declare commands and modes."""
    script = """
import json
from minehive_runtime.generated import contents
for path, content in contents().items():
    print("fresh" if json.loads(path.read_bytes()) == json.loads(json.dumps(content)) else path)
"""
    verdicts = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert set(verdicts) == {"fresh"}, "Run: python -m minehive_runtime.generated"
