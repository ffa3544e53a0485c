import pytest

from javarand._jvm.ziggurat_tables import load_tables
from tests.support import default_jdk, jdk_of_release


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    """Keeps the tests out of the user's own cache."""
    monkeypatch.setenv("JAVARAND_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "javarand-cache"))


@pytest.fixture
def ziggurat():
    jdk = default_jdk()
    load_tables(jdk if jdk.release >= 17 else jdk_of_release(25))
