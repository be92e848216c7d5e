"""The solver's own process: pickled problems in, pickled answers out. Its first word says that it has loaded."""

import gc
import os
import pickle
import signal
import struct
import sys
import traceback
from types import ModuleType

LENGTH = struct.Struct("<Q")


class _NoPandas(ModuleType):
    """OR-Tools loads pandas for a part that the planner does not use, which would cost a third of time and memory."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {"__class_getitem__": classmethod(lambda cls, _: cls)})


def framed(value: object) -> bytes:
    pickled = pickle.dumps(value)
    return LENGTH.pack(len(pickled)) + pickled


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints goes to the log
    sys.modules["pandas"] = _NoPandas("pandas")
    from minehive_game import data
    from minehive_planner.solve import plan  # OR-Tools stays out of the broker's own process

    answer: object = None
    while True:
        answers.write(framed(answer))
        answers.flush()
        if not (length := sys.stdin.buffer.read(LENGTH.size)):
            return
        problem, version = pickle.loads(sys.stdin.buffer.read(*LENGTH.unpack(length)))
        try:
            answer = plan(problem, data.load(version))
        except Exception:
            answer = RuntimeError(f"The planner failed.\n{traceback.format_exc()}")


if __name__ == "__main__":
    main()
