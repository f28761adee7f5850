-- Decides what scheduling does to an id that is in use. After C or R the id is free, and the caller stores the task.
local call = require("call")
local partition = require("partition")
local queue = require("queue")
local state = require("state")

local function isStillKept(id)
  local keepFor = tonumber(redis.call("HGET", KEYS.meta, "keepCompleted")) or 0
  return (tonumber(redis.call("ZSCORE", KEYS.kept, id)) or 0) + keepFor > call.now
end

return function(id, record, replacing, due, body)
  local task = state.decode(record)
  if task and task.status == state.RUNNING then
    local hasSuccessor = state.has(task, state.SUCCESSOR)
    if not replacing and (hasSuccessor or not state.has(task, state.CANCELLED)) then
      return "E"
    end
    state.set(task, state.SUCCESSOR, true)
    state.save(id, task)
    redis.call("HSET", KEYS.successors, id, struct.pack(">d", due) .. body)
    return hasSuccessor and "T" or "S"
  end
  local completed = task and task.status == state.COMPLETED
  if not replacing and (not completed or isStillKept(id)) then
    return "E"
  end
  partition.refuseIfFull()
  queue.erase(id)
  return completed and "C" or "R"
end
