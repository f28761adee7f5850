-- Phase: takes back the tasks whose leases have run out, since their workers seem lost.
local call = require("common.call")

local MAX_TASKS = 200

local function takeBack(id, maxLosses)
  local ending, state = require("tasks.ending"), require("tasks.state")
  local record = redis.call("HGET", KEYS.states, id)
  local task = state.decode(record)
  if not task then
    return ending.buryUnreadable(id, record, "state")
  end
  require("tasks.events")(id, VERDICT.LOST, task)
  if state.has(task, state.CANCELLED) then
    return ending.finish(id, VERDICT.CANCELLED)
  end
  require("turn.loss")(id, task, maxLosses)
end

-- The clock has stepped back since `lastTurn`, so a dead worker's leases would last for the length of the step.
-- Cuts them to one lease from now. While more are left, `lastTurn` keeps its value and the next turn goes on.
local function shortenLeases(turn, lastTurn)
  local ids = redis.call("ZRANGEBYSCORE", KEYS.leases, "(" .. turn.leaseEnd, lastTurn + turn.lease,
    "LIMIT", 0, MAX_TASKS)
  for _, id in ipairs(ids) do
    redis.call("ZADD", KEYS.leases, turn.leaseEnd, id)
  end
  redis.call("HDEL", KEYS.meta, "hold")
  if #ids == MAX_TASKS then
    turn.time = lastTurn
  end
end

-- Returns when a worker must next take a turn to look at the leases.
local function recover(turn)
  local lastTurn = tonumber(turn.meta.lastTurn) or 0
  if lastTurn > call.now + turn.lease then
    shortenLeases(turn, lastTurn)
    return call.now
  end
  local renewal, heldUntil = math.floor(turn.lease / 3), tonumber(turn.meta.hold)
  local firstEnd = tonumber(redis.call("ZRANGE", KEYS.leases, "0", "0", "WITHSCORES")[2]) or math.huge
  if heldUntil then
    if call.now < heldUntil then
      return heldUntil
    end
    redis.call("HDEL", KEYS.meta, "hold")
  elseif firstEnd <= call.now + renewal and call.now - lastTurn > turn.lease / 2 then
    -- No worker has reached this partition for a while, so the owners may be alive. Wait once for them to renew.
    redis.call("HSET", KEYS.meta, "hold", call.now + renewal)
    return call.now + renewal
  end

  if firstEnd <= call.now then
    for _, id in ipairs(redis.call("ZRANGEBYSCORE", KEYS.leases, "-inf", call.now, "LIMIT", 0, MAX_TASKS)) do
      if call.bytes > 0 then
        takeBack(id, turn.maxLosses)
      end
    end
  end
  -- While anything is leased, ask workers back within a third of a lease. A longer gap in `lastTurn` then means that
  -- no worker reached Redis, which the check above relies on.
  return firstEnd == math.huge and firstEnd or math.min(firstEnd, call.now + renewal)
end

return function(turn)
  turn.comeBack(turn.UPKEEP, recover(turn))
end
