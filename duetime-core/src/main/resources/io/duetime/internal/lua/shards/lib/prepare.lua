-- Notes which workers have lately taken turns here, so that picked.lua knows among how many to spread shards.
local call = require("common.call")

local COUNTS_FOR, MAX_REMOVED = 60e6, 100

return function(turn)
  redis.call("ZADD", KEYS.shardWorkers, call.now, turn.owner)
  local gone = redis.call("ZCOUNT", KEYS.shardWorkers, "-inf", call.now - COUNTS_FOR)
  if gone > 0 then
    redis.call("ZREMRANGEBYRANK", KEYS.shardWorkers, 0, math.min(gone, MAX_REMOVED) - 1)
  end
end
