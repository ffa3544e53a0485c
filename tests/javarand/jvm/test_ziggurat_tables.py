import numpy as np
import pytest

from javarand import JdkNotFoundError, Random
from javarand._arrays.seeds import advanced
from javarand._jvm import ziggurat_tables
from tests.support import jdk_of_release

FIRST_EXPONENTIAL = 0.17217303973159676


@pytest.fixture
def new_process(monkeypatch, tmp_path):
    """A function that forgets the loaded tables and leaves one JDK to be found. The cache starts empty."""
    monkeypatch.setenv("JAVARAND_CACHE_DIR", str(tmp_path))

    def start(release):
        monkeypatch.setattr(ziggurat_tables, "_loaded", None)
        monkeypatch.setattr("javarand._jvm.jdk._USUAL_PLACES", ())
        monkeypatch.setenv("JAVA_HOME", str(jdk_of_release(release).home))

    return start


def test_tables_are_read_once_and_a_damaged_cache_is_not_trusted(new_process, tmp_path):
    new_process(21)
    assert Random(42).nextExponential() == FIRST_EXPONENTIAL
    new_process(11)
    assert Random(42).nextExponential() == FIRST_EXPONENTIAL

    (cache,) = tmp_path.iterdir()
    cache.write_text(cache.read_text().replace("0x1.", "0x3."))
    new_process(11)
    generator = Random(42)
    with pytest.raises(JdkNotFoundError, match="JDK 17 or later"):
        generator.nextExponential()
    assert generator.nextInt() == -1170105035


def test_an_unwritable_cache_and_a_talkative_jvm_do_no_harm(new_process, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("JAVARAND_CACHE_DIR", str(tmp_path / "file" / "cache"))
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+PrintCommandLineFlags")
    new_process(25)
    assert Random(42).nextExponential() == FIRST_EXPONENTIAL


def test_no_state_enters_the_exponential_tail_three_times_running(ziggurat):
    """The port relies on this, as releases round differently from the third time on."""
    alias = np.array(ziggurat_tables.load_tables().exponential.alias)
    may_pick_the_tail = (alias == 0) | (np.arange(256) == 0)
    # A long's low byte is bits 16 to 23 of its second state, and no higher bit ever reaches those.
    states, left = np.arange(252 << 16, 256 << 16, dtype=np.uint64), []
    for steps in (0, 4, 8):
        layer, pick = ((advanced(states, steps + later) >> np.uint64(16)).astype(np.uint8) for later in (0, 2))
        states = states[(layer >= 252) & may_pick_the_tail[pick]]
        left.append(len(states) > 0)
    assert left == [True, True, False]
