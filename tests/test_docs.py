import doctest

import pytest

from tests.peers import ROOT


@pytest.mark.parametrize("name", ["README.md", "docs/python.md", "life/__init__.py"])
def test_the_examples_run(name):
    text = (ROOT / name).read_text("utf-8")
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed
