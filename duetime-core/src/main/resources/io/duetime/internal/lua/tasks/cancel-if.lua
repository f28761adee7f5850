-- Cancels tasks that meet a condition. With a version, only the task of that version is touched: a run without its
-- successor, or the successor without the run.
-- In:  per task: id, whether it must be waiting ("1" or empty), its version (the incarnation; empty for any).
-- Out: per task: CANCELLED, RUN_CANCELLED, RUNNING, OTHER_VERSION or NOT_FOUND.
local call = require("common.call")
local cancel = require("tasks.cancel")
local partition = require("common.partition")
local receipt = require("common.receipt")
local state = require("tasks.state")

-- A successor's record has its due time before its body.
local INCARNATION_IN_BODY, INCARNATION_IN_SUCCESSOR = 3, 11

local function isVersion(record, at, version)
  call.bytes = call.bytes - #record
  return version == "" or string.sub(record, at, at + 7) == version
end

local function cancelSuccessor(id, task)
  redis.call("HDEL", KEYS.successors, id)
  state.set(task, state.SUCCESSOR, false)
  state.save(id, task)
  partition.count("cancelled", 1)
  require("tasks.events")(id, VERDICT.SUCCESSOR_CANCELLED)
  return VERDICT.CANCELLED
end

return receipt.forEachItem(3, partition.proceedIfFull, function(id, mustWait, version)
  local task, body = state.load(id), redis.call("HGET", KEYS.bodies, id)
  if not body then
    return VERDICT.NOT_FOUND
  elseif not task or task.status ~= state.RUNNING then
    return isVersion(body, INCARNATION_IN_BODY, version) and cancel(id, task) or VERDICT.OTHER_VERSION
  end
  local successor = redis.call("HGET", KEYS.successors, id)
  if successor and isVersion(successor, INCARNATION_IN_SUCCESSOR, version) then
    return cancelSuccessor(id, task)
  elseif state.has(task, state.CANCELLED) then
    return successor and VERDICT.OTHER_VERSION or VERDICT.NOT_FOUND
  elseif not isVersion(body, INCARNATION_IN_BODY, version) then
    return VERDICT.OTHER_VERSION
  end
  return mustWait ~= "" and VERDICT.RUNNING or require("tasks.cancelRun")(id, task)
end)
