-- Takes back the tasks whose leases have run out.
local call = require("call")

local BATCH, LOSSES_TO_RUN_ALONE = 200, 2

local function takeBack(id, maxLosses)
  local dead, ending, state = require("dead"), require("ending"), require("state")
  local record = redis.call("HGET", KEYS.states, id)
  local task = state.decode(record)
  if not task then
    return ending.quarantine(id, record, "state")
  elseif state.has(task, state.CANCELLED) then
    return ending.finish(id, ending.CANCELLED)
  end
  require("partition").count("lost", 1)
  task.losses = math.min(task.losses + 1, 255)
  if task.losses >= maxLosses then
    return ending.bury(id, state.encode(task), dead.WORKER_LOST,
      "Worker lost " .. task.losses .. " times; the last one was " .. task.owner)
  end
  state.set(task, state.SUSPECT, task.losses >= LOSSES_TO_RUN_ALONE)
  -- Its old time puts it ahead of any backlog.
  ending.requeue(id, task, task.ready)
end

-- Returns when to look again.
return function(lease, maxLosses, lastTurn, holdUntil)
  local renewal = math.floor(lease / 3)
  local firstEnd = tonumber(redis.call("ZRANGE", KEYS.leases, "0", "0", "WITHSCORES")[2]) or math.huge
  if holdUntil then
    if call.now < holdUntil then
      return holdUntil
    end
    redis.call("HDEL", KEYS.meta, "hold")
  elseif firstEnd <= call.now + renewal and call.now - lastTurn > lease / 2 then
    -- Nobody could reach this partition, so the owners may be alive. They get one chance to renew.
    redis.call("HSET", KEYS.meta, "hold", call.now + renewal)
    return call.now + renewal
  end
  if firstEnd <= call.now then
    for _, id in ipairs(redis.call("ZRANGEBYSCORE", KEYS.leases, "-inf", call.now, "LIMIT", 0, BATCH)) do
      if call.bytes > 0 then
        takeBack(id, maxLosses)
      end
    end
  end
  -- Turns keep coming while anything is leased, so that a gap always means an outage.
  return firstEnd == math.huge and firstEnd or math.min(firstEnd, call.now + renewal)
end
