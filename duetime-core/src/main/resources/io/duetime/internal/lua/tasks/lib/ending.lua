-- Ends a task, or makes it wait again after a run. When it ends, its successor takes the id and its schedule goes on.
local call = require("common.call")
local dead = require("dead.dead")
local exit = require("tasks.exit")
local order = plugin("tasks.order")
local recurring = require("schedules.recurring")
local state = require("tasks.state")
local waiting = require("tasks.waiting")

local ending = {}

-- Ends a task. Returns a true value if a successor has taken its id.
function ending.finish(id, verdict)
  local successor = redis.call("HGET", KEYS.successors, id)
  exit.one(id, verdict)
  if successor then
    local due = #successor >= 8 and struct.unpack(">d", successor) or call.now
    waiting.add(id, state.fresh(due), string.sub(successor, 9))
    redis.call("HDEL", KEYS.lastDead, id)
    require("tasks.events")(id, VERDICT.SUCCESSOR_TOOK_OVER, due)
  end
  recurring.ended(id, verdict)
  return successor
end

-- Moves a task to the dead. `record` is its state, which may be unreadable.
function ending.bury(id, record, reason, message)
  dead.add(id, order.dying(id, record), reason, message)
  ending.finish(id, VERDICT.DEAD)
end

function ending.buryUnreadable(id, record, what)
  ending.bury(id, record or "", VERDICT.UNREADABLE,
    "The task's " .. what .. " is missing, damaged or from a later format")
end

-- Has a running task wait for another run, and returns true. If it has a successor, it is cancelled instead.
function ending.requeue(id, task, ready)
  if state.has(task, state.SUCCESSOR) then
    ending.finish(id, VERDICT.CANCELLED)
    return false
  end
  redis.call("ZREM", KEYS.leases, id)
  order.runsEnded({ id })
  waiting.from(id, task, ready)
  return true
end

return ending
