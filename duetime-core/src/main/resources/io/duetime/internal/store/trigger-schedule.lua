-- Adds an occurrence now, or behind the unfinished one.
-- In:  per schedule: name.
-- Out: per schedule: C created, Q queued, N not found.
local call = require("call")
local each = require("each")
local partition = require("partition")
local recurring = require("recurring")

return each(1, partition.refuseIfFull, function(name)
  local s = recurring.load(name)
  if not s then
    return "N"
  end
  local mayStart = s.overlap == recurring.ALLOW or not recurring.isBusy(name, s)
  if mayStart then
    recurring.create(name, s, call.now)
  elseif s.queued == "" then
    s.queued = struct.pack(">d", call.now)
  end
  recurring.save(name, s)
  return mayStart and "C" or "Q"
end)
