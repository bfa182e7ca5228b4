-- For speed alone: in HTML, a run of plain words becomes one Str, with the spaces in and around it.
-- Quarto walks the document about a hundred times, at a cost for each word and each space.
-- A word that touches a formula or a link stays apart, and the page is the same.

if not quarto.doc.is_format("html") then
  return {}
end

local function is_space(inline)
  return inline and (inline.t == "Space" or inline.t == "SoftBreak")
end

local function is_plain_word(inline)
  return inline and inline.t == "Str" and not inline.text:find("[{}@\\]")
end

local function join(inlines)
  local joined, i = pandoc.Inlines({}), 1
  while i <= #inlines do
    local words = {}
    while is_space(inlines[i]) and is_plain_word(inlines[i + 1]) and is_space(inlines[i + 2]) do
      table.insert(words, inlines[i + 1].text)
      i = i + 2
    end
    joined:insert(#words > 0 and pandoc.Str(" " .. table.concat(words, " ") .. " ") or inlines[i])
    i = i + 1
  end
  return joined
end

return { { Inlines = join } }
