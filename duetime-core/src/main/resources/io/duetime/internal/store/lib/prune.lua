-- Enforces the retention of completed and dead tasks. Tells whether more is left to remove.
local call = require("call")
local partition = require("partition")

local BATCH, BATCH_IF_LARGE = 1000, 20

return function(keepCompleted, keepDead, maxDead, hasLarge)
  local forgotten = redis.call("ZRANGEBYSCORE", KEYS.kept, "-inf", call.now - keepCompleted, "LIMIT", 0, BATCH)
  if #forgotten > 0 then
    redis.call("ZREMRANGEBYRANK", KEYS.kept, 0, #forgotten - 1)
    redis.call("HDEL", KEYS.states, unpack(forgotten))
  end
  local surplus, count = 0, redis.call("ZCARD", KEYS.dead)
  if count > 0 then
    surplus = math.max(count - maxDead, redis.call("ZCOUNT", KEYS.dead, "-inf", call.now - keepDead))
  end
  local room = hasLarge and BATCH_IF_LARGE or BATCH
  if surplus > 0 then
    local oldest = redis.call("ZRANGE", KEYS.dead, 0, math.min(surplus, room) - 1)
    partition.count("discarded", require("dead").remove(oldest))
  end
  return #forgotten == BATCH or surplus > room
end
