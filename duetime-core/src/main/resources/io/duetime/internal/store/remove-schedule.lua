-- Removes schedules, each with its latest occurrence if that has not started.
-- In:  per schedule: name.
-- Out: per schedule: Y removed, N not found.
local each = require("each")
local partition = require("partition")
local queue = require("queue")
local recurring = require("recurring")
local state = require("state")

return each(1, partition.proceedIfFull, function(name)
  local s = recurring.load(name)
  local id = s and recurring.unfinishedId(name, s)
  local task = id and state.load(id)
  if task and task.started == 0 then
    queue.erase(id)
    partition.count("cancelled", 1)
  end
  redis.call("HDEL", KEYS.schedules, name)
  redis.call("HDEL", KEYS.recurrences, name)
  redis.call("HDEL", KEYS.templates, name)
  redis.call("ZREM", KEYS.timetable, name)
  return redis.call("ZREM", KEYS.names, name) == 1 and "Y" or "N"
end)
