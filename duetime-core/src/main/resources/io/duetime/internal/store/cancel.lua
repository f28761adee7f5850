-- Cancels tasks. A running one keeps its lease, and so its id, until its run ends.
-- In:  per task: id.
-- Out: per task: C cancelled, R run cancelled, B run and successor cancelled, N not found.
local call = require("call")
local each = require("each")
local ending = require("ending")
local partition = require("partition")
local state = require("state")
local wake = require("wake")

return each(1, partition.proceedIfFull, function(id)
  local task = state.load(id)
  if task and task.status == state.RUNNING then
    local hadSuccessor, wasCancelled = state.has(task, state.SUCCESSOR), state.has(task, state.CANCELLED)
    if wasCancelled and not hadSuccessor then
      return "N"
    end
    redis.call("HDEL", KEYS.successors, id)
    state.set(task, state.SUCCESSOR, false)
    state.set(task, state.CANCELLED, true)
    state.save(id, task)
    wake.publish(wake.CANCEL, call.now)
    partition.count("cancelled", (hadSuccessor and 1 or 0) + (wasCancelled and 0 or 1))
    return hadSuccessor and "B" or "R"
  elseif redis.call("ZSCORE", KEYS.due, id) or redis.call("ZSCORE", KEYS.leases, id) then
    redis.call("HDEL", KEYS.successors, id)
    ending.finish(id, ending.CANCELLED)
    partition.count("cancelled", 1)
    return "C"
  end
  return "N"
end)
