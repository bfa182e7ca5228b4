"""Finds or installs Quarto, and runs it plainly: `python -m tools.toolchain render`."""

import os
import re
import shlex
import shutil
import subprocess
import sys

from tools import ROOT
from tools.environment import HOME, PYTHON, link, pip_install, run

QUARTO, OLDEST_QUARTO = "1.9.38", (1, 9)
PREFIX = HOME / "tools"


def quarto() -> tuple[list[str], dict[str, str]]:
    """The command and the environment for conda-forge's Quarto, or one on PATH, or PyPI's."""
    command = _from_conda() or _recent(shutil.which("quarto")) or _from_pypi()
    return command, {**os.environ, "QUARTO_PYTHON": str(PYTHON)}


def _from_conda() -> list[str] | None:
    name = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if name is None:
        return None
    manager, pin = shutil.which(name) or name, f"quarto={QUARTO}"
    stamp = PREFIX / "parlour-stamp"
    if not stamp.exists() or stamp.read_text() != pin:
        print(f"Installing {pin} into {PREFIX} with {name}", flush=True)
        shutil.rmtree(PREFIX, ignore_errors=True)
        channel = ["--override-channels", "--channel", "conda-forge"]
        run(
            [manager, "create", "--yes", "--quiet", "--prefix", str(PREFIX), *channel, pin],
            f"{name} needs to reach conda-forge. Or install Quarto {QUARTO} from quarto.org, and "
            f"take {name} off PATH.",
        )
        _quote_paths()
        stamp.write_text(pin)
    link(".tools", PREFIX)
    live = ["--no-capture-output"] if name == "conda" else []
    return [manager, "run", *live, "--prefix", str(PREFIX), "quarto"]


def _quote_paths() -> None:
    """The packages' activation scripts would break in a folder with a space in its name."""
    unquoted = re.compile(rf"^(\s*export \w+=)({re.escape(str(PREFIX))}.*)$", re.MULTILINE)
    for script in PREFIX.glob("etc/conda/activate.d/*.sh"):
        if unquoted.search(text := script.read_text()):
            script.write_text(unquoted.sub(lambda line: line[1] + shlex.quote(line[2]), text))


def _recent(program: str | None) -> list[str] | None:
    if program is None:
        return None
    version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout.strip()
    if tuple(map(int, re.findall(r"\d+", version)[:2])) >= OLDEST_QUARTO:
        return [program]
    print(f"Passing over {program}: its version, {version or 'unknown'}, is too old.", flush=True)
    return None


def _from_pypi() -> list[str]:
    program = PYTHON.with_name("quarto" + PYTHON.suffix)
    if not program.exists():
        print("Found no micromamba, mamba, conda or recent quarto. Trying quarto-cli.", flush=True)
        pip_install(
            f"quarto-cli=={QUARTO}",
            advice="quarto-cli downloads Quarto as it installs, so it needs the internet. Install "
            f"micromamba, mamba or conda, or Quarto {QUARTO} from quarto.org, and try again.",
        )
    return [str(program)]


if __name__ == "__main__":
    command, environment = quarto()
    sys.exit(subprocess.run([*command, *sys.argv[1:]], cwd=ROOT, env=environment).returncode)
