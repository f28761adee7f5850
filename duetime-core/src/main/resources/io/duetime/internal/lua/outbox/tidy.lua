-- Retires the markers of outbox rows that are gone, drops those that were retired a while ago, and lists the markers
-- to check next. A marker's score is the number of its table, or once it is retired, the negative of a stamp.
-- Safe to run twice.
-- In:  the table's number; how many of its markers to pass over; then the markers whose rows are gone.
-- Out: the partition's stamp; 1 if this call left something that it could have dropped, else 0; how many markers are
--      retired; up to 1,000 markers of the table that are not.
local call = require("common.call")
local partition = require("common.partition")

-- Dropping a marker is safe at any time. The wait only spares callers whose rows are on their way a second read.
local KEEP_RETIRED, MAX_ITEMS = 10e6, 1000
-- A line outlasts its last task's time, in case the clock steps back before that task has started.
local KEEP_LINE = 5e6

local stamp, floor = unpack(redis.call("HMGET", KEYS.meta, "outboxStamp", "outboxFloor"))
stamp, floor = tonumber(stamp) or 0, tonumber(floor) or 0
partition.proceedIfFull()

if #ARGV > 3 then
  -- Whoever has read one of these rows knew a lower stamp then. The time sees to that even if a failover lost stamps.
  stamp = math.max(stamp + 1, call.now)
  local retired, score = {}, string.format("%d", -stamp)
  for i = 1, #ARGV - 3 do
    retired[2 * i - 1], retired[2 * i] = score, ARGV[3 + i]
  end
  redis.call("HSET", KEYS.meta, "outboxStamp", string.format("%d", stamp))
  redis.call("ZADD", KEYS.outboxMarkers, "XX", unpack(retired))
end

local old = redis.call("ZRANGEBYSCORE", KEYS.outboxMarkers, KEEP_RETIRED - call.now, "(0", "LIMIT", 0, MAX_ITEMS)
if #old > 0 then
  local highestStamp = -tonumber(redis.call("ZSCORE", KEYS.outboxMarkers, old[1]))
  redis.call("HSET", KEYS.meta, "outboxFloor", string.format("%d", math.max(floor, highestStamp)))
  redis.call("ZREM", KEYS.outboxMarkers, unpack(old))
end

local pastLines = math.min(redis.call("ZCOUNT", KEYS.outboxLines, "-inf", call.now - KEEP_LINE), MAX_ITEMS)
if pastLines > 0 then
  redis.call("ZREMRANGEBYRANK", KEYS.outboxLines, 0, pastLines - 1)
end

return {
  stamp,
  math.max(#old, pastLines) == MAX_ITEMS and 1 or 0,
  redis.call("ZCOUNT", KEYS.outboxMarkers, "-inf", "(0"),
  redis.call("ZRANGEBYSCORE", KEYS.outboxMarkers, ARGV[2], ARGV[2], "LIMIT", ARGV[3], MAX_ITEMS),
}
