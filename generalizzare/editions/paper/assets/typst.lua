-- The manuscript's classes become calls to the functions of style.typ.

local WRAPPERS = {
  "intuizione", "formale", "in-sintesi", "al-lavoro", "esercizio", "quiz", "pointers",
  "lead", "notice", "result", "entries", "gz-sheet",
}

local function raw(text) return pandoc.RawBlock("typst", text) end
local function mark(id) return id ~= "" and "#metadata(none)<" .. id .. ">" or "" end

local function wrapped(opening, blocks)
  return pandoc.Blocks({ raw(opening) }):extend(blocks):extend({ raw("]") })
end

local function typst(inlines)
  local document = pandoc.Pandoc({ pandoc.Plain(inlines) })
  return (pandoc.write(document, "typst-smart", { wrap_text = "none" }):gsub("%s+$", ""))
end

-- Each child of a plate is an argument: the frames, then the caption.
local function plate(div)
  local blocks = pandoc.Blocks({ raw("#plate([" .. mark(div.identifier) .. "],") })
  for _, child in ipairs(div.content) do
    blocks:extend(wrapped("[", child.content)):insert(raw(","))
  end
  return blocks:extend({ raw(")") })
end

function Div(div)
  if div.classes:includes("plate") then return plate(div) end
  if div.classes:includes("frame") or div.classes:includes("caption") then return div end
  if div.classes:includes("colophon") then return wrapped("#front-matter[", div.content) end
  if div.classes:includes("entry") then
    local last = div.content[#div.content]
    if last.t == "Para" then
      last.content:insert(pandoc.RawInline("typst", "#cited-on(<" .. div.identifier .. ">)"))
    end
    return wrapped("#entry[" .. mark(div.identifier), div.content)
  end
  for _, name in ipairs(WRAPPERS) do
    if div.classes:includes(name) then
      return wrapped("#" .. name .. "[" .. mark(div.identifier), div.content)
    end
  end
  return pandoc.Blocks({ raw(mark(div.identifier)) }):extend(div.content)
end

function Span(span)
  if span.classes:includes("slider") then
    return pandoc.RawInline("typst", "#slider(" .. span.attributes.share .. ");")
  end
  local colour = (span.attributes.style or ""):match("^color:(#%x+)$")
  if colour then
    span.content:insert(1, pandoc.RawInline("typst", '#text(fill: rgb("' .. colour .. '"))['))
    span.content:insert(pandoc.RawInline("typst", "];"))
  end
  return pandoc.Inlines({ pandoc.RawInline("typst", mark(span.identifier)) }):extend(span.content)
end

function Header(header)
  local listed = tostring(not header.classes:includes("unlisted"))
  local label = header.identifier ~= "" and "<" .. header.identifier .. ">" or ""
  -- «5. Title», «A5. Title» and «Parte II. Title»: the number is set apart.
  local text, number = pandoc.utils.stringify(header.content), "none"
  local found = text:match("^(A?%d+)%. ") or text:match("^(Parte %w+)%. ")
  if found and header.level < 3 then
    number = '(..) => "' .. found .. '"'
    for _ = 1, found:find(" ") and 4 or 2 do header.content:remove(1) end
  end
  local call = '#heading(level: %d, outlined: %s, bookmarked: true, numbering: %s)[#"";%s]%s'
  return raw(call:format(header.level, listed, number, typst(header.content), label))
end

function Link(link)
  local kind = link.classes[1]
  -- Typst would take «[5. Title]» for a numbered list.
  link.content:insert(1, pandoc.RawInline("typst", '#"";'))
  if link.target:sub(1, 1) == "#" and (kind == "paged" or kind == "indexed") then
    local opening = pandoc.RawInline("typst", "#" .. kind .. "(<" .. link.target:sub(2) .. ">)[")
    return pandoc.Inlines({ opening }):extend(link.content):extend({ pandoc.RawInline("typst", "];") })
  end
  return link
end

function CodeBlock(block)
  if block.classes:includes("printed") then
    return pandoc.CodeBlock(block.text, { class = "printed" })
  end
end

function Table(element)
  local side = element.classes:includes("dataframe") and "AlignRight" or "AlignLeft"
  element.colspecs = element.colspecs:map(function(column)
    return { column[1] == "AlignDefault" and side or column[1] }
  end)
  return wrapped("#ruled(" .. #element.colspecs .. ")[", { element })
end

local function is_formula(block)
  return block.t == "Para" and #block.content == 1 and block.content[1].t == "Math"
end

local function is_short_code(block)
  return block.t == "CodeBlock" and select(2, block.text:gsub("\n", "")) < 10
end

local function is_div(block, class)
  return block.t == "Div" and block.classes:includes(class)
end

-- Whether a page must not end between a block and the one that follows it.
local function leads_in(before, block, following)
  local opens_section = before and before.t == "RawBlock" and before.text:find("^#heading")
  local ends_exercise = is_div(following, "pointers")
  if is_short_code(block) then
    local shown = is_div(following, "result") and following.content[1]
    return opens_section or ends_exercise or (shown and shown.t == "CodeBlock")
  end
  if block.t ~= "Para" or is_formula(block) then return false end
  local words = pandoc.utils.stringify(block)
  return is_formula(following) or ends_exercise or words:sub(-1) == ":"
    or (opens_section and #words < 200)
end

function Blocks(blocks)
  local result = pandoc.Blocks({})
  for index, block in ipairs(blocks) do
    local following = blocks[index + 1]
    if following and leads_in(blocks[index - 1], block, following) then
      result:extend(wrapped("#leading-in[", { block }))
    else
      result:insert(block)
    end
  end
  return result
end

-- No line ends beside a ± or a ×, or between a formula and its «-esimo».
function Inlines(inlines)
  local function is_sign(inline) return inline and (inline.text == "±" or inline.text == "×") end
  for index, inline in ipairs(inlines) do
    local before = inlines[index - 1]
    if inline.t == "Space" and (is_sign(before) or is_sign(inlines[index + 1])) then
      inlines[index] = pandoc.Str("\u{a0}")
    elseif inline.t == "Str" and before and before.t == "Math" then
      inline.text = inline.text:gsub("^%-", "\u{2060}-\u{2060}")
    end
  end
  return inlines
end

-- pandoc's Typst, mended where it loses TeX's spacing or uses a name that Typst dropped.
local SCALED = "#scale%(x: (%d+%%), y: %d+%%%)" -- a \big delimiter
local MENDED = pandoc.List({ "|", "[vV]ert", "\\o", "\\[bB]ig", "[cC]ap", "circle", "begin", "{,}", "⟦", "boxed", "\\[;!]" })

function Math(formula)
  local tex = formula.text
  if not MENDED:find_if(function(pattern) return tex:find(pattern) end) then return nil end
  local text = typst({ formula })
    :gsub("%.circle", ".o")
    :gsub("#h%(0em%)", "thick"):gsub("#h%(%-1em%)", "#h(-0.17em)")
    :gsub("%f[%a]sect%f[%A]", "inter")
    :gsub(SCALED .. "%[\\?(%p)%]", "stretch(\\%2, size: #%1)")
    :gsub(SCALED .. "%[([^%]]+)%]", "stretch(%2, size: #%1)")
    :gsub("%f[\\]\\|%f[%s)$_^]", 'class("normal", \\|)')
    :gsub('upright%(("⟦%x+")%)', "%1"):gsub('upright%("⟧"%)', '"⟧"')
    :gsub("%[%$ (.-) %$%]", "[$display(%1)$]") -- a box would be as wide as the page
    :gsub('"⟦(%x+)"', 'text(fill: #rgb("%1"),'):gsub('"⟧"', ")") -- see formulas.py
    :gsub("cases%b()", function(cases) return (cases:gsub(" & ", " quad & ")) end)
  if not tex:find("\\parallel") then
    text = text:gsub("%f[%a]parallel%f[%A]", 'class("normal", bar.v.double)')
  end
  for units, decimals in tex:gmatch("(%d){,}(%d)") do
    text = text:gsub(units .. " \\, " .. decimals, units .. ' class("normal", \\,) ' .. decimals)
  end
  for name in tex:gmatch("\\operatorname%*?{(%a+)}") do
    text = text:gsub('"' .. name .. '"', "op(%0)")
  end
  return pandoc.RawInline("typst", text)
end

function Pandoc(document)
  document.blocks:insert(1, raw('#import "style.typ": *'))
  return document
end

return {
  { Inlines = Inlines, Blocks = Blocks, Header = Header },
  { Math = Math, Link = Link, Span = Span, CodeBlock = CodeBlock },
  { Table = Table, Div = Div, Pandoc = Pandoc },
}
