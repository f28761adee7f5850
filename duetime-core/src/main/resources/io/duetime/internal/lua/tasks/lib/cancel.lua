-- Cancels one task, given with its state if it has one. A running task keeps its lease and id until its run ends.
-- Returns CANCELLED, RUN_CANCELLED, BOTH_CANCELLED (a run and its successor) or NOT_FOUND.
local call = require("common.call")
local ending = require("tasks.ending")
local partition = require("common.partition")
local state = require("tasks.state")
local wake = require("common.wake")

return function(id, task)
  if task and task.status == state.RUNNING then
    local hadSuccessor, wasCancelled = state.has(task, state.SUCCESSOR), state.has(task, state.CANCELLED)
    if wasCancelled and not hadSuccessor then
      return VERDICT.NOT_FOUND
    end
    redis.call("HDEL", KEYS.successors, id)
    state.set(task, state.SUCCESSOR, false)
    state.set(task, state.CANCELLED, true)
    state.save(id, task)
    wake.publish(wake.CANCEL, call.now)
    partition.count("cancelled", (hadSuccessor and 1 or 0) + (wasCancelled and 0 or 1))
    if hadSuccessor then
      require("tasks.events")(id, VERDICT.SUCCESSOR_CANCELLED)
    end
    if not wasCancelled then
      require("tasks.events")(id, VERDICT.RUN_CANCELLED)
    end
    return hadSuccessor and VERDICT.BOTH_CANCELLED or VERDICT.RUN_CANCELLED
  elseif redis.call("ZSCORE", KEYS.due, id) or redis.call("ZSCORE", KEYS.leases, id) then
    redis.call("HDEL", KEYS.successors, id)
    ending.finish(id, VERDICT.CANCELLED)
    partition.count("cancelled", 1)
    return VERDICT.CANCELLED
  end
  return VERDICT.NOT_FOUND
end
