-- Removes completed and dead tasks whose retention has ended. Returns whether more are left.
local call = require("common.call")

local MAX_TASKS, MAX_LARGE_TASKS, DEFAULT_KEEP_DEAD, DEFAULT_MAX_DEAD = 1000, 20, 30 * 86400e6, 100000

local function pruneCompleted()
  local endedBy = call.now - require("common.partition").keepCompleted
  local ids = redis.call("ZRANGEBYSCORE", KEYS.kept, "-inf", endedBy, "LIMIT", 0, MAX_TASKS)
  if #ids > 0 then
    redis.call("ZREMRANGEBYRANK", KEYS.kept, 0, #ids - 1)
    redis.call("HDEL", KEYS.states, unpack(ids))
  end
  return #ids == MAX_TASKS
end

local function pruneDead(meta)
  local count = redis.call("ZCARD", KEYS.dead)
  if count == 0 then
    return false
  end
  local surplus = math.max(count - (tonumber(meta.maxDead) or DEFAULT_MAX_DEAD),
    redis.call("ZCOUNT", KEYS.dead, "-inf", call.now - (tonumber(meta.keepDead) or DEFAULT_KEEP_DEAD)))
  local room = meta.large and MAX_LARGE_TASKS or MAX_TASKS
  if surplus > 0 then
    local oldest = redis.call("ZRANGE", KEYS.dead, 0, math.min(surplus, room) - 1)
    require("common.partition").count("discarded", require("dead.dead").remove(oldest))
  end
  return surplus > room
end

return function(meta)
  local moreCompleted, moreDead = pruneCompleted(), pruneDead(meta)
  return moreCompleted or moreDead
end
