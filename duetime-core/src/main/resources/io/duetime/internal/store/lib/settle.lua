-- Applies what a worker reports of its runs. A report from anyone but the owner changes nothing.
local call = require("call")
local partition = require("partition")

local COMPLETE, RENEW = "C", "N"
local LOST, LATER, RENEWED_CANCELLED = "L", "-", "K"
-- How a running task's state begins if it has no flag and has lost no worker. Its claim id follows.
local PLAIN_RUN = "\1\0\2\0"
local ROUTED = string.byte("~")

local function settleOne(id, record, report, keepsCompleted)
  local state = require("state")
  local task = state.decode(record)
  if not state.isOwned(task, string.sub(report, 2, 9)) then
    return LOST
  elseif string.sub(report, 1, 1) == RENEW then
    return state.has(task, state.CANCELLED) and RENEWED_CANCELLED or RENEW
  end
  return call.bytes > 0 and require("outcome")(id, task, report, keepsCompleted) or LATER
end

-- Reads pairs of id and report from ARGV[first] on, and returns a verdict for each.
return function(first, leaseEnd, keepsCompleted)
  local arguments, ids, count = ARGV, {}, (#ARGV - first + 1) / 2
  if count == 0 then
    return ""
  end
  for i = 1, count do
    ids[i] = arguments[first + 2 * i - 2]
  end
  local records = redis.call("HMGET", KEYS.states, unpack(ids))
  local verdicts, gone, renewals, plain, completed = {}, {}, {}, 0, 0
  local sub, byte, lastReport, plainStart = string.sub, string.byte, nil, nil
  for i = 1, count do
    local id, record, report = ids[i], records[i], arguments[first + 2 * i - 1]
    if report ~= lastReport then
      lastReport = report
      plainStart = not keepsCompleted and sub(report, 1, 1) == COMPLETE and PLAIN_RUN .. sub(report, 2, 9)
    end
    local verdict = COMPLETE
    if record and sub(record, 1, 12) == plainStart and byte(id) ~= ROUTED then
      -- The usual end, with nothing attached: these are removed together below.
      plain = plain + 1
      gone[plain] = id
    else
      verdict = settleOne(id, record, report, keepsCompleted)
    end
    verdicts[i] = verdict
    if verdict == COMPLETE then
      completed = completed + 1
    elseif verdict == RENEW or verdict == RENEWED_CANCELLED then
      renewals[#renewals + 1] = leaseEnd
      renewals[#renewals + 1] = id
    end
  end
  if plain > 0 then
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
