-- Reads tasks by id, as far as the byte budget goes.
-- In:  ids.
-- Out: per id: { "live", state, body, due time, completion time, error, successor's due time, steps, what blocks
--      it, the end of its lease }, { "dead", dead key } or { "none" }.
local call = require("common.call")
local state = require("tasks.state")
require("common.partition")

local keepCompleted = tonumber(redis.call("HGET", KEYS.meta, "keepCompleted")) or 0

local function find(id)
  local record = redis.call("HGET", KEYS.states, id)
  local due = tonumber(redis.call("ZSCORE", KEYS.due, id))
  local completed = record and tonumber(redis.call("ZSCORE", KEYS.kept, id))
  if not (record or due) or (completed and completed + keepCompleted <= call.now) then
    local key = redis.call("HGET", KEYS.lastDead, id)
    return key and { "dead", key } or { "none" }
  end
  local body = redis.call("HGET", KEYS.bodies, id) or ""
  local successor = redis.call("HGET", KEYS.successors, id) or ""
  local task = record and state.decode(record)
  local steps = task and state.has(task, state.STEPS) and redis.call("HGET", KEYS.steps, id) or ""
  call.bytes = call.bytes - #body - #successor - #steps
  local lastError = redis.call("HGET", KEYS.errors, id) or ""
  local block = due and due <= call.now and plugin("tasks.order").block(id) or ""
  local leaseEnd = not (due or completed) and tonumber(redis.call("ZSCORE", KEYS.leases, id))
  return {
    "live", record or "", body, due or -1, completed or -1, lastError, string.sub(successor, 1, 8), steps, block,
    leaseEnd or -1,
  }
end

local reply = {}
for at = 2, #ARGV do
  if call.bytes > 0 then
    reply[at - 1] = find(ARGV[at])
  end
end
return reply
