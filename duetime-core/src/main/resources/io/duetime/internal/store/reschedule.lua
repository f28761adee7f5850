-- Moves waiting tasks, or the successors of running ones.
-- In:  per task: id, options (whether the time is a delay, time).
-- Out: per task: M moved, S successor moved, R running, N not found.
local call = require("call")
local each = require("each")
local partition = require("partition")
local queue = require("queue")
local state = require("state")
local wake = require("wake")

return each(2, partition.proceedIfFull, function(id, options)
  local isDelay, time = struct.unpack(">Bd", options)
  local due = isDelay == 1 and call.now + time or time
  local ready = math.max(due, call.now)
  local record = redis.call("HGET", KEYS.states, id)
  local task = state.decode(record)
  if task and task.status == state.RUNNING then
    local successor = redis.call("HGET", KEYS.successors, id)
    if not successor then
      return state.has(task, state.CANCELLED) and "N" or "R"
    end
    call.bytes = call.bytes - #successor
    redis.call("HSET", KEYS.successors, id, struct.pack(">d", due) .. string.sub(successor, 9))
    return "S"
  elseif not redis.call("ZSCORE", KEYS.due, id) then
    return "N"
  elseif record and not task then
    -- An unreadable state stays as it is, for the claim to report.
    redis.call("ZADD", KEYS.due, ready, id)
    wake.forTask(ready)
  else
    task = task or state.fresh(due)
    task.due = due
    queue.enqueue(id, task, ready)
  end
  return "M"
end)
