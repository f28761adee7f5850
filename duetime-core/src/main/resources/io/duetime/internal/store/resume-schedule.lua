-- Resumes schedules.
-- In:  per schedule: name, the record as seen, its next time.
-- Out: per schedule: Y not paused any more, N not found, S changed since it was seen.
local each = require("each")
local partition = require("partition")
local recurring = require("recurring")

return each(3, partition.proceedIfFull, function(name, seen, nextTime)
  local s = recurring.load(name)
  if not s then
    return "N"
  elseif s.paused == 1 then
    if not recurring.isAsSeen(s, seen) then
      return "S"
    end
    s.paused, s.revision, s.next = 0, s.revision + 1, struct.unpack(">d", nextTime)
    recurring.save(name, s, true)
  end
  return "Y"
end)
