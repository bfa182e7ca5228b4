"""Run by Quarto before a render, to see that its Python is the right one."""

import sys
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = ("parlour", "flint", "numba", "scipy", "sympy")
_NEEDED = (*_PACKAGE, "matplotlib", "ipykernel", "nbclient", "ziamath")


def _stop(fault: str) -> None:
    sys.exit(
        f"Wrong Python: Quarto is using {sys.executable}, which {fault}.\n"
        'Run `make paper`. Or run `pip install -e ".[paper]"` here, with Python 3.11 or later, '
        "and activate that environment or set QUARTO_PYTHON to its Python."
    )


if __name__ == "__main__":
    found = {name: spec.origin for name in _NEEDED if (spec := find_spec(name))}
    if missing := [name for name in _NEEDED if name not in found]:
        _stop(f"lacks {', '.join(missing)}")
    if (folder := Path(str(found["parlour"])).resolve().parent) != Path("code/parlour").resolve():
        _stop(f"imports parlour from {folder}, not from this checkout")
