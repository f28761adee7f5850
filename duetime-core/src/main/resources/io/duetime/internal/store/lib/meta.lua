-- Refuses a client that does not fit this partition's layout. The same command reads what most writes go on to need.
local call = require("call")

local layout, receipt, wakeAt, scheduled =
  unpack(redis.call("HMGET", KEYS.meta, "layout", call.caller, "wakeAt", "scheduled"))

if not layout then
  error("DUETIME_NO_LAYOUT", 0)
elseif layout ~= call.layout then
  local routing, oldestFormat = string.match(layout, "^(%d+ %d+) (%d+)")
  local ownRouting, format = string.match(call.layout, "^(%d+ %d+) (%d+)")
  if routing ~= ownRouting or tonumber(oldestFormat) > tonumber(format) then
    error("DUETIME_OTHER_LAYOUT", 0)
  end
end

return { layout = layout, receipt = receipt, wakeAt = tonumber(wakeAt) or math.huge, scheduled = scheduled or 0 }
