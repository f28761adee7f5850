-- Records that types are in use and, for a worker, that it lives or has stopped. Safe to run twice.
-- In:  worker id (empty for none), its report (empty if it has stopped), for how long that holds, then
--      name and format per type. Registry.java sends at most 1,000 types, and a report of under 3 MB.
-- Out: nothing.
local call = require("common.call")
local lost = require("registry.lost")

local worker, report, holdsFor = ARGV[2], ARGV[3], tonumber(ARGV[4])

-- First a write that frees memory, so that the rest passes on a full Redis.
redis.call("HDEL", KEYS.workers, worker)
redis.call("ZREM", KEYS.presence, worker)
local forgotten = lost.ranks()
if forgotten > 0 then
  local gone = redis.call("ZRANGE", KEYS.presence, 0, math.min(forgotten, 100) - 1)
  redis.call("ZREM", KEYS.presence, unpack(gone))
  redis.call("HDEL", KEYS.workers, unpack(gone))
end
if report ~= "" then
  redis.call("HSET", KEYS.workers, worker, struct.pack(">Bd", 1, call.now) .. report)
  redis.call("ZADD", KEYS.presence, call.now + holdsFor, worker)
end
for at = 5, #ARGV, 2 do
  local name, format = ARGV[at], ARGV[at + 1]
  if format == "1" then
    redis.call("SADD", KEYS.types, name)
  else
    -- The monitors of release 0.1.0 read every type in `types`, and would fail on this one. An ACL may forbid SREM.
    redis.call("SADD", KEYS.laterTypes, name)
    redis.pcall("SREM", KEYS.types, name)
  end
end
return {}
