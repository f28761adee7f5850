-- Stores a task as waiting, one at a time. store.lua has its own code for many at once.
local call = require("common.call")
local order = plugin("tasks.order")
local state = require("tasks.state")

local waiting = {}

-- For a task whose body is stored: it may start from `ready` on.
function waiting.from(id, task, ready)
  task.status, task.owner, task.ready = state.WAITING, "", ready
  state.save(id, task)
  order.add(id, ready)
end

-- Stores a task under a free id. If its body is missing, the claim will send it to the dead.
function waiting.add(id, task, body)
  if body then
    call.bytes = call.bytes - #body
    redis.call("HSET", KEYS.bodies, id, body)
  end
  waiting.from(id, task, math.max(task.due, call.now))
end

return waiting
