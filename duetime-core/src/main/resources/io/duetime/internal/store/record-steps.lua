-- Stores the finished steps of a run, if it still owns its task.
-- In:  per run: id, claim id, all its steps.
-- Out: per run: Y stored, N not the owner.
local each = require("each")
local partition = require("partition")
local state = require("state")

return each(3, partition.proceedIfFull, function(id, claimId, steps)
  local task = state.load(id)
  if not state.isOwned(task, claimId) then
    return "N"
  end
  state.set(task, state.STEPS, true)
  state.save(id, task)
  redis.call("HSET", KEYS.steps, id, steps)
  return "Y"
end)
