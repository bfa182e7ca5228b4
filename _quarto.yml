quarto-required: ">=1.9"

project:
  type: default
  render: [paper.qmd]
  output-dir: _output
  pre-render: tools/preflight.py

# No freeze, cache or warm kernel: each would let a stale result outlive an edit to the package.
execute:
  daemon: false
  echo: true
  freeze: false
  cache: false

fig-format: svg # in every format, so that one execution can serve them all

jupyter: python3
lang: en
date-format: D MMMM YYYY
bibliography: references.bib
link-citations: true
google-scholar: true
number-sections: true
fail-if-warnings: true
resources: ["!figures/*"] # they are inside each format, and need no copy beside it
tbl-cap-location: top
crossref:
  title-delim: "."

# These run in this order, and a format's own filters after them.
filters:
  - { at: pre-ast, path: assets/filters/html/phrases.lua }
  - { at: pre-ast, path: assets/filters/common/elsewhere.lua }
  - { at: pre-ast, path: assets/filters/common/class.lua }
  - { at: pre-ast, path: assets/filters/common/proofs.lua }
  - { at: pre-ast, path: assets/filters/common/answers.lua }
  - { at: pre-ast, path: assets/filters/html/folds.lua }
  - { at: pre-ast, path: assets/filters/common/structure.lua }
  - { at: post-render, path: assets/filters/common/guard.lua }
  - { at: post-render, path: assets/filters/notebook/notebook.lua }

metadata-files: [assets/html/format.yml]

format:
  html: default
  typst:
    citeproc: true
    syntax-highlighting: idiomatic
    template-partials: [assets/typst/typst-show.typ, assets/typst/page.typ]
    filters:
      - { at: post-render, path: assets/filters/typst/breaks.lua }
      - { at: post-render, path: assets/filters/typst/anchors.lua }
