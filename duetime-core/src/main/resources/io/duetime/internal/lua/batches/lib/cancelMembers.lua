-- Cancels a share's next members, from where the last call stopped. Returns whether more are left.
local shares = require("batches.shares")
local state = require("tasks.state")

local MAX_MEMBERS = 200

-- A run's successor is no member, so it stays.
local function cancel(id)
  local task = state.load(id)
  if not task or task.status ~= state.RUNNING then
    require("tasks.cancel")(id, task)
  elseif not state.has(task, state.CANCELLED) then
    require("tasks.cancelRun")(id, task)
  end
end

return function(key, share)
  if shares.unfinished(share) == 0 then
    return false
  end
  local _, ids, unfinished = require("batches.ledger")(key, share.cancelledUpTo or "", MAX_MEMBERS)
  share.cancelledUpTo = ids[#ids] or share.cancelledUpTo
  shares.save(key, share)
  for _, id in ipairs(unfinished) do
    cancel(id)
  end
  require("batches.tally").flush()
  return #ids == MAX_MEMBERS
end
