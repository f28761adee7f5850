-- Removes schedules, each with its latest occurrence if that has not started.
-- In:  per schedule: name.
-- Out: per schedule: DONE or NOT_FOUND.
local occurrence = plugin("schedules.occurrence")
local partition = require("common.partition")
local receipt = require("common.receipt")
local recurring = require("schedules.recurring")

return receipt.forEachItem(1, partition.proceedIfFull, function(name)
  local s = recurring.load(name)
  if s then
    occurrence.cancelIfUnstarted(recurring.unfinishedId(name, s))
  end
  for _, changed in ipairs(plugins("scheduleChanged")) do
    changed(name)
  end
  redis.call("HDEL", KEYS.schedules, name)
  redis.call("HDEL", KEYS.recurrences, name)
  redis.call("HDEL", KEYS.templates, name)
  redis.call("ZREM", KEYS.timetable, name)
  return redis.call("ZREM", KEYS.names, name) == 1 and VERDICT.DONE or VERDICT.NOT_FOUND
end)
