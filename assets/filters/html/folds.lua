-- Gathers what the HTML folds away, and names each fold. page.lua then makes it a <details>.
--   a cell with `code-fold`   named by its `code-summary`, and put after its output, or after
--                             the figure or table that holds it
--   .answer                   named for its exercise
--   .check                    written by sections/_folds.qmd, and moved to its statement
-- A .content-visible block stays one .passage, so that a printout can leave out a game and its heading.

if not quarto.doc.is_format("html") then
  -- Quarto would drop the checks too, but only after many passes over them.
  return { { Div = function(div) return div.classes:includes("check") and {} or nil end } }
end

local checks, placed = {}, {}

--- A fold's first block is its name, in which "@" stands for a reference to the label.
local function fold(kind, name, label, blocks)
  local words = pandoc.Inlines(name):walk({
    Str = function(word)
      if label and word.text == "@" then
        return pandoc.Cite("@" .. label, { pandoc.Citation(label, "AuthorInText") })
      end
    end,
  })
  return pandoc.Div(pandoc.Blocks({ pandoc.Plain(words) }) .. blocks, { class = "fold", kind = kind })
end

local function check_of(label)
  if not checks[label] or placed[label] then
    return {}
  end
  placed[label] = true
  return { fold("check", "How @ was checked", label, checks[label]) }
end

--- The block without its folded code, and that code. A figure brings the code that draws it.
local function take_code(block)
  local code = pandoc.Blocks({})
  block = block:walk({
    CodeBlock = function(listing)
      if listing.attributes["code-fold"] then
        listing.attributes["code-fold"] = nil
        code:insert(listing)
        return {}
      end
    end,
  })
  return block, code
end

local function float(div)
  local kind = div.identifier:match("^(%a+)%-")
  local name = kind == "fig" and "Code that draws @" or kind == "tbl" and "Code for @"
  if name then
    local rest, code = take_code(div)
    local blocks = pandoc.Blocks({ rest, #code > 0 and fold("code", name, div.identifier, code) or nil })
    return blocks:extend(check_of(div.identifier))
  end
end

local function shape(div)
  if div.classes:includes("answer") then
    return fold("answer", "Answer to @", div.attributes.of, div.content)
  elseif div.classes:includes("cell") then
    local rest, code = take_code(div)
    if #code > 0 then
      local name = code[1].attributes["code-summary"] or "Code for this passage"
      return { rest, fold("code", name, nil, code) }
    end
  elseif div.classes:includes("content-visible") then
    div.content = { pandoc.Div(div.content, { class = "passage" }) }
    return div
  elseif checks[div.identifier] then
    div.content:extend(check_of(div.identifier))
    return div
  end
end

local function equations(paragraph)
  local blocks = pandoc.Blocks({ paragraph })
  for _, word in ipairs(paragraph.content) do
    blocks:extend(word.t == "Str" and check_of(word.text:match("^{#(eq%-[^}]+)") or "") or {})
  end
  return #blocks > 1 and blocks or nil
end

local function remember(div)
  if div.classes:includes("check") then
    checks[div.attributes.of] = div.content
    return {}
  end
end

return { { Div = remember }, { Div = float }, { Div = shape, Para = equations } }
