-- Adds single tasks to the waiting ones, and removes them from everywhere.
local call = require("call")
local state = require("state")
local wake = require("wake")
local queue = {}

function queue.enqueue(id, task, ready)
  task.status, task.owner, task.ready = state.WAITING, "", ready
  state.save(id, task)
  redis.call("ZADD", KEYS.due, ready, id)
  wake.forTask(ready)
end

-- A missing body is left for the claim to report.
function queue.add(id, task, body)
  if body then
    call.bytes = call.bytes - #body
    redis.call("HSET", KEYS.bodies, id, body)
  end
  queue.enqueue(id, task, math.max(task.due, call.now))
end

function queue.erase(id)
  redis.call("ZREM", KEYS.due, id)
  redis.call("ZREM", KEYS.leases, id)
  redis.call("ZREM", KEYS.kept, id)
  redis.call("HDEL", KEYS.states, id)
  redis.call("HDEL", KEYS.bodies, id)
  redis.call("HDEL", KEYS.errors, id)
  redis.call("HDEL", KEYS.steps, id)
  redis.call("HDEL", KEYS.successors, id)
end

return queue
