"""The "cite as" block and `CITATION.cff`, both made from the front matter of `paper.qmd`."""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import yaml

from parlour._base.text import in_words
from parlour.article._build import source
from parlour.article.typeset import Markup

_IN_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


@dataclass(frozen=True)
class _Author:
    name: str
    bibtex: str
    cff: dict[str, str]


def _tex(text: str) -> str:
    """The text with TeX's special signs escaped, except in its mathematics."""
    special = r"(\$.+?\$)|[\\~^&%$#_{}]"
    return re.sub(special, lambda sign: sign[1] or _IN_TEX.get(sign[0], f"\\{sign[0]}"), text)


def _author(entry: Any) -> _Author:
    """An author in any of Quarto's forms. A `literal` name is one that BibTeX must not split."""
    match entry:
        case {"name": name}:
            return _author(name)
        case {"literal": name}:
            return _Author(name, f"{{{_tex(name)}}}", {"name": name})
        case {"given": given, "family": family}:
            parts = [entry.get("dropping-particle"), entry.get("non-dropping-particle"), family]
            surname = " ".join(filter(None, parts))
            cff = {"given-names": given, "family-names": surname}
            return _Author(f"{given} {surname}", _tex(f"{surname}, {given}"), cff)
        case str(name):
            return _Author(name, _tex(name), {"name": name})
    raise ValueError(f"paper.qmd: the author {entry} needs a name, or `given` and `family` names")


def _read() -> tuple[list[_Author], dict[str, Any]]:
    """The authors, and the rest of the record under its names in `CITATION.cff`."""
    # Every value stays text: as a number, version 1.10 would be 1.1.
    front = next(yaml.load_all(Path("paper.qmd").read_text("utf-8"), yaml.BaseLoader))
    front.setdefault("author", front.get("authors"))
    if missing := [key for key in ("title", "author", "version", "date") if not front.get(key)]:
        raise ValueError(f"paper.qmd: its front matter needs {', '.join(missing)}")
    try:
        released = date.fromisoformat(front["date"])
    except ValueError:
        raise ValueError(f"paper.qmd: write the date {front['date']} as YYYY-MM-DD") from None
    authors = front["author"] if isinstance(front["author"], list) else [front["author"]]
    published = front["citation"] if isinstance(front.get("citation"), dict) else {}
    doi = published.get("doi") or front.get("doi", "")
    return [_author(entry) for entry in authors], {
        "title": front["title"].strip(),
        "version": front["version"],
        "date-released": released,
        "doi": re.sub(r"(?i)^(https?://(dx\.)?doi\.org/|doi:\s*)", "", doi),
        "url": published.get("url"),
        "repository-code": front.get("repository-code"),
    }


def update_cff() -> None:
    """Copies the record into `CITATION.cff`, whose other fields stay as they are."""
    (authors, record), path = _read(), Path("CITATION.cff")
    record["authors"] = [author.cff for author in authors]
    old = yaml.safe_load(path.read_text("utf-8"))
    new = old | {key: value for key, value in record.items() if value}
    if new != old:
        path.write_bytes(yaml.safe_dump(new, sort_keys=False, allow_unicode=True).encode())


def cite_as() -> Markup:
    """The reference to this article, as a sentence and as BibTeX, with its source's fingerprint."""
    (authors, record), fingerprint = _read(), source.fingerprint()
    title, version, released = record["title"], record["version"], record["date-released"]
    doi, url, repository = record["doi"], record["url"], record["repository-code"]
    sentences = [
        in_words(author.name for author in authors).removesuffix("."),
        f"*{title}*",
        f"Version {version}, {released}, source fingerprint {fingerprint}",
        doi and f"<https://doi.org/{doi}>",
        url and f"<{url}>",
        repository and f"Source: <{repository}>",
    ]
    fields = {
        "author": " and ".join(author.bibtex for author in authors),
        "title": f"{{{_tex(title)}}}",
        "year": released.year,
        "date": released,
        "version": _tex(version),
        "note": f"Version {_tex(version)}, source fingerprint {fingerprint}",
        "doi": doi,
        "url": url or repository,
    }
    entry = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return Markup(
        f"{'. '.join(filter(None, sentences))}.\n\n"
        f"```bibtex\n@misc{{parlour{released.year},\n{entry}}}\n```"
    )
