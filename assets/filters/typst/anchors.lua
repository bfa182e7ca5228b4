-- Makes `paper.pdf#thm-cover` open at that statement, as `paper.html#thm-cover` does.
-- Typst names a place in the PDF only for a heading. So the statement and the references to it take
-- another label here, and typst-show.typ gives the first to an empty heading.

local KINDS = { thm = true, lem = true, cor = true, prp = true, cnj = true, exr = true, fig = true, tbl = true }

local function relabel(raw)
  raw.text = raw.text:gsub("<((%a+)%-[%w_-]+)>", function(label, kind)
    return KINDS[kind] and "<stated:" .. label .. ">" or nil
  end)
  return raw
end

return { { RawBlock = relabel, RawInline = relabel } }
