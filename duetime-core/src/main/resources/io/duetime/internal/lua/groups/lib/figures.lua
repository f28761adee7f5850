-- Adds to a partition's counts those of its groups, and when the next task may start: a blocked one is not late.
local groups = require("groups.groups")
local queue = require("groups.queue")
local record = require("groups.record")

-- Only so many of the groups that are next in turn are asked, so that the cost stays the same for any number of them.
local SAMPLE = 25

local function nextStart()
  if redis.call("ZCARD", KEYS.due) > redis.call("ZCARD", KEYS.lines) then
    -- No worker has yet put the tasks from before the groups into a line.
    return require("tasks.order").nextAt()
  end
  local earliest, sample = math.huge, groups.load((queue.read("+inf", 0, SAMPLE)))
  for _, group in ipairs(sample) do
    earliest = math.min(earliest, math.max(groups.startOf(group), group.freedAt))
  end
  if #sample == SAMPLE then
    -- A group that was not asked may start as soon as the last one that was.
    earliest = math.min(earliest, math.max(sample[SAMPLE].turnAt, require("common.call").now))
  end
  return earliest < math.huge and earliest or -1
end

return function(add)
  add(groups.isOrdered and "ordered" or "fair", 1)
  add("groups", redis.call("ZCARD", KEYS.groupNames))
  add("pausedByDeath", redis.call("ZCOUNT", KEYS.groupNames, record.PAUSED_BY_DEATH, record.PAUSED_BY_DEATH))
  add("paused", redis.call("ZCOUNT", KEYS.groupNames, record.PAUSED, record.PAUSED))
  add("nextStart", nextStart())
end
