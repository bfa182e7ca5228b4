-- Puts each `.answer` where its reader should find it.
--   HTML       it stays under its exercise, for folds.lua, and a copy for printing goes at the end
--   notebook   each exercise gets a cell to work in, and the answers are folded at the end
--   paper      the answers are gathered into `.answers`, or else at the end
-- With `without-answers: true`, nothing is left of them, nor of the cells inside them.

local html, notebook = quarto.doc.is_format("html"), quarto.doc.is_format("ipynb")
local exercise, gathered = nil, pandoc.Blocks({})

--- A folded cell that shows nothing. It works out what the words of its answer then print.
local function is_working(block)
  local function shows(inner)
    return not (inner.t == "CodeBlock" and inner.attributes["code-fold"])
  end
  return block.t == "Div" and block.classes:includes("cell") and not block.content:find_if(shows)
end

local function titled(label, words)
  local reference = pandoc.Cite("@" .. label, { pandoc.Citation(label, "AuthorInText") })
  if notebook then
    local name = pandoc.Plain({ "Answer to", pandoc.Space(), reference })
    return { pandoc.Div(pandoc.Blocks({ name }) .. words, { class = "fold" }) }
  end
  local first = words[1] and words[1].t == "Para" and words:remove(1).content or {}
  words:insert(1, pandoc.Para(pandoc.Inlines({ pandoc.Strong({ reference, "." }), pandoc.Space() }) .. first))
  return words
end

local function answer(div)
  if not exercise then
    io.stderr:write("ERROR: an answer must follow an exercise, written as ::: {#exr-name}\n")
    os.exit(1)
  end
  local words = div.content:filter(function(block) return not is_working(block) end)
  div.content = words .. div.content:filter(is_working)
  div.attributes.of = exercise
  gathered:extend(titled(exercise, words))
  return html and div or {}
end

--- A slip in the name must not leave an answer in the open. The true `.answers` is empty.
local function is_answer(div)
  return #div.content > 0 and div.classes:find_if(function(class) return class:lower():match("^answers?$") end)
    or div.classes:includes("answer")
end

local function shape(div)
  local solution = div.classes:includes("solution") or div.identifier:match("^sol%-") -- Quarto's own kind
  if quarto.metadata.get("without-answers") and (is_answer(div) or solution) then
    return {}
  elseif div.identifier:match("^exr%-") then
    exercise = div.identifier
    return notebook and { div, pandoc.Div(pandoc.CodeBlock("# Your working"), { class = "cell" }) } or nil
  elseif is_answer(div) then
    div.classes = { "answer" }
    return answer(div)
  elseif div.classes:includes("answers") and not html then
    local answers = gathered
    gathered = pandoc.Blocks({})
    return answers
  end
end

local function at_the_end(document)
  if #gathered > 0 then
    local attributes = pandoc.Attr("printed-answers", { "unnumbered", "unlisted" })
    gathered:insert(1, pandoc.Header(1, "Answers to the exercises", attributes))
    document.blocks:extend(html and { pandoc.Div(gathered, { class = "printed-answers" }) } or gathered)
    return document
  end
end

return { { Div = shape, Pandoc = at_the_end } }
