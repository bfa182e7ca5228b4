-- In the PDF, no page break or float comes between a display and the words that lead to it.

local statements = { theorem = true, lemma = true, corollary = true, proposition = true, conjecture = true }
local in_statement = false -- which is never broken, and whose first line shares its heading's

local function follow(raw)
  if statements[raw.text:match("^#(%a+)%(")] then
    in_statement = true
  elseif raw.text:match("^%s*%] <") then
    in_statement = false
  end
end

local function bind(paragraph)
  if in_statement then
    return nil
  end
  local bound, words, numbered = pandoc.Inlines({}), pandoc.Inlines({}), false
  for _, inline in ipairs(paragraph.content) do
    local opens = inline.t == "RawInline" and inline.text:match("^#math%.equation%(block: true")
    local display = inline.t == "Math" and inline.mathtype == "DisplayMath"
    if (opens or (display and not numbered)) and #words > 1 then
      words:insert(1, pandoc.RawInline("typst", "#block(sticky: true, width: 100%, par["))
      words:insert(pandoc.RawInline("typst", "])"))
    end
    words:insert(inline)
    -- A numbered display is three pieces: its opening, its mathematics and its close.
    if (display and not numbered) or (numbered and inline.t == "RawInline" and not opens) then
      bound:extend(words)
      words, numbered = pandoc.Inlines({}), false
    end
    numbered = numbered or opens ~= nil and opens ~= false
  end
  return pandoc.Para(bound .. words)
end

return { { traverse = "topdown", RawBlock = follow, RawInline = follow, Para = bind } }
