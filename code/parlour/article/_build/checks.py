"""Shares the package's checks between a render and a second process, which `make` starts.

That process runs this module. It works ahead of the cells, and leaves each report in a folder that
is new for each render. If a cell needs a report that is not there, the render runs the check
itself. So a failure in the second process needs no handling: the render will meet it too.
"""

import os
import pickle
import sys
import warnings
from contextlib import suppress
from pathlib import Path

from IPython.utils.capture import capture_output

from parlour.article._build import manuscript, source
from parlour.article._checking.ledger import Claim, Report
from parlour.article.claims import all_claims


class _SharedClaim(Claim):
    def verify(self) -> Report:
        if folder := os.environ.get("PARLOUR_REPORTS"):
            file = Path(folder, self.label)
            file.touch()  # which tells the second process to pass it over
            if content := file.read_bytes():
                return Report(**pickle.loads(content))
        with capture_output():  # what a check prints is no part of the cell that needed it
            return super().verify()


def share() -> None:
    claims = all_claims()
    for label, claim in claims.items():
        claims[label] = _SharedClaim(label, claim.kind, claim.texts, claim.check)


def work_ahead(folder: Path) -> None:
    claims = all_claims()
    for label in manuscript.labels(manuscript.read(manuscript.PAPER)):
        if label in claims and not (folder / label).exists():
            imported, values = len(sys.modules), vars(claims[label].report)
            if len(sys.modules) > imported:
                source.expect_imports_packed()
            # A pickle cannot hold a local function, and it multiplies out SymPy's 2*(x + 1).
            with suppress(AttributeError, TypeError, pickle.PicklingError):
                if repr(pickle.loads(content := pickle.dumps(values))) == repr(values):
                    (folder / "draft").write_bytes(content)
                    (folder / "draft").replace(folder / label)


def stop_at_warnings() -> None:
    """Every warning is an error, except where one library uses what another has deprecated."""
    warnings.simplefilter("error")
    for kind in (DeprecationWarning, PendingDeprecationWarning, FutureWarning):
        warnings.filterwarnings("ignore", category=kind, module=r"(?!(parlour|__main__)(\.|$))")


if __name__ == "__main__":
    stop_at_warnings()
    work_ahead(Path(os.environ["PARLOUR_REPORTS"]))
