-- Refuses a client that does not fit this partition's layout, and keeps the partition's totals.
local call = require("call")
local partition = {}

local layout = redis.call("HGET", KEYS.meta, "layout")
if not layout then
  error("DUETIME_NO_LAYOUT", 0)
end
local count, hash, oldestFormat = string.match(layout, "^(%d+) (%d+) (%d+)")
if tonumber(count) ~= call.partitions or tonumber(hash) ~= call.hash or tonumber(oldestFormat) > call.format then
  error("DUETIME_OTHER_LAYOUT", 0)
end

function partition.count(total, amount)
  if amount > 0 then
    redis.call("HINCRBY", KEYS.meta, total, string.format("%d", amount))
  end
end

-- A full Redis judges a script by its first write alone. These two make that write, and change nothing.
function partition.refuseIfFull()
  redis.call("HSET", KEYS.meta, "layout", layout)
end

function partition.proceedIfFull()
  redis.call("HDEL", KEYS.meta, "")
end

-- Claims measure each body first only in a partition that has ever held a large one.
function partition.noteSize(body)
  if #body > 4096 then
    redis.call("HSET", KEYS.meta, "large", 1)
  end
end

return partition
