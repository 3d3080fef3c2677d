from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture
def shared():
    """The folder of other people's puzzles and files, which is not part of the project."""
    if not (SHARED / "corpus").is_dir():
        pytest.skip("the reference corpus, ../shared, is not beside this checkout")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the user's own saved games."""
    folder = tmp_path / "home"
    monkeypatch.setenv("LAMPLIGHTER_HOME", str(folder))
    return folder
