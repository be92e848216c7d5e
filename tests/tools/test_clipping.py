from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side

from minehive_gateway.tool_providers.clipping import Clipper

LIMIT = 200
PING = Frame(Opcode.PING, b"alive")
_MESSAGES = st.lists(st.lists(st.sampled_from([0, 1, 125, 126, LIMIT, LIMIT + 1, 70_000]), min_size=1, max_size=3))


@given(_MESSAGES, st.sampled_from([1, 3, 7, 1000]))
def test_messages_are_cut_just_over_the_limit_however_their_bytes_arrive(messages, stride):
    sent, wanted = [], []
    for sizes in messages:
        fragments = [bytes([65 + number]) * size for number, size in enumerate(sizes)]
        wanted.append(b"".join(fragments)[: LIMIT + 1])
        for number, fragment in enumerate(fragments, 1):
            sent += [Frame(Opcode.CONT if number > 1 else Opcode.TEXT, fragment, number == len(sizes)), PING]

    clipper, reader = Clipper(LIMIT), Protocol(Side.SERVER, max_size=None)
    stream, at = b"".join(frame.serialize(mask=True) for frame in sent), 0
    while at < len(stream):
        step = stride if at % 5000 < 500 else 4000
        reader.receive_data(clipper.feed(stream[at : at + step]))
        at += step

    frames = reader.events_received()
    assert frames.count(PING) == sent.count(PING)
    got, message = [], b""
    for frame in (each for each in frames if each != PING):
        message += frame.data
        if frame.fin:
            got.append(message)
            message = b""
    assert got == wanted
