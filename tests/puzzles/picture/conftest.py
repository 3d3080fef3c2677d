from importlib.util import find_spec

from tests.frontends.cli.conftest import folder, run, start  # noqa: F401

if not (find_spec("cv2") and find_spec("PIL")):
    collect_ignore_glob = ["test_*.py"]
