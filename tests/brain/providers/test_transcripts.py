from hypothesis import given
from hypothesis import strategies as st

from minehive_brain.models import transcripts
from minehive_brain.models.asks import ModelAsk, Prompt
from minehive_brain.models.transcripts import within
from minehive_proto.brain.transcripts import ModelCallQuery, ModelCallRef
from minehive_proto.profiles.personas import Persona


@given(st.lists(st.text(max_size=30)), st.integers(0, 200))
def test_only_the_longest_texts_are_cut(texts, room):
    fitted = within(texts, room)
    assert sum(map(len, fitted)) <= room
    assert (fitted == texts) == (sum(map(len, texts)) <= room)
    assert all(kept == text for text, kept in zip(texts, fitted, strict=True) if len(text) * len(texts) <= room)


async def test_the_record_is_bounded_and_priced(brain, served, monkeypatch):
    monkeypatch.setattr(transcripts, "KEPT_CALLS", 2)
    models = brain(model_prices="script=1000/2000")
    picture = [{"type": "text", "text": "Look\x00."}, {"type": "image_url", "image_url": {"url": "data:,"}}]
    prompt = Prompt([{"role": "system", "content": "x" * 100_000}, {"role": "user", "content": picture}])
    served.replies = ["one", "two", "three" * 1000]
    for _ in range(3):
        await models.complete(ModelAsk("vision", Persona(model=served.spec), lambda _: prompt, "Ada"))

    last, before = (await models.transcripts.latest(ModelCallQuery())).calls
    assert (before.reply, before.dollars, len(last.reply)) == ("two", 0.04, transcripts.LISTED_CHARACTERS)
    whole = await models.transcripts.whole(ModelCallRef(number=last.number))
    assert (whole.reply, whole.prompt[1].content) == ("three" * 1000, "Look.\n[a picture]")
    assert sum(len(part.content) for part in whole.prompt) == transcripts.PROMPT_CHARACTERS
