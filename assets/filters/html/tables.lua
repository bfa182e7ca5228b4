-- Tables in HTML: each has a name, and each row is headed by its first cell. A table of sentences
-- repeats its column headings in its cells, so that the style sheet can stack them on a phone.

local function holds_a_sentence(row)
  return row.cells:find_if(function(cell) return #pandoc.utils.stringify(cell.contents) > 60 end)
end

local function label(cell, heading)
  local words = pandoc.utils.blocks_to_inlines(heading.contents)
  cell.contents:insert(1, pandoc.Plain(pandoc.Span(words, { class = "heading" })))
end

local function shape(tabular)
  local head = tabular.head.rows[1]
  local headings = pandoc.List()
  for _, cell in ipairs(head and head.cells or {}) do
    cell.attributes.scope = "col"
    headings:insert(pandoc.utils.stringify(cell.contents))
  end
  if #tabular.caption.long == 0 then
    tabular.attributes["aria-label"] = "Table: " .. table.concat(headings, ", ")
  end
  for _, body in ipairs(tabular.bodies) do
    local stacked = head and body.body:find_if(holds_a_sentence)
    if stacked then
      tabular.classes:insert("stacked")
    end
    body.row_head_columns = 1
    for _, row in ipairs(body.body) do
      row.cells[1].attributes.scope = "row"
      for i, cell in ipairs(stacked and row.cells or {}) do
        label(cell, head.cells[i])
      end
    end
  end
  return tabular
end

--- Quarto sets a numbered table's caption outside it. That is a better name than its headings.
local function name_by_caption(float)
  local caption = float.attributes["aria-describedby"]
  return caption and float:walk({
    Table = function(tabular)
      tabular.attributes["aria-label"], tabular.attributes["aria-labelledby"] = nil, caption
      return tabular
    end,
  })
end

return { { Table = shape, Div = name_by_caption } }
