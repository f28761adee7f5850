-- Sets or clears a switch of the partition, and has its workers look again.
-- In:  per switch: field, value (empty to clear).
-- Out: Y per switch.
local call = require("call")
local each = require("each")
local partition = require("partition")
local wake = require("wake")

return each(2, partition.proceedIfFull, function(field, value)
  if value == "" then
    redis.call("HDEL", KEYS.meta, field)
  else
    redis.call("HSET", KEYS.meta, field, value)
  end
  wake.publish(wake.SCHEDULE, call.now)
  return "Y"
end)
