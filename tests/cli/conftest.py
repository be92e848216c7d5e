import pytest

from minehive._processes.programs import provide
from tests.cli.user import User


@pytest.fixture(scope="session")
def programs():
    return provide()


@pytest.fixture
def user(tmp_path, programs):
    user = User(tmp_path)
    yield user
    for started in user.started:
        started.process.terminate()
        started.process.wait()
