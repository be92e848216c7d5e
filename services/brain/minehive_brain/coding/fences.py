"""Takes the code out of a model's reply."""

import re
from itertools import islice
from textwrap import dedent

# More come only from a model that is caught in a loop.
MAX_BLOCKS = 200

_JAVASCRIPT = "javascript|js|jsx|mjs|cjs|node|nodejs|typescript|ts"
_BLOCK = re.compile(
    r"(?P<fence>`{3,}+|~{3,}+)[ \t]*+"
    rf"(?:(?P<tag>[\w+#-]*+)(?:[ :](?:\w+=)?[\w./\"-]*+)?[ \t]*+\n|(?P<inline_tag>{_JAVASCRIPT})[ \t])?"
    r"(?P<code>.*?)(?:(?P=fence)[`~]*+|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"\s*+(?://|/\*|[})\]]|\(async\b|(?:const|let|var) +(?:[\[{]|[\w$]+ *[=;,])|(?:for|if|while|switch) *\("
    r"|(?:try|do) *\{|(?:async )?function\b|throw new |return\b|(?:await +)?[\w$.]++(?:\(| *[+-]?= ))"
)
_FUNCTION = re.compile(r"^(?:async )?function (\w+) *\( *(?:bot)? *\)", re.MULTILINE)


def read_code(reply: str) -> str:
    """The body of an async function, or "" if the reply holds no code."""
    reply = reply.replace("\r\n", "\n")
    blocks = [
        (found["tag"] or found["inline_tag"] or "", dedent(found["code"]).strip())
        for found in islice(_BLOCK.finditer(reply), MAX_BLOCKS)
    ]
    # The other blocks show output or data.
    scripts = [code for tag, code in blocks if code and (re.fullmatch(_JAVASCRIPT, tag, re.I) or _has_statement(code))]
    return _with_call("\n".join(_without_drafts(scripts)) if scripts else _unfenced(reply))


def _has_statement(code: str) -> bool:
    return any(_STATEMENT.match(line) and not line.lstrip().startswith(("}", "]", ")")) for line in code.split("\n"))


def _without_drafts(scripts: list[str]) -> list[str]:
    """Several blocks are the steps of one program, except where a later one starts over or repeats one."""
    return [
        script
        for index, script in enumerate(scripts)
        if not any(script in later or later.startswith(script.split("\n")[0] + "\n") for later in scripts[index + 1 :])
    ]


def _unfenced(text: str) -> str:
    """From the first line that reads like a statement to the last."""
    if not _has_statement(text.replace("`", "")):
        return ""
    lines = [re.sub(r"^`(.+)`$", r"\1", line) for line in text.split("\n")]
    statements = [index for index, line in enumerate(lines) if _STATEMENT.match(line)]
    return dedent("\n".join(lines[statements[0] : statements[-1] + 1])).strip() if statements else ""


def _with_call(code: str) -> str:
    """Asked for a function's body, models often write the whole function, which would do nothing."""
    declared = _FUNCTION.findall(code)
    is_wrapped = declared and code.endswith(("\n}", "\n};")) and _only_declares(code)
    if is_wrapped and len(re.findall(rf"\b{declared[-1]}\(", code.replace(" (", "("))) == 1:
        return f"{code}\nawait {declared[-1]}(bot)"
    return code


def _only_declares(code: str) -> bool:
    return all(re.match(r"$|\s|//|/\*|\}|(async )?function\b", line) for line in code.split("\n"))
