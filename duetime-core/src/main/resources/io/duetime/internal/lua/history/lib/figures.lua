-- The history's counts, for stats.lua.
local settings = require("history.settings")

return function(add)
  if settings.isOn then
    add("historyKeep", settings.keep)
    add("historyBytes", settings.bytes)
    add("historyMaxBytes", settings.maxBytes)
    add("historyEvicted", tonumber(redis.call("HGET", KEYS.meta, "historyEvicted")) or 0)
    local first = redis.call("LINDEX", KEYS.timelineAges, 0)
    if first and #first == 9 then
      add("historyOldest", (struct.unpack(">d", first, 2)))
    end
  end
end
