import pytest

from javarand import find_jdk
from javarand._jvm.jdk import _EXE


def install(home, version):
    (home / "bin").mkdir(parents=True)
    for tool in ("java", "javac"):
        (home / "bin" / f"{tool}{_EXE}").touch()
    (home / "release").write_text(f'JAVA_VERSION="{version}"\n')


@pytest.mark.parametrize(
    "place", [".jdks/temurin-99", ".jdks/zulu-99/Contents/Home", "Library/Java/JavaVirtualMachines/a-99/Contents/Home"]
)
def test_the_newest_jdk_in_the_home_folder_is_found(tmp_path, monkeypatch, place):
    for variable in ("HOME", "USERPROFILE", "PATH"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    install(tmp_path / place, "99.0.1")
    install(tmp_path / ".jdks/older", "98")
    # IntelliJ leaves such a file beside each JDK.
    (tmp_path / ".jdks/.older.intellij").touch()
    assert find_jdk().home == (tmp_path / place).resolve()
