-- What the PDF's style writes by itself, an EPUB needs in its text.

local TRACKS = { intuizione = "Intuizione", formale = "Formale" }

function Div(div)
  local track = TRACKS[div.classes[1]]
  if track then
    div.content:insert(1, pandoc.Div(pandoc.Para(track), { class = "track" }))
  elseif div.classes:includes("colophon") then
    return { pandoc.Header(1, "Questa edizione", { id = "edizione" }), div }
  end
  return div
end
