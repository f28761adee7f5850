-- Notes that a receipt is in use, and removes those of callers that are long gone.
local call = require("call")

local KEEP_FOR, MAX_CALLERS, BATCH = 3600e6, 10000, 100

return function(receiptField)
  redis.call("ZADD", KEYS.callers, call.now, receiptField)
  local surplus = math.max(
    redis.call("ZCARD", KEYS.callers) - MAX_CALLERS,
    redis.call("ZCOUNT", KEYS.callers, "-inf", call.now - KEEP_FOR))
  if surplus > 0 then
    local gone = redis.call("ZRANGE", KEYS.callers, 0, math.min(surplus, BATCH) - 1)
    redis.call("ZREM", KEYS.callers, unpack(gone))
    redis.call("HDEL", KEYS.meta, unpack(gone))
  end
end
