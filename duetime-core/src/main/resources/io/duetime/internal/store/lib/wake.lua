-- Hints to sleeping workers. They may be lost, or forbidden by an ACL.
local call = require("call")
local meta = require("meta")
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

-- Every worker looks again by `wakeAt`, the first due time that any was told of. Only an earlier task is news.
function wake.forTask(time)
  if time < meta.wakeAt then
    meta.wakeAt = time
    redis.call("HSET", KEYS.meta, "wakeAt", string.format("%d", time))
    wake.publish(wake.DUE, time)
  end
end

return wake
