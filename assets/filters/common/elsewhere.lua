-- In one section on its own, words stand for references and links to the rest of the article.
-- The first cell, `begin()`, has listed the labels there, each with its name in Markdown.

local file = io.open(".build/elsewhere.json")
local elsewhere = file and pandoc.json.decode(file:read("a"), false) or {}
if not next(elsewhere) then
  return {}
end

local OF_THE_WHOLE = pandoc.Inlines(" of the full article")

local function in_words(label)
  local key = "crossref-" .. label:match("^%a+")
  local kind = quarto.doc.language[key .. "-title"] or quarto.doc.language[key .. "-prefix"] or "Item"
  return pandoc.read(kind .. " " .. elsewhere[label]).blocks[1].content .. OF_THE_WHOLE
end

-- Each reference in a group such as [@thm-a; @thm-b] is set apart if any of them leads outside.
local function reference(cite)
  if not cite.citations:find_if(function(citation) return elsewhere[citation.id] end) then
    return nil
  end
  local result = pandoc.Inlines({})
  for i, citation in ipairs(cite.citations) do
    if i > 1 then
      result:extend(pandoc.Inlines(i == #cite.citations and " and " or ", "))
    end
    if elsewhere[citation.id] then
      result:extend(citation.prefix .. pandoc.Inlines(#citation.prefix > 0 and " " or ""))
      result:extend(in_words(citation.id) .. citation.suffix)
    else
      result:insert(pandoc.Cite("@" .. citation.id, { citation }))
    end
  end
  return result
end

local function link(element)
  return elsewhere[element.target:match("^#(.*)")] and element.content .. OF_THE_WHOLE
end

return { { Cite = reference, Link = link } }
