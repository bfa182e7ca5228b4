-- Closes each proof with a box, and leads from a statement to a proof that stands elsewhere.
-- Such a proof opens with a heading that names its statements, as in "## of @thm-a and @cor-b".

local BOXES = { html = '<span class="qed" aria-label="end of proof"></span>', typst = "#qed" } -- LaTeX has its own

local links, part = {}, ""

local function note_part(header)
  part = header.level == 1 and pandoc.utils.stringify(header) or part
end

--- A distant proof, inside a place to go to. Quarto would take its own identifier for a reference.
local function anchored(div)
  local heading, name = div.classes:includes("proof") and div.content[1], nil
  if heading and heading.t == "Header" and pandoc.utils.stringify(heading):match("^of%s") then
    for _, inline in ipairs(heading.content) do
      local label = inline.t == "Cite" and inline.citations[1].id
      if label and not links[label] then
        name = name or "proof-of-" .. label
        links[label] = pandoc.Link("under “" .. part .. "”", "#" .. name)
      end
    end
  end
  return name and pandoc.Div(div, { id = name }), not name
end

local function close(proof)
  if FORMAT == "latex" and proof.content[1].t == "Header" then
    proof.content[1].content = pandoc.Inlines("Proof ") .. proof.content[1].content -- it replaces the word
  elseif BOXES[FORMAT] then
    if proof.content[#proof.content].t ~= "Para" then
      proof.content:insert(pandoc.Para({}))
    end
    proof.content[#proof.content].content:insert(pandoc.RawInline(FORMAT, BOXES[FORMAT]))
  end
  return proof
end

local function shape(div)
  if div.classes:includes("proof") then
    return close(div)
  elseif links[div.identifier] then
    div.content:insert(pandoc.Para({ "The proof is", pandoc.Space(), links[div.identifier], "." }))
    return div
  end
end

return { { traverse = "topdown", Header = note_part, Div = anchored }, { Div = shape } }
