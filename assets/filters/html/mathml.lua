-- A formula as a tree of MathML, mended where a browser would set Pandoc's own badly.
-- An element is a list of its children, with a `tag`, `attributes` and `text`.

local mathml = {}

local OPTIONS = pandoc.WriterOptions({ html_math_method = "mathml", wrap_text = "none" })
local SCRIPTED = { msub = true, msup = true, msubsup = true, munder = true, mover = true, munderover = true }
local TALL = { mfrac = true, mtable = true, msqrt = true, mroot = true, munder = true, munderover = true }

function mathml.element(tag, children)
  return { tag = tag, attributes = {}, text = "", table.unpack(children or {}) }
end
local element = mathml.element

local function parse(xml)
  local open = { element("root") }
  for closes, tag, rest, text in xml:gmatch("<(/?)mml:(%a+)([^>]*)>([^<]*)") do
    if closes == "/" then
      table.remove(open)
    else
      local node = element(tag)
      node.text = text
      for name, value in rest:gmatch('([%w-]+)="(.-)"') do
        node.attributes[name] = value
      end
      table.insert(open[#open], node)
      table.insert(open, node)
    end
  end
  return open[1][1]
end

local function is_tall(node)
  return TALL[node.tag] or node.text == "∑" or node.text == "∫" or pandoc.List.find_if(node, is_tall) ~= nil
end

--- Whether an element is a \left ... \right.
function mathml.is_bracket(node)
  return node.tag == "mrow" and #node > 1 and node[1].attributes.stretchy == "true"
end

local function mend(node, in_script)
  for i, child in ipairs(node) do
    mend(child, in_script or SCRIPTED[node.tag] and i > 1)
  end
  if node.tag == "mo" and in_script then -- as in TeX, a sign there has no space around it
    node.attributes.lspace, node.attributes.rspace = "0", node.text == "," and "0.1em" or "0"
  elseif node.tag == "msup" and pandoc.List({ "′", "″", "‴" }):includes(node[2].text) then
    node.tag = "mrow" -- the font's prime is raised already
  elseif node.tag == "mrow" and #node == 2 and node[2].text == "&#8289;" then
    node.attributes.class = "function"
  elseif SCRIPTED[node.tag] and node[1].attributes.class == "function" then
    node.attributes.class = "function"
  elseif mathml.is_bracket(node) and not is_tall(node) then
    for _, fence in ipairs({ node[1], node[#node] }) do -- one that may stretch gets room for its widest form
      fence.attributes.stretchy = fence.attributes.stretchy and "false"
    end
  end
end

--- The tree of a Math element, or nil if Pandoc cannot read its TeX.
function mathml.read(maths)
  -- The writer of HTML gives the same MathML, but takes six times as long to start.
  local xml = pandoc.write(pandoc.Pandoc({ maths }), "docbook", OPTIONS):match("<mml:math.->(.*)</mml:math>")
  local root = xml and parse(xml)
  if root then
    mend(root, false)
  end
  return root
end

function mathml.write(node)
  local attributes = pandoc.List()
  for name, value in pairs(node.attributes) do
    attributes:insert((' %s="%s"'):format(name, value))
  end
  attributes:sort()
  local inside = node.text .. table.concat(pandoc.List.map(node, mathml.write))
  return ("<%s%s>%s</%s>"):format(node.tag, table.concat(attributes), inside, node.tag)
end

return mathml
