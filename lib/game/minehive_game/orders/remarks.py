"""What players say around an order, as in "it is getting dark, go to bed", and what makes an order of it no more."""

import re

_SUBJECT = (
    "i|we|it|there|this|that|you|your|my|our|the|these|those|they|night|something|thanks|good|nice|great|well done|"
    "(?:a |some )?(?:zombie|creeper|skeleton|spider|mob|monster|phantom)s?|(?:too|so) \\w+|time|brb|be right back"
    "|got|need"
)
_PURPOSE = (
    "because|in case|so|before|while|whilst|until|since|as|for (?:the|a|an|my|our|this|some|tonight|later|\\w+ing)|"
    "to (?:build|make|craft|light|fix|finish|smelt|cook|eat|mine|use|skip)|from (?:the|those|that|these) "
    "(?:forest|woods|trees?|caves?|mine|river|beach|hill|mountain)"
)
_OPENING = re.compile(f"(?:{_SUBJECT}|{_PURPOSE})\\b")
_AFTERTHOUGHT = re.compile(
    f"(?:{_PURPOSE}|(?:i|we|it|there|you|this|that) \\w+|(?:zombie|creeper|skeleton|phantom|mob|monster)s? (?:are"
    f"|is)|brb)\\b"
)
# With no comma to show where it ends, "I told him to come here" must not pass for a remark and an order.
_COMPLAINT = re.compile(
    r"(?:(?:i am|it is|we are) (?:so |really |very |getting |almost |kinda )*"
    r"(?:hungry|starving|dark|night|night ?time|late|lost|stuck|scared|done|back|tired|hurt|dying|afk|leaving"
    r"|going \w+ing)"
    r"(?: out| outside)?|(?:i am|we are|i ran|we ran) (?:out of|low on) \w+|(?:good|nice|great) (?:job|work|bot"
    r"|morning)|"
    r"(?:zombie|mob|monster)s are coming|that is enough|help|brb)(?: so)?"
)
_NOT_MEANT = re.compile(
    r"\b(?:said|says?|saying|told|tell(?:s|ing)?|typed?|typing|asked|wrote|yell\w*|shout\w*|means?|meant|command|"
    r"words?|phrase|kidding|jok\w+|jk|sarcas\w+|never mind|song|movie|was like|is how|is what|is all)\b"
)
_HEDGED = re.compile(
    r"\b(?:if|unless|when|whenever|once|after|tomorrow|yesterday|someday|(?<!for )later|but|except|instead|only|"
    r"not (?:now|yet|really|you|want|need|have to)|no need|plan|steps?|usually|always|used to|myself)\b"
)
# A hedge within a reason is about the reason: "so you keep it if you die".
_GIVES_A_REASON = re.compile(r"(?:so|because|before|in case) (?!.*\b(?:but|not now|not yet)\b)")
# A lone word may be somebody's name.
_ANY_REMARK = re.compile(
    r"(?!(?:do|does|did|can|will|not|never|no|how|what|why|who|hey|hi|yo|ok|oh|and|or)\b)\w+(?: \w+)+|enough"
)
_TURNS_IT = re.compile(r"^(?:is|was|are|were|does|did|has|on|and|then|often|,)(?: |$)|\b(?:not|never|no|or|nope)\b")
_OWN_PLAN = re.compile(
    r"\b(?:i|we|you|they) (?:\w+ )?(?:will|going to|want to|need to|have to|should|can|could|would|might|must)\b"
)
_BAN = re.compile(r"(?:do not|no) (?:follow|move|wander|go|leave|come|mov)\w*(?: \w+){0,2}")


def is_harmless(words: str, *, is_set_off: bool, is_leading: bool) -> bool:
    """Whether the order beside these words still stands. `is_set_off` tells of a comma or full stop between the two."""
    if _is_reserved(words):
        return False
    if is_set_off:
        return bool(_OPENING.match(words) or _COMPLAINT.fullmatch(words) or _ANY_REMARK.fullmatch(words))
    return bool(_COMPLAINT.fullmatch(words) if is_leading else _AFTERTHOUGHT.match(words))


def adds_nothing(words: str) -> bool:
    """To an order that is whole without them, as in "follow me deep underground"."""
    return not (_is_reserved(words) or _TURNS_IT.search(words))


def tells_own_plan(words: str) -> bool:
    """In "I will chop a tree, make a table", what follows is the speaker's to do."""
    return bool(_OWN_PLAN.search(words))


def forbids_moving(words: str) -> bool:
    """It adds nothing to "stay" or "stop"."""
    return bool(_BAN.fullmatch(words))


def is_reason(words: str) -> bool:
    """For the order after a "so"."""
    return " " in words and not _NOT_MEANT.search(words) and not re.match(r"(?:if|do not|never|why|how)\b", words)


def _is_reserved(words: str) -> bool:
    return bool(_NOT_MEANT.search(words) or (_HEDGED.search(words) and not _GIVES_A_REASON.match(words)))
