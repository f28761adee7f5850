-- Moves waiting tasks, or the successors of running ones.
-- In:  per task: id, options (whether the time is a delay, time).
-- Out: per task: MOVED, SUCCESSOR_MOVED, RUNNING or NOT_FOUND.
local partition = require("common.partition")
local receipt = require("common.receipt")

return receipt.forEachItem(2, partition.proceedIfFull, require("tasks.reschedule"))
