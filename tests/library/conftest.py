import pytest

from jacrl.library import load_library


@pytest.fixture(scope="session")
def node_library():
    return load_library("node")


@pytest.fixture(scope="session")
def jac_library():
    return load_library("jac")


@pytest.fixture
def library(request, language):
    return request.getfixturevalue(f"{language}_library")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    # huggingface_hub reads XDG_CACHE_HOME on import, so importing it first avoids downloading the embedder again.
    import jacrl.library.embedder  # noqa: F401

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "jacrl" / "library"
