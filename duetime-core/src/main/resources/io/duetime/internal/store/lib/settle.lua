-- Applies what a worker reports of its runs. A report from anyone but the owner changes nothing.
local call = require("call")
local dead = require("dead")
local ending = require("ending")
local partition = require("partition")
local queue = require("queue")
local state = require("state")

local COMPLETE, RETRY, SNOOZE, RELEASE, RENEW = "C", "R", "S", "B", "N"
local LOST, LATER, RENEWED_CANCELLED = "L", "-", "K"
local PLAIN_RUN = string.char(1, 0, state.RUNNING)
local ROUTED = string.byte("~")

local function keep(id, task)
  task.status, task.flags, task.owner = state.COMPLETED, 0, ""
  state.save(id, task)
  redis.call("ZADD", KEYS.kept, call.now, id)
end

local function settleOne(id, task, report, keepsCompleted)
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
    ending.requeue(id, task, task.ready)
    return kind
  end
  -- The handler came back, so it does not kill its worker.
  state.set(task, state.SUSPECT, false)
  if kind ~= SNOOZE then
    task.failures = task.failures + 1
  end
  if kind == dead.FAILED or kind == dead.GAVE_UP or kind == dead.UNREADABLE then
    ending.bury(id, state.encode(task), kind, message)
    return ending.DEAD
  elseif kind == RETRY then
    state.set(task, state.ERROR, true)
    redis.call("HSET", KEYS.errors, id, message)
    partition.count("retried", 1)
  end
  ending.requeue(id, task, queue.time(1, delay))
  return kind
end

-- Reads pairs of id and report from ARGV[first] on, and returns a verdict for each.
return function(first, leaseEnd, keepsCompleted)
  local ids, count = {}, 0
  for at = first, #ARGV, 2 do
    count = count + 1
    ids[count] = ARGV[at]
  end
  if count == 0 then
    return ""
  end
  local records = redis.call("HMGET", KEYS.states, unpack(ids))
  local verdicts, gone, renewals, completed = {}, {}, {}, 0
  local sub = string.sub
  for i = 1, count do
    local id, record, report = ids[i], records[i], ARGV[first + 2 * i - 1]
    local verdict
    if record and not keepsCompleted and report == COMPLETE .. sub(record, 5, 12) .. "\0\0\0\0\0\0\0\0"
      and sub(record, 1, 3) == PLAIN_RUN and string.byte(id) ~= ROUTED then
      -- The usual end, with nothing attached: these are removed together below.
      gone[#gone + 1] = id
      verdict = COMPLETE
    else
      local task = state.decode(record)
      if not state.isOwned(task, sub(report, 2, 9)) then
        verdict = LOST
      elseif sub(report, 1, 1) == RENEW then
        renewals[#renewals + 1] = leaseEnd
        renewals[#renewals + 1] = id
        verdict = state.has(task, state.CANCELLED) and RENEWED_CANCELLED or RENEW
      else
        verdict = call.bytes > 0 and settleOne(id, task, report, keepsCompleted) or LATER
      end
    end
    verdicts[i] = verdict
    if verdict == COMPLETE then
      completed = completed + 1
    end
  end
  if #gone > 0 then
    redis.call("ZREM", KEYS.leases, unpack(gone))
    redis.call("HDEL", KEYS.states, unpack(gone))
    redis.call("HDEL", KEYS.bodies, unpack(gone))
  end
  if #renewals > 0 then
    redis.call("ZADD", KEYS.leases, unpack(renewals))
  end
  partition.count("completed", completed)
  return table.concat(verdicts)
end
