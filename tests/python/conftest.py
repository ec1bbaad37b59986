"""Runs each test on every resource that is present, with a cache of its own, and counts as the other suites do."""

import os
from collections.abc import Iterator
from typing import Any

import pytest
import sheaf


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHEAF_CACHE_DIR", os.environ.get("SHEAF_CACHE_DIR") or str(tmp_path_factory.mktemp("cache")))
        yield


def open_or_skip(resource: str) -> sheaf.Ceed:
    try:
        return sheaf.Ceed(resource)
    except sheaf.Error as error:
        if resource.startswith("/gpu"):
            pytest.skip(f"no GPU: {str(error)[:60]}")
        raise


@pytest.fixture(params=["/cpu/self", "/cpu/self/memcheck", "/gpu"])
def ceed(request: pytest.FixtureRequest) -> sheaf.Ceed:
    return open_or_skip(request.param)


@pytest.fixture
def cpu() -> sheaf.Ceed:
    return sheaf.Ceed()


@pytest.fixture
def gpu() -> sheaf.Ceed:
    return open_or_skip("/gpu")


def pytest_unconfigure(config: Any) -> None:
    results = config.pluginmanager.get_plugin("terminalreporter").stats
    passed, failed, errors, skipped = (len(results.get(kind, ())) for kind in ("passed", "failed", "error", "skipped"))
    print(f"{passed} passed, {failed + errors} failed, {skipped} skipped")
