import pytest

from dicegrader.jvm.workbench import open_workbench


@pytest.fixture(scope="session")
def workbench():
    with open_workbench(None, "required") as opened:
        yield opened
