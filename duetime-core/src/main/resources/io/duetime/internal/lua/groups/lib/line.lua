-- A group's line: its waiting tasks, in the order in which they run. All lines share the sorted set `lines`, whose
-- members sort by their bytes: the group's prefix, the task's place, its id. A place is a class, a time and a number.
-- Redis is slow to format a Lua number, so the usual counts are at hand as text.
local DIGITS = { "1", "2" }

local line = { PLACE = ">Bdd", PLACE_BYTES = 17 }

-- A grouped task's id, and that of a grouped schedule's occurrence, hold the group. All others belong to the group "".
function line.groupOf(id)
  return string.match(id, "^~~(.*)~\31[^~]*$") or string.match(id, "^~~~~(.*)~\31[^~]*~%x+%-%d+$") or ""
end

function line.prefixOf(name)
  return string.char(#name) .. name
end

local function between(from, to, count)
  local members = redis.pcall("ZRANGE", KEYS.lines, from, to, "BYLEX", "LIMIT", "0", count)
  -- Redis 6.0 has only the older command, which the least ACL lacks.
  return members.err and redis.call("ZRANGEBYLEX", KEYS.lines, from, to, "LIMIT", "0", count) or members
end

-- Returns the first members of a line, or of the part of it that begins with `prefix`, after `prefix .. after`.
function line.read(prefix, count, after)
  return between("(" .. prefix .. (after or ""), "(" .. prefix .. "\255", DIGITS[count] or count)
end

-- Returns the first two members of a group's line, or as many as it has.
function line.firstTwo(name)
  local from = struct.pack("c1Bc0", "(", #name, name)
  local members = between(from, from .. "\255", "2")
  return members[1], members[2]
end

return line
