-- Changes to the partition as a whole.
local meta = require("meta")
local partition = {}

function partition.count(total, amount)
  if amount > 0 then
    redis.call("HINCRBY", KEYS.meta, total, string.format("%d", amount))
  end
end

-- A full Redis judges a script by its first write alone. These two make that write, and change nothing.
function partition.refuseIfFull()
  redis.call("HSET", KEYS.meta, "layout", meta.layout)
end

function partition.proceedIfFull()
  redis.call("HDEL", KEYS.meta, "")
end

return partition
