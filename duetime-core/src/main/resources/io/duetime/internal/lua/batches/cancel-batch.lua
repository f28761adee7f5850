-- Marks a batch as being cancelled. Reviews then cancel its members. Safe to run twice.
-- In:  id, a name for this call.
-- Out: the batch's key, or nothing if it was not this call that cancelled it.
local record = require("batches.record")

local batch = record.loadById(ARGV[2])
if not batch then
  return {}
elseif batch.state == record.OPEN or batch.state == record.RUNNING or record.awaitsReplays(batch) then
  batch.cancelledBy = ARGV[3]
  record.beginCancel(batch)
elseif batch.cancelledBy ~= ARGV[3] then
  return {}
end
record.proceedIfFull()
record.save(batch)
return batch.key
