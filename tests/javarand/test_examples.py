"""The examples in the manual and in the docstrings."""

import doctest
import inspect

import javarand
from tests.support import ROOT


def test_examples_give_what_they_show():
    texts = [(ROOT / "docs" / "javarand.md").read_text("utf-8")]
    texts += [inspect.getdoc(getattr(javarand, name)) for name in javarand.__all__]
    names = {name: getattr(javarand, name) for name in javarand.__all__}
    examples = doctest.DocTestParser().get_doctest("\n\n".join(texts), names, "examples", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted
