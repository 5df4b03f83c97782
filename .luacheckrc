std = "lua54"
read_globals = { "vec2", "direction" }
max_line_length = 120
-- A file of definitions only declares names, so it uses none, and an annotation must stay on one line.
files["**/*.d.lua"] = { globals = { "vec2", "direction" }, unused = false, max_comment_line_length = false }
