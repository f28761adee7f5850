-- Makes dead tasks due now, with fresh attempts, their steps and no expiry.
-- In:  per task: dead key.
-- Out: per task: REPLAYED, EXISTS (a live task has its id, or a completed one that is still kept) or NOT_FOUND.
local call = require("common.call")
local dead = require("dead.dead")
local partition = require("common.partition")
local receipt = require("common.receipt")
local state = require("tasks.state")
local waiting = require("tasks.waiting")

local function isKept(id)
  local completedAt = partition.keepCompleted > 0 and tonumber(redis.call("ZSCORE", KEYS.kept, id))
  return completedAt and completedAt + partition.keepCompleted > call.now
end

return receipt.forEachItem(1, partition.proceedIfFull, function(key)
  local id = dead.idOf(key)
  if not redis.call("ZSCORE", KEYS.dead, key) then
    return VERDICT.NOT_FOUND
  elseif redis.call("ZSCORE", KEYS.due, id) or redis.call("ZSCORE", KEYS.leases, id) or isKept(id) then
    return VERDICT.EXISTS
  end
  local ok, _, _, record, _, steps = pcall(struct.unpack, dead.FORMAT, redis.call("HGET", KEYS.deadStates, key) or "")
  local before = ok and state.decode(record)
  local task = state.fresh(before and math.min(before.due, call.now) or call.now)
  task.tail = before and before.tail or ""
  state.set(task, state.NO_EXPIRY, true)
  require("tasks.exit").erase(id)
  if ok and steps ~= "" then
    state.set(task, state.STEPS, true)
    redis.call("HSET", KEYS.steps, id, steps)
  end
  waiting.add(id, task, redis.call("HGET", KEYS.deadBodies, key))
  -- A feature that must tell a replay from a deletion has a lib/replayed.lua.
  for _, replayed in ipairs(plugins("replayed")) do
    replayed(id, key)
  end
  dead.remove({ key })
  redis.call("HDEL", KEYS.lastDead, id)
  require("tasks.events")(id, VERDICT.REPLAYED)
  return VERDICT.REPLAYED
end)
