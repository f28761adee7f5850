-- Counts the tasks, or the schedules, that fall due in each of the next steps.
-- In:  length of a step, number of steps, "TASKS" or "SCHEDULES".
-- Out: a count per step.
local call = require("common.call")
require("common.partition")

local step, counts = tonumber(ARGV[2]), {}
for i = 1, tonumber(ARGV[3]) do
  local from, to = call.now + (i - 1) * step + 1, call.now + i * step
  if ARGV[4] == "SCHEDULES" then
    counts[i] = redis.call("ZCOUNT", KEYS.timetable, from, to)
  else
    counts[i] = redis.call("ZCOUNT", KEYS.due, from, to)
  end
end
return counts
