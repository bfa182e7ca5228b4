"""How each statement was checked, for the folds that folds.lua puts beside them."""

import inspect
import textwrap

from parlour.article._build.render import finish
from parlour.article._checking.ledger import Claim, Kind
from parlour.article.typeset import Markup

_OPENINGS = {
    Kind.PROVED: "This is proved in the text. To catch slips, it was also tested, as follows.",
    Kind.COMPUTED: "This is the result of an exact computation, which was tested as follows.",
    Kind.SIMULATED: "This comes from a simulation, and proves nothing. It was tested as follows.",
}
_CONJECTURE = "This is a conjecture, and has no proof. The evidence for it is as follows."


def check_folds() -> Markup:
    """A block for each label of `paper.qmd` that has a check, once all have passed."""
    return Markup("\n\n".join(map(_fold, finish())))


def _fold(claim: Claim) -> str:
    opening = _CONJECTURE if claim.is_conjecture else _OPENINGS[claim.kind]
    module = claim.check.__module__
    origin = "a cell of this section" if module == "__main__" else f"the module `{module}`"
    paragraphs = [
        f':::: {{.check of="{claim.label}"}}',
        f"{opening} {claim.report.how}",
        f"To cite it, use its label, `{claim.label}`.",
        '::: {.fold kind="code"}',
        "The code of the test",
        f"This is an excerpt from {origin}, and does not run alone.",
        f"```{{.source}}\n{textwrap.dedent(inspect.getsource(claim.check))}```",
        ":::",
        "::::",
    ]
    return "\n\n".join(paragraphs)
