import re

from conftest import ROOT


def test_the_guides_code_runs() -> None:
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
