import os

import pytest
from hypothesis import HealthCheck, settings

from jacrl import Grader, load_tasks
from jacrl.io.log import configure_logging
from jacrl.models.hardware import get_gpu_memory_gib

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
if get_gpu_memory_gib() is None:
    # Triton reads this on import. Its interpreter is slow, so only tests with `triton_device` use the kernels.
    os.environ["TRITON_INTERPRET"], os.environ["JACRL_KERNELS"] = "1", "torch"

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


# These start first, so that no worker is left with one of them at the end.
SLOW_FILES = ("test_kernels.py", "test_recipes.py", "test_corpus.py", "test_resume.py", "test_triton_decoding.py")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in SLOW_FILES)


@pytest.fixture(autouse=True)
def send_logs_to_stderr():
    configure_logging()


@pytest.fixture(scope="session")
def grader():
    with Grader(workers=2) as shared:
        yield shared


@pytest.fixture(scope="session")
def tasks():
    return load_tasks()


@pytest.fixture
def triton_device(monkeypatch):
    """The device on which the Triton kernels run: a GPU, or the CPU in Triton's interpreter."""
    monkeypatch.setenv("JACRL_KERNELS", "triton")
    return "cpu" if get_gpu_memory_gib() is None else "cuda"
