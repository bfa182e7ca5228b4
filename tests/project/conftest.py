"""Copies of the project, for the tests that run Quarto."""

import re
import shutil
import subprocess

import pytest
from pypdf import PdfReader

from parlour.article._checking import ledger
from parlour.article.claims import all_claims
from tools import ROOT, arxiv, notebooks, render, section, toolchain

KEPT = ["_output/paper.html", "_output/paper.pdf"]

CLAIMS = '''
from parlour.article import Kind, Report, claim, expect

@claim("thm-sum", Kind.PROVED, total="n*(n + 1)/2")
def sums(total):
    """The sum of the first numbers."""
    for n in range(9):
        expect(total(n=n), sum(range(n + 1)))
    return Report("Up to eight.")

@claim("thm-odd", Kind.PROVED, total="n**2")
def odds(total):
    """The sum of the odd numbers."""
    for n in range(9):
        expect(total(n=n), sum(range(1, 2 * n, 2)))
    return Report("Up to eight.")
'''

SUMS = """# Sums {#sec-sums}

```{python}
#| label: sums-setup
#| code-fold: true
from parlour.article import checked
```

::: {#thm-sum}
The numbers up to $n$ add up to $`{python} checked("thm-sum").total`$.
:::

@thm-odd is like it. See [@thm-sum; @sec-odds], and @cover.
[Appendix C](#sec-claims) lists it.

```{python}
#| label: sums-printed
from IPython.display import Markdown

def total(n):
    return sum(range(n + 1))

Markdown(f"**{total(100)}**")
```

::: {#fig-box}
![](figures/box.svg){fig-alt="A black box."}

A box.
:::

{{< include sections/_sums-exercises.qmd >}}

# Longer proofs {.unnumbered}

::: proof
## of @thm-sum

Pair them off.
:::
"""

EXERCISES = """## Exercises {.unnumbered}

::: {#exr-sum}
Add up to three.
:::

::: answer
```{python}
#| label: sums-answer
#| code-fold: true
secret = total(3)
```

It makes `{python} secret`.
:::

::: {.content-visible when-format="html"}
Only on the page.

Predict the total.

```{python}
#| label: your-turn-sums
total(1000)
```
:::
"""


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.front = (ROOT / "paper.qmd").read_text("utf-8").split("{{<")[0]

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def append(self, name, text):
        before = self.read(name) if (self.folder / name).exists() else ""
        self.write(name, f"{before}\n{text}\n")

    def start(self, *arguments):
        command, environment = toolchain.quarto()
        return subprocess.Popen(
            [*command, *arguments],
            cwd=self.folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def render(self, *arguments, works=True):
        with self.start("render", *arguments) as run:
            output = re.sub(r"\x1b\[[\d;]*m", "", run.communicate()[0])
        assert (run.returncode == 0) == works, output
        return output

    def assert_stops(self, message, *arguments):
        output = self.render(*arguments, works=False)
        assert re.search(message, output), output
        self.assert_article_kept()

    def make_stops(self, message, formats=("html",)):
        """The same for `make paper`. Returns what it says at the end."""
        with pytest.raises(SystemExit, match=message) as caught:
            render.main(*formats)
        self.assert_article_kept()
        return str(caught.value)

    def pdf(self, name="paper"):
        return PdfReader(self.folder / f"_output/{name}.pdf")

    def include(self, line):
        before = "{{< include sections/_references"
        self.write("paper.qmd", self.read("paper.qmd").replace(before, f"{line}\n{before}"))

    def assert_article_kept(self):
        assert [self.read(name) for name in KEPT] == ["last good"] * len(KEPT)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty folder, which the tools and Python take for the checkout."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "code"))
    for tool in (arxiv, render, section, notebooks):
        monkeypatch.setattr(tool, "ROOT", tmp_path)
    return Project(tmp_path)


@pytest.fixture
def no_claims(project, monkeypatch):
    """Works in the project's folder, with only the claims that the test makes."""
    all_claims()
    monkeypatch.setattr(ledger, "CLAIMS", {})
    monkeypatch.chdir(project.folder)


@pytest.fixture
def copy(project):
    """The whole project, with a last good article."""
    for folder in ("assets", "code", "sections", "tools"):
        shutil.copytree(ROOT / folder, project.folder / folder)
    for name in (ROOT / "tools/source.txt").read_text("utf-8").splitlines():
        if (ROOT / name).parent == ROOT and not name.startswith("#"):
            shutil.copy(ROOT / name, project.folder)
    shutil.copy(ROOT / "paper.qmd", project.folder)
    for name in KEPT:
        project.write(name, "last good")
    return project


@pytest.fixture
def small(copy):
    """The project with two short sections for its article, and a claim for each."""
    for path in copy.folder.glob("code/parlour/article/claims/*.py"):
        if "@claim" in path.read_text("utf-8"):
            path.unlink()
    copy.write("code/parlour/article/claims/sums.py", CLAIMS)
    copy.write("sections/_sums.qmd", SUMS)
    copy.write("sections/_sums-exercises.qmd", EXERCISES)
    copy.write("sections/_odds.qmd", "# Odd sums {#sec-odds}\n\n::: {#thm-odd}\nSquares.\n:::\n")
    shape = '<rect width="9" height="9"/>'
    copy.write("figures/box.svg", f'<svg xmlns="http://www.w3.org/2000/svg">{shape}</svg>')
    citing = copy.read("sections/_references.qmd").partition("To cite one result")[0]
    copy.write("sections/_references.qmd", citing)
    parts = ["checks", "sums", "odds", "references", "claims", "answers", "folds"]
    lines = [f"{{{{< include sections/_{part}.qmd >}}}}\n" for part in parts]
    copy.write("paper.qmd", copy.front + "\n".join(lines))
    return copy
