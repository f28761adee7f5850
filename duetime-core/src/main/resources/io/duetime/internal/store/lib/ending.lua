-- The ways in which a task ends or goes back to waiting. All of them promote its successor.
local call = require("call")
local dead = require("dead")
local queue = require("queue")
local recurring = require("recurring")
local state = require("state")
local ending = { COMPLETED = "C", DEAD = "D", CANCELLED = "X" }

-- Tells whether a successor has taken the id.
function ending.finish(id, verdict)
  local successor = redis.call("HGET", KEYS.successors, id)
  queue.erase(id)
  if successor then
    local due = #successor >= 8 and struct.unpack(">d", successor) or call.now
    queue.add(id, state.fresh(due), string.sub(successor, 9))
    redis.call("HDEL", KEYS.lastDead, id)
  end
  recurring.ended(id, verdict)
  return successor
end

function ending.bury(id, record, reason, message)
  dead.add(id, record, reason, message)
  ending.finish(id, ending.DEAD)
end

function ending.quarantine(id, record, what)
  ending.bury(id, record or "", dead.UNREADABLE, "The task's " .. what .. " is missing, damaged or from a later format")
end

-- Tells whether the task waits again. If it has a successor, it gives way.
function ending.requeue(id, task, ready)
  if state.has(task, state.SUCCESSOR) then
    ending.finish(id, ending.CANCELLED)
    return false
  end
  redis.call("ZREM", KEYS.leases, id)
  queue.enqueue(id, task, ready)
  return true
end

return ending
