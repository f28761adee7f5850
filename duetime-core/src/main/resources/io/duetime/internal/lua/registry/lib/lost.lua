-- A worker that falls silent stays in `presence`, with a score in the past, so that people can see that it was lost.
local call = require("common.call")

local KEEP_MICROS, MAX_KEPT = 3600000000, 200

local lost = {}

-- Returns two ranks in `presence`. Workers below the first are forgotten, and those from the second on are alive.
function lost.ranks()
  local silent = redis.call("ZCOUNT", KEYS.presence, "-inf", call.now - 1)
  if silent == 0 then
    return 0, 0
  end
  return math.max(silent - MAX_KEPT, redis.call("ZCOUNT", KEYS.presence, "-inf", call.now - KEEP_MICROS)), silent
end

return lost
