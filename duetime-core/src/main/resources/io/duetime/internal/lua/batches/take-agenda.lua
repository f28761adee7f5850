-- Leases the batches whose review is due. Safe to run twice: those of a lost reply come again when their lease ends.
-- Out: the time until the next review is due, or -1; their keys.
local call = require("common.call")

local LEASE, MAX_BATCHES = 15e6, 50

local keys = redis.call("ZRANGEBYSCORE", KEYS.agenda, "-inf", call.now, "LIMIT", "0", MAX_BATCHES)
if #keys > 0 then
  require("batches.record").proceedIfFull()
end
for _, key in ipairs(keys) do
  redis.call("ZADD", KEYS.agenda, call.now + LEASE, key)
end
local nextAt = tonumber(redis.call("ZRANGE", KEYS.agenda, "0", "0", "WITHSCORES")[2])
return { nextAt and math.max(0, nextAt - call.now) or -1, unpack(keys) }
