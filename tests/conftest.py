import gc
import os

import pytest
from hypothesis import settings

from minehive._processes.programs import provide_node, provide_node_modules
from tests.support.stack import Stack

pytest_plugins = ["tests.support.outcomes"]

SLOW_FOLDERS = ("cli", "services", "scenarios")

# No test may find a model that happens to run on this machine.
os.environ["MINEHIVE_OLLAMA_URL"] = "off"

# For game data in this process. A swarm under test is not handed it, and has to find its own as a user's does.
os.environ["MINEHIVE_NODE_MODULES"] = str(provide_node_modules(provide_node()))
os.environ.pop("NODE_PATH", None)

gc.set_threshold(50_000)  # as for the services, and for the same reason

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The folders whose files take longest come first, so that no worker is left alone with one at the end."""

    def rank(item):
        folder = item.path.parent.name
        return SLOW_FOLDERS.index(folder) if folder in SLOW_FOLDERS else len(SLOW_FOLDERS)

    items.sort(key=rank)


@pytest.fixture
def own_stack(tmp_path):
    """Nothing runs yet: the test starts what it needs, and may break it."""
    with Stack(tmp_path) as stack:
        yield stack
