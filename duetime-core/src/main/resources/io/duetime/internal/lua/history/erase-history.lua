-- Removes timelines. Their entries in `timelineAges` stay until prune.lua reaches them.
-- In:  per timeline: id.
-- Out: per timeline: DONE or NOT_FOUND.
local partition = require("common.partition")
local receipt = require("common.receipt")
local timelines = require("history.timelines")

atEnd(timelines.saveSize)

return receipt.forEachItem(1, partition.proceedIfFull, function(id)
  local events = redis.call("HGET", KEYS.timelines, id)
  if not events then
    return VERDICT.NOT_FOUND
  end
  timelines.bytes = timelines.bytes - timelines.sizeOf(id, events)
  timelines.remove({ id })
  return VERDICT.DONE
end)
