-- Hints to sleeping workers. They may be lost, or forbidden by an ACL.
local call = require("call")
local wake = { DUE = "d", SCHEDULE = "s", CANCEL = "c" }

local earliest, published = nil, {}

-- Of each kind, only a hint earlier than the call's previous one is sent.
function wake.publish(kind, time)
  if not published[kind] or time < published[kind] then
    published[kind] = time
    local route = redis.call("HMGET", KEYS.meta, "channel", "address")
    redis.pcall("PUBLISH", route[1], string.format("%s %.0f ", kind, math.max(0, time - call.now)) .. route[2])
  end
end

function wake.firstDue()
  return tonumber(redis.call("ZRANGE", KEYS.due, 0, 0, "WITHSCORES")[2]) or math.huge
end

-- Call before adding a task. Workers already know of the first due time, so only an earlier one is news.
function wake.beforeAdding(time)
  earliest = earliest or wake.firstDue()
  if time < earliest then
    earliest = time
    wake.publish(wake.DUE, time)
  end
end

return wake
