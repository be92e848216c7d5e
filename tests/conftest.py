import pytest
from hypothesis import settings

from tests.support.stack import Stack

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def own_stack(tmp_path):
    """Nothing runs yet: the test starts what it needs, and may break it."""
    with Stack(tmp_path) as stack:
        yield stack
