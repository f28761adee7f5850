-- Applies the owner's report of a run that has ended, and returns the verdict.
local call = require("call")
local dead = require("dead")
local ending = require("ending")
local partition = require("partition")
local state = require("state")

local COMPLETE, RETRY, SNOOZE, RELEASE = "C", "R", "S", "B"

local function keep(id, task)
  task.status, task.flags, task.owner = state.COMPLETED, 0, ""
  state.save(id, task)
  redis.call("ZADD", KEYS.kept, call.now, id)
end

return function(id, task, report, keepsCompleted)
  local kind, _, delay, messageAt = struct.unpack(">c1c8d", report)
  local message = string.sub(report, messageAt)
  if state.has(task, state.CANCELLED) then
    ending.finish(id, ending.CANCELLED)
    return ending.CANCELLED
  elseif kind == COMPLETE then
    if not ending.finish(id, ending.COMPLETED) and keepsCompleted then
      keep(id, task)
    end
    return kind
  elseif kind == RELEASE then
    return ending.requeue(id, task, task.ready) and kind or ending.CANCELLED
  end
  -- The handler came back, so it does not kill its worker.
  state.set(task, state.SUSPECT, false)
  if kind ~= SNOOZE then
    task.failures = task.failures + 1
  end
  if kind == dead.FAILED or kind == dead.GAVE_UP or kind == dead.UNREADABLE then
    ending.bury(id, state.encode(task), kind, message)
    return ending.DEAD
  elseif kind == RETRY and not state.has(task, state.SUCCESSOR) then
    state.set(task, state.ERROR, true)
    redis.call("HSET", KEYS.errors, id, message)
    partition.count("retried", 1)
  end
  return ending.requeue(id, task, call.now + delay) and kind or ending.CANCELLED
end
