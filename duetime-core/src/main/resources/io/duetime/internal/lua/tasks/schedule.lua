-- Stores tasks in order. On every path the first write is one that a full Redis refuses.
-- In:  per task: id, options (what to do if the id is in use, whether the time is a delay, the time, and for DEBOUNCE
--      the longest wait), body.
-- Out: per task: CREATED, EXISTS, REPLACED, SUCCESSOR_SET or SUCCESSOR_REPLACED.
local partition = require("common.partition")
local receipt = require("common.receipt")

if receipt.earlier then
  return receipt.earlier
end

local verdicts, stored = require("tasks.store")(ARGV, 2)
return receipt.keep(table.concat(verdicts), "scheduled", string.format("%d", partition.scheduled + stored))
