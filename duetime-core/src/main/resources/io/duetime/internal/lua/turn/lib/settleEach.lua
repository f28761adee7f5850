-- Applies the reports that are more than a plain completion, one by one.
local call = require("common.call")
local state = require("tasks.state")

local function settleOne(turn, id, record, report)
  local task = state.decode(record)
  if not state.isOwned(task, string.sub(report, 2, 9)) then
    return VERDICT.LOST
  elseif string.sub(report, 1, 1) == VERDICT.RENEWED then
    return state.has(task, state.CANCELLED) and VERDICT.RENEWED_BUT_CANCELLED or VERDICT.RENEWED
  end
  return call.bytes > 0 and require("turn.outcome")(turn, id, task, report) or VERDICT.POSTPONED
end

-- Settles the reports that `special` marks. Returns the ids of the others, all verdicts, and how many completed.
return function(turn, ids, records, special)
  local verdicts, gone, renewals, completed = {}, {}, {}, 0
  for i, id in ipairs(ids) do
    local verdict = VERDICT.COMPLETED
    if special[i] then
      verdict = settleOne(turn, id, records[i], ARGV[turn.firstReport + 2 * i - 1])
    else
      gone[#gone + 1] = id
    end
    verdicts[i] = verdict
    if verdict == VERDICT.COMPLETED then
      completed = completed + 1
    elseif verdict == VERDICT.RENEWED or verdict == VERDICT.RENEWED_BUT_CANCELLED then
      renewals[#renewals + 1] = turn.leaseEnd
      renewals[#renewals + 1] = id
    end
  end
  if #renewals > 0 then
    redis.call("ZADD", KEYS.leases, unpack(renewals))
  end
  return gone, table.concat(verdicts), completed
end
