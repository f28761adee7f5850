-- Returns an empty list with room for this many items. Lua copies a growing list each time it doubles, and busy loops
-- would spend a tenth of their time on that.
local NOTHING = {}

return function(room)
  return { unpack(NOTHING, 1, room) }
end
