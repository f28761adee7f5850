-- Hints to sleeping workers. They may be lost, or forbidden by an ACL.
local call = require("call")
local wake = { DUE = "d", SCHEDULE = "s", CANCEL = "c" }

local published = {}

-- Of each kind, only a hint earlier than the call's previous one is sent.
function wake.publish(kind, time)
  if not published[kind] or time < published[kind] then
    published[kind] = time
    local route = redis.call("HMGET", KEYS.meta, "channel", "address")
    redis.pcall("PUBLISH", route[1], string.format("%s %d ", kind, math.max(0, time - call.now)) .. route[2])
  end
end

-- Call before adding a task. Workers already know of the first due time, so only an earlier one is news.
function wake.beforeAdding(time)
  if #redis.call("ZRANGEBYSCORE", KEYS.due, "-inf", string.format("%d", time), "LIMIT", "0", "1") == 0 then
    wake.publish(wake.DUE, time)
  end
end

return wake
