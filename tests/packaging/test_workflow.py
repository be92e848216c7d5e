import subprocess

from tests.packaging.compose import ROOT, conda_program


def test_actionlint_accepts_the_workflows():
    workflows = list((ROOT / ".github/workflows").glob("*.yml"))
    assert workflows
    done = subprocess.run(
        [conda_program("actionlint"), *workflows], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
