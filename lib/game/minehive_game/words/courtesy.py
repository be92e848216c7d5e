"""The spelling of chat, and the politeness and filler around an order, which change nothing about it."""

import re
from collections.abc import Iterator

_SPELLINGS = {
    "you": "u|ya|yu|yah|yuo",
    "your": "ur|yer|yur",
    "yourself": "urself|your self",
    "are": "r",
    "to": "2(?= (?:sleep|bed|me|the)\\b)",
    "for": "4(?= (?:me|us)\\b)",
    "little": "lil",
    "them": "'?em",
    "please": "pl[sz]+|plea[sz]e*|plese|pleas|pelase|plis|pretty please",
    "thanks": "thx|thanx|ty|tysm|tyvm|thank you(?: (?:so|very) much)?|thanks (?:a lot|so much)|cheers",
    "ok": "okay|okey|kk?|alright|all right|aight",
    "give me": "gimm?(?:e|ie)|gi[bv] me|giveme",
    "give": "gi[bv]",
    "let me": "lemme",
    "come here": "c'?mere|comere|comehere|come (?:hear|her|ere)|(?:com|cum|kom) here",
    "come on": "c'?mon",
    "follow me": "followme|follow m",
    "want to": "wanna",
    "going to": "gonna|imma",
    "have to": "gotta",
    "out of": "outta",
    "some": "sum|sm",
    "something": "smth|sth",
    "with": "w/|wit",
    "and": "&|(?<!flint )n",
    "right now": "rn",
    "what": "wat|wut|wht",
    "where": "wher|whre|wer|were(?= (?:are|r) (?:you|u))",
    "where are you": "wya|wru",
    "where did": "where'?d",
    "what are you doing": "wyd",
    "what are you": "wh?at?cha",
    "have": "hav|hv",
    "inventory": "inv|invo",
    "coordinates": "coords?|cords",
    "everyone": "every ?body|every one|every1|y'?all",
    "because": "cause|cuz|coz|bc",
    "until": "till?",
    "i am": "i'?m",
    "i will": "i'?ll",
    "i would": "i'?d",
    "i have": "i'?ve",
    "it is": "it'?s",
    "we are": "we're",
    "you are": "you'?re",
    "you have": "you'?ve",
    "let us": "let'?s",
    r"\1 is": "(what|where|that|there|how|he|she)'?s",
    r"\1 not": "(do|does|did|is|are|was|would|could|should|have)n'?t",
    "can not": "can'?t|cannot",
    "will not": "won'?t",
    "never mind": "nvm|nevermind",
}
# Not within a name, such as @sum or my-inv.schem.
_RESPELLINGS = [
    (re.compile(rf"(?<![\w'=@./-])(?:{said})(?![\w'=]|[./-]\w)"), meant) for meant, said in _SPELLINGS.items()
]
_YOU = "you(?: (?:all|guys|both|two|2))?"
_ASKING = (
    f"(?:can|could|would|will|cud|cna) (?:{_YOU}|some(?:one|body)|any(?:one|body)|one of you|everyone)(?: not mind)?"
    f"|(?:do|would) {_YOU} mind|mind(?= \\w+ing)|do {_YOU} think {_YOU} (?:can|could)|any chance {_YOU} (?:can|could)"
    f"|(?:i|we) (?:need|want|would like|would love) {_YOU} to|i was wondering if {_YOU} could|why do not {_YOU}"
    f"|(?:how|what) about {_YOU}|would {_YOU} be (?:able|so kind as|kind enough) to|{_YOU} (?:need|have) to"
    f"|it would be (?:great|nice) if {_YOU} could|(?:be|make) sure (?:to|you)|do (?:me|us) a favou?r(?: and)?"
    "|be a (?:dear|pal|good bot) and|go ahead and|(?:it is )?time for you to|try (?:to|and)|please|kindly"
)
_CALLS = (
    "(?:you )?(?:(?:two|lazy|silly|little) )*(?:bots?|robot|idiots?|morons?|noob|dummy|lazy|slave|minions?)|buddy"
    "|bud|bro|bruh|dude|man|mate|pal|friend|sir|little guy|my (?:friend|guy|dude)"
)
_ASIDES = (
    "please|thanks|ok|now|right now|quick(?:ly)?|real quick|asap|lol|lmao|omg|ugh|wtf|damn(?: ?it)?|seriously"
    "|haha+|again|also|actually|maybe|hurry(?: up)?"
)
_BEFORE = (
    "hey+|hi|hello|yo+|oi|ay+|um+|uh+|hm+|oh|ah|so|well|right|yes|yeah|yep|and|then|next|first|just|possibly|listen"
    "|come on|sorry|excuse me|great|good|nice|cool|perfect|fine|btw|anyway|hurry up and|go(?: and| on| out and)?"
)
_AFTER = (
    "will you|would you|can you|could you|for me|for us|too|as well|already|first|fast|immediately|at once|right away"
    "|this instant|if (?:you (?:can|could|would|do not mind|have (?:any|some|it|them|time))|possible|that is ok)"
    "|when(?:ever)? you (?:can|(?:get|have) (?:a|the) (?:chance|sec|second|minute|moment|time)|have time)|yeah|then"
    "|for (?:now|a (?:sec|second|bit|while|moment|min|minute|little bit|little while))|a (?:sec|second|moment"
    "|minute|bit)"
)
ASKING = re.compile(rf"\b(?:{_ASKING})\b")
FILLER = re.compile(f"(?:(?:{_ASKING}|{_CALLS}|{_ASIDES}|{_BEFORE}|{_AFTER}|no|nope|wait|hold on)(?: |$))+")
_LEAD_IN = re.compile(f"(?:{_ASKING}|{_CALLS}|{_ASIDES}|{_BEFORE}),? ", re.IGNORECASE)
_TAIL = re.compile(f",? (?:{_CALLS}|{_ASIDES}|{_AFTER})$", re.IGNORECASE)
_THANKS = re.compile(r"(?:,? (?:please|thanks|(?:right |for )?now|quickly|real quick|asap))+$", re.IGNORECASE)


def respelt(words: str) -> str:
    """Only what is in lower case changes, so that a player may be called Ty."""
    for said, meant in _RESPELLINGS:
        words = said.sub(meant, words)
    return words


def without_courtesy(words: str) -> str:
    """For a goal, in which "for me" and the capitals of a name count."""
    words = respelt(re.sub(r"^(?:Gimme|Pls|Plz|I'd)\b", lambda found: found[0].lower(), words))
    while found := _LEAD_IN.match(words):
        words = words[found.end() :]
    return _THANKS.sub("", words)


def cores(clause: str, names: re.Pattern[str]) -> Iterator[str]:
    """The clause with ever less of its filler and of the `names` that it is addressed to. Either may be meant."""
    while True:
        core = clause
        while True:
            yield core
            last = next((n for n in _spaces(core) if names.fullmatch(core, n + 1)), None)
            if (found := _TAIL.search(core)) and (last is None or found.start() < last):
                last = found.start()
            if last is None:
                break
            core = core[:last].rstrip(",")
        name = names.match(clause)
        if found := _LEAD_IN.match(clause):
            clause = clause[found.end() :]
        elif name and clause.startswith((" ", ", "), name.end()):
            clause = clause[name.end() :].lstrip(", ")
        else:
            return


def _spaces(words: str) -> list[int]:
    return [found.start() for found in re.finditer(" ", words)][-3:]
