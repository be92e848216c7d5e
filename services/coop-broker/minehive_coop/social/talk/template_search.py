"""Finds the templates that would have saved more characters in recent traffic than it costs to teach them."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from minehive_coop.social.talk.shorthand import SLOT, Codebook, FormShape, definition, short_form
from minehive_proto.cooperation.talk import Entry

MAX_ENTRIES = 64
# A definition fits one whispered line.
MAX_TEMPLATE_CHARACTERS = 200
# More than one exchange repeats its own id.
LEAST_SIGHTINGS = 5
# Newcomers are taught an entry again, and one that barely pays takes the place of a better one.
TIMES_TAUGHT = 2
MOST_NARROWINGS = 3
MOST_BRANCHES = 6


def mine(forms: Sequence[str], book: Codebook) -> list[Entry]:
    """The entries of the next version, the most useful first."""
    counts = Counter(form for form in forms if SLOT not in form and len(form) <= MAX_TEMPLATE_CHARACTERS)
    shapes = {FormShape.of(form): count for form, count in counts.items()}
    length = {shape: len(book.shorten(str(shape))) for shape in shapes}
    alike: defaultdict[tuple[str, ...], Counter[FormShape]] = defaultdict(Counter)
    for shape, count in shapes.items():
        alike[shape.frame][shape] = count
    # For each template, the forms that fit it and their short length without the code.
    candidates = {
        template: {
            form: len(short_form("", values)) for form in group if (values := template.values_in(form)) is not None
        }
        for group in alike.values()
        for template in _templates(group, MOST_NARROWINGS)
    }

    def gain(template: FormShape) -> int:
        saved = sum(shapes[form] * max(length[form] - short - 1, 0) for form, short in candidates[template].items())
        return saved - TIMES_TAUGHT * len(definition(Entry(code="X", template=str(template), version=book.version + 1)))

    learned: list[Entry] = []
    known = {entry.template for entry in book.entries}
    candidates = {template: fits for template, fits in candidates.items() if str(template) not in known}
    while candidates and len(book.entries) + len(learned) < MAX_ENTRIES and gain(best := max(candidates, key=gain)) > 0:
        code = _free_code(str(best), {entry.code for entry in (*book.entries, *learned)})
        learned.append(Entry(code=code, template=str(best), version=book.version + 1))
        for form, short in candidates.pop(best).items():
            length[form] = min(length[form], short + len(code))
    return learned


def _templates(forms: Counter[FormShape], narrowings: int) -> Iterator[FormShape]:
    """What all the forms have in common, and then what those have that share a frequent word."""
    if forms.total() < LEAST_SIGHTINGS:
        return
    columns = [set(column) for column in zip(*(form.words for form in forms), strict=True)]
    fixed = (words.pop() if len(words) == 1 else SLOT for words in columns)
    common = FormShape(next(iter(forms)).frame, tuple(SLOT if _is_number(word) else word for word in fixed))
    yield common
    worth: Counter[tuple[int, str]] = Counter()
    for form, count in forms.items() if narrowings else ():
        for place, word in enumerate(form.words):
            if common.words[place] == SLOT and not _is_number(word):
                worth[place, word] += count * (len(word) + 1)
    frequent = (key for key, total in worth.most_common() if total >= LEAST_SIGHTINGS * (len(key[1]) + 1))
    for place, word in itertools.islice(frequent, MOST_BRANCHES):
        yield from _templates(Counter({f: n for f, n in forms.items() if f.words[place] == word}), narrowings - 1)


def _is_number(word: str) -> bool:
    """No template holds one: guests can read the codebook, and a number may be a coordinate."""
    return word.lstrip("-").isdigit()


def _free_code(template: str, taken: set[str]) -> str:
    """A letter of the template if one is free, so that people have a chance of guessing it."""
    letters = [letter for letter in template.upper() if letter in ascii_uppercase] + list(ascii_uppercase)
    pairs = ("".join(pair) for pair in itertools.product(letters, repeat=2))
    return next(code for code in itertools.chain(letters, pairs) if code not in taken)
