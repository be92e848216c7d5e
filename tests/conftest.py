import os

import pytest
from hypothesis import settings

from tests.support.stack import Stack

# No test may find a model that happens to run on this machine.
os.environ["MINEHIVE_OLLAMA_URL"] = "off"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def own_stack(tmp_path):
    """Nothing runs yet: the test starts what it needs, and may break it."""
    with Stack(tmp_path) as stack:
        yield stack
