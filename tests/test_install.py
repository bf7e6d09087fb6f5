"""Install the library outside the checkout, and use it as a student would."""

import os
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.common import NOTEBOOKS, ROOT

pytestmark = pytest.mark.install
PROGRAM = """
import sys, clusterlib, clusterlib.plot, clusterlib.teach
assert clusterlib.__file__.startswith(sys.prefix)
model = clusterlib.KMeans(3, random_state=0).fit(clusterlib.datasets.load_iris().data)
print(round(model.inertia_, 2))
"""


# Every Python that starts in the environment runs this, and so has no network.
OFFLINE = """
import sys
def refuse(event, args):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    elif event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in ("127.0.0.1", "localhost", "::1", None):
        raise OSError(f"The network is off: {host}")
sys.addaudithook(refuse)
"""


def run(folder, *command, **options):
    return subprocess.check_output(command, cwd=folder, text=True, **options)


def install(folder, target):
    venv.create(folder / "env", with_pip=True)
    python = folder / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(folder, python, "-m", "pip", "install", "-qc", ROOT / "constraints.txt", target)
    return python


def test_the_last_commit_installs_from_git_and_clusters_iris(tmp_path):
    python = install(tmp_path, f"git+{ROOT.as_uri()}")
    assert run(tmp_path, python, "-c", PROGRAM) == "78.85\n"


def test_a_class_needs_only_the_wheel_and_no_network(tmp_path):
    run(tmp_path, sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    python = install(tmp_path, f"{wheel}[class]")
    (tmp_path / "offline").mkdir()
    (tmp_path / "offline" / "sitecustomize.py").write_text(OFFLINE)
    env = os.environ | {"PYTHONPATH": str(tmp_path / "offline")}

    def student(program, *arguments):
        return run(tmp_path, python.with_name(program), *arguments, env=env)

    assert student("python", "-c", PROGRAM) == "78.85\n"
    student("clusterlib", "notebooks", "class")
    handouts = sorted(tmp_path.glob("class/*.ipynb"))
    assert len(handouts) == len(NOTEBOOKS)
    with ThreadPoolExecutor(2) as pool:  # "Run All", which fails at the first error
        list(pool.map(lambda path: student("jupyter-execute", path), handouts))
    assert student("clusterlib", "check", handouts[8]).count("not attempted yet") == 2
