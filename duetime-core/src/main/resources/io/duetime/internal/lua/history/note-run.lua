-- Stores what runs in progress have logged, and how far they have come. A full Redis refuses this.
-- In:  per run: id, claim id, the fields of its note.
-- Out: per run: DONE, or LOST if it is not the owner.
local partition = require("common.partition")
local receipt = require("common.receipt")
local recorder = require("history.recorder")
local state = require("tasks.state")

return receipt.forEachItem(3, partition.refuseIfFull, function(id, claimId, content)
  if not state.isOwned(state.load(id), claimId) then
    return VERDICT.LOST
  end
  recorder.add(id, VERDICT.RUNNING, content)
  return VERDICT.DONE
end)
