-- Adds an entry to the audit log, and drops the oldest ones that are then past its caps.
-- In:  the entry's id, its JSON, the most entries, the most bytes.
-- Out: nothing.
local call = require("common.call")

local MAX_DROPPED = 1000
local id, maxEntries, maxBytes = ARGV[2], tonumber(ARGV[4]), tonumber(ARGV[5])
-- The call has come before, and its reply was lost.
if redis.call("HEXISTS", KEYS.entries, id) == 1 then
  return {}
end

local record = struct.pack(">Bd", 1, call.now) .. ARGV[3]
redis.call("HSET", KEYS.entries, id, record)
redis.call("ZADD", KEYS.order, redis.call("HINCRBY", KEYS.meta, "last", 1), id)
local bytes = redis.call("HINCRBY", KEYS.meta, "bytes", #record)
local count = redis.call("ZCARD", KEYS.order)

for _ = 1, math.min(MAX_DROPPED, count - 1) do
  if count <= maxEntries and bytes <= maxBytes then
    break
  end
  local oldest = redis.call("ZRANGE", KEYS.order, 0, 0)[1]
  bytes = redis.call("HINCRBY", KEYS.meta, "bytes", 0 - redis.call("HSTRLEN", KEYS.entries, oldest))
  redis.call("HDEL", KEYS.entries, oldest)
  count = count - redis.call("ZREM", KEYS.order, oldest)
end
return {}
