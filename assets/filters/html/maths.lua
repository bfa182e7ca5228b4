-- Mathematics in HTML. Each formula is set once, as MathML in an embedded font, and keeps its TeX
-- for assets/html/copying.js.

local mathml, pieces = require("mathml"), require("pieces")

local written = pandoc.List() -- all the MathML, which says what characters the font needs

--- The way to lay a formula out. A number stays with its decimal or its margin, if a line holds both.
local function layout(tex)
  return #tex <= 36 and tex:find("^[-%d/.]+ %S+ [-%d.]+$") and pieces.whole or pieces.line
end

local known = {} -- most formulas in the text are letters, which come again and again

local function formula(maths)
  local tex = maths.text:match("^%s*(.-)%s*$")
  local key = maths.mathtype .. tex
  if not known[key] then
    local root = mathml.read(maths)
    if not root then
      return maths -- for Pandoc to warn of, which stops the render
    end
    local elements = root.tag == "mrow" and not mathml.is_bracket(root) and root or { root }
    known[key] = layout(tex)(elements, { displaystyle = maths.mathtype == "DisplayMath" and "true" or nil })
    written:insert(known[key])
  end
  return pandoc.Span(pandoc.RawInline("html", known[key]), { class = "maths", tex = tex })
end

local function display(text)
  local body, number = text:match("^(.*)\\qquad%((%d+)%)%s*$")
  return pandoc.Span({
    pandoc.Span(formula(pandoc.Math("DisplayMath", body or text)), { class = "display" }),
    number and pandoc.Span("(" .. number .. ")", { class = "number" }),
  }, { class = "equation" })
end

--- The inlines with their formulas set. One in a line of text, and the letters that touch it, as in
--- "(the $n$th)", become one word.
local function in_words(inlines)
  local set, word, has_maths = pandoc.Inlines({}), pandoc.Inlines({}), false
  local function end_word()
    set:extend(has_maths and #word > 1 and { pandoc.Span(word, { class = "word" }) } or word)
    word, has_maths = pandoc.Inlines({}), false
  end
  for _, inline in ipairs(inlines) do
    if inline.t == "Str" and not inline.text:find(" ") then
      word:insert(inline)
    elseif inline.t == "Math" and inline.mathtype == "InlineMath" then
      word:insert(formula(inline))
      has_maths = true
    else
      end_word()
      set:insert(inline.t == "Math" and display(inline.text) or inline)
    end
  end
  end_word()
  return set
end

local function typeset(inlines)
  local first = inlines:find_if(function(inline) return inline.t == "Math" end)
  -- SymPy prints a cell's result as a line of text in the style of a display.
  local result = first and #inlines == 1 and first.text:match("^\\displaystyle(.*)")
  return result and { display(result) } or first and in_words(inlines)
end

--- The render's first cell notes which Python it runs in, and that one has the font.
local function embed_font()
  local python = io.lines(".build/python")()
  local font = pandoc.pipe(python, { "assets/html/font.py" }, table.concat(written))
  local source = "url(data:font/woff;base64," .. font .. ")"
  quarto.doc.include_text("in-header", "<style>@font-face { font-family: Maths; src: " .. source .. "; }</style>")
end

return { { Inlines = typeset }, { Meta = embed_font } }
