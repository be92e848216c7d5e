"""A bot whose model replies with the programs that a test gives it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.support.game import GROUND
from tests.support.scripted_model import scripted_model


class Coder:
    def __init__(self, game, model, name, profile):
        self.game = game
        self.model = model
        (self.name,) = game.spawn(name, profile={"model": model.spec, "cooldown": 0, **profile})

    def script(self, *programs):
        """In each, `at(x, y, z)` is a place of the site. The last is repeated, which ends the tries."""
        game = self.game
        at = f"const at = (x, y, z) => [x + {game.x}, y + {GROUND}, z + {game.z}];"
        self.model.requests.clear()
        self.model.replies = [f"```js\n{at} {program}\n```" for program in (*programs, programs[-1])]

    def order(self, task="do it"):
        return self.game.command(self.name, f'!newAction("{task}")')

    def run(self, *programs, task="do it"):
        self.script(*programs)
        return self.order(task)

    def works(self, program, task="do it"):
        outcome = self.run(program, task=task)
        assert outcome["status"] == "done", outcome
        return outcome["data"]["output"]

    def fails(self, program, task="do it"):
        outcome = self.run(program, task=task)
        assert outcome["status"] == "failed", outcome
        return outcome["text"].partition("\nCode:")[0]

    def begin(self):
        """A future of the outcome."""
        pool = ThreadPoolExecutor(1)
        future = pool.submit(self.order)
        pool.shutdown(wait=False)
        return future

    @property
    def feedback(self):
        """What the model was told of each try."""
        return [request["messages"][-1]["content"] for request in self.model.requests[1:]]


@contextmanager
def coder(game, name="Ada", **profile):
    with scripted_model() as model:
        yield Coder(game, model, name, profile)
