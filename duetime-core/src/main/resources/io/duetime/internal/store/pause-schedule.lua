-- Pauses schedules.
-- In:  per schedule: name.
-- Out: per schedule: Y paused, N not found.
local each = require("each")
local partition = require("partition")
local recurring = require("recurring")

return each(1, partition.proceedIfFull, function(name)
  local s = recurring.load(name)
  if not s then
    return "N"
  end
  s.paused = 1
  recurring.dropQueued(s)
  recurring.save(name, s)
  return "Y"
end)
