-- Makes dead tasks due now, with fresh attempts, their steps and no expiry.
-- In:  per task: dead key.
-- Out: per task: R replayed, E its id is live, N not found.
local call = require("call")
local dead = require("dead")
local each = require("each")
local partition = require("partition")
local queue = require("queue")
local state = require("state")

return each(1, partition.proceedIfFull, function(key)
  local id = dead.idOf(key)
  if not redis.call("ZSCORE", KEYS.dead, key) then
    return "N"
  elseif redis.call("ZSCORE", KEYS.due, id) or redis.call("ZSCORE", KEYS.leases, id) then
    return "E"
  end
  local ok, _, _, record, _, steps = pcall(struct.unpack, dead.FORMAT, redis.call("HGET", KEYS.deadStates, key) or "")
  local before = ok and state.decode(record)
  local task = state.fresh(before and math.min(before.due, call.now) or call.now)
  task.tail = before and before.tail or ""
  state.set(task, state.NO_EXPIRY, true)
  queue.erase(id)
  if ok and steps ~= "" then
    state.set(task, state.STEPS, true)
    redis.call("HSET", KEYS.steps, id, steps)
  end
  queue.add(id, task, redis.call("HGET", KEYS.deadBodies, key))
  dead.remove({ key })
  redis.call("HDEL", KEYS.lastDead, id)
  return "R"
end)
