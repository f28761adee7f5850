-- Moves a waiting task, or the successor of a running one. The options say whether the time is a delay, and the time.
-- Returns MOVED, SUCCESSOR_MOVED, RUNNING or NOT_FOUND.
local call = require("common.call")
local state = require("tasks.state")
local waiting = require("tasks.waiting")

return function(id, options)
  local isDelay, time = struct.unpack(">Bd", options)
  local due = isDelay == 1 and call.now + time or time
  local ready = math.max(due, call.now)
  local record = redis.call("HGET", KEYS.states, id)
  local task = state.decode(record)
  if task and task.status == state.RUNNING then
    local successor = redis.call("HGET", KEYS.successors, id)
    if not successor then
      return state.has(task, state.CANCELLED) and VERDICT.NOT_FOUND or VERDICT.RUNNING
    end
    call.bytes = call.bytes - #successor
    redis.call("HSET", KEYS.successors, id, struct.pack(">d", due) .. string.sub(successor, 9))
    require("tasks.events")(id, VERDICT.SUCCESSOR_MOVED, due)
    return VERDICT.SUCCESSOR_MOVED
  elseif not redis.call("ZSCORE", KEYS.due, id) then
    return VERDICT.NOT_FOUND
  elseif record and not task then
    -- Its state is unreadable. Leave that as it is: the claim will send the task to the dead.
    plugin("tasks.order").add(id, ready)
  else
    task = task or state.fresh(due)
    task.due = due
    waiting.from(id, task, ready)
  end
  require("tasks.events")(id, VERDICT.MOVED, due)
  return VERDICT.MOVED
end
