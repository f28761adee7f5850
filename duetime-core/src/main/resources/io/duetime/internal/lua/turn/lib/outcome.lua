-- Applies the owner's report of a run that has ended, and returns the verdict.
local call = require("common.call")
local ending = require("tasks.ending")
local partition = require("common.partition")
local state = require("tasks.state")

-- Returns at most 60 bytes of the first line, and cuts no UTF-8 character in two.
local function startOf(message)
  local line = string.match(message, "^[^\n]*")
  return #line <= 60 and line or (string.gsub(string.sub(line, 1, 61), "[^\128-\191][\128-\191]*$", ""))
end

return function(turn, id, task, report)
  local kind, _, delay, messageAt = struct.unpack(">c1c8d", report)
  local message = string.sub(report, messageAt)
  if partition.isFull then
    message = startOf(message)
  end
  if kind == VERDICT.NOT_STARTED then
    -- admit.lua gives their rate permits back.
    turn.unstarted = turn.unstarted or {}
    turn.unstarted[task.started] = (turn.unstarted[task.started] or 0) + 1
    plugin("tasks.order").neverBegan(id, task.started)
  end
  if state.has(task, state.CANCELLED) then
    ending.finish(id, VERDICT.CANCELLED)
    return VERDICT.CANCELLED
  elseif kind == VERDICT.COMPLETED then
    if not ending.finish(id, kind) and partition.keepCompleted > 0 then
      require("turn.keep")({ id }, { state.encode(task) }, {})
    end
    return kind
  elseif kind == VERDICT.RELEASED then
    return ending.requeue(id, task, task.ready) and kind or VERDICT.CANCELLED
  elseif kind == VERDICT.NOT_STARTED then
    return ending.requeue(id, task, delay > 0 and call.now + delay or task.ready) and VERDICT.RELEASED
      or VERDICT.CANCELLED
  elseif kind == VERDICT.LOST then
    return require("turn.loss")(id, task, turn.maxLosses, message)
  end

  -- Its handler has returned or thrown, so this task is not one that kills its worker.
  state.set(task, state.SUSPECT, false)
  if kind ~= VERDICT.SNOOZED then
    task.failures = task.failures + 1
  end
  local readyAt = call.now + delay
  if kind == VERDICT.RETRIED and state.has(task, state.SUCCESSOR) then
    readyAt = require("tasks.debounce").mergeSuccessor(id, task, readyAt)
  end
  if kind == VERDICT.FAILED or kind == VERDICT.GAVE_UP or kind == VERDICT.UNREADABLE then
    ending.bury(id, state.encode(task), kind, message)
    return VERDICT.DEAD
  elseif kind == VERDICT.RETRIED and not state.has(task, state.SUCCESSOR) then
    state.set(task, state.ERROR, true)
    redis.call("HSET", KEYS.errors, id, message)
    partition.count("retried", 1)
  end
  return ending.requeue(id, task, readyAt) and kind or VERDICT.CANCELLED
end
