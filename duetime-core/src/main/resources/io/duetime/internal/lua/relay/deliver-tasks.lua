-- Stores the tasks of one delivery, each exactly once, also on a full Redis. Needs no mark, and works in format 1.
-- `deliveries` has, per route that leads here, the token of its last delivery and a mark per task of that. A route
-- repeats only its last delivery, so those marks are enough, and the token shuts out relayers that wake up late.
-- In:  the route with its source; the token; a mark (c8) per task; then per task: id, options, body. With no task,
--      the route has fallen idle, and its record goes.
-- Out: 0, or if the token is too low and nothing was changed, the lowest one that is accepted.
local partition = require("common.partition")

local FIRST_TASK, MARK = 5, 8

local source, token, marks = ARGV[2], tonumber(ARGV[3]), ARGV[4]
local record = redis.call("HGET", KEYS.deliveries, source)
-- One number stands in for the tokens of all the records that have gone.
local floor = tonumber(redis.call("HGET", KEYS.meta, "deliveryFloor")) or 0
local lowest = record and struct.unpack(">d", record) or floor + 1

partition.proceedIfFull()
if #marks == 0 and (not record or token >= lowest) then
  redis.call("HDEL", KEYS.deliveries, source)
  redis.call("HSET", KEYS.meta, "deliveryFloor", string.format("%d", math.max(floor, record and lowest or 0)))
  return 0
elseif token < lowest then
  return lowest
end

local isStored, fresh = {}, {}
for at = 9, #(record or ""), MARK do
  isStored[string.sub(record, at, at + MARK - 1)] = true
end
for i = 1, #marks / MARK do
  if not isStored[string.sub(marks, (i - 1) * MARK + 1, i * MARK)] then
    local at, n = FIRST_TASK + 3 * (i - 1), #fresh
    fresh[n + 1], fresh[n + 2], fresh[n + 3] = ARGV[at], ARGV[at + 1], ARGV[at + 2]
  end
end
redis.call("HSET", KEYS.deliveries, source, struct.pack(">d", token) .. marks)
if #fresh > 0 then
  require("relay.arrivals")(fresh)
end
return 0
