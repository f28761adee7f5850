-- Notes how a shard has ended. The last one ends its occurrence: as dead if any shard is, else as cancelled if any
-- was, and else as completed. Only then does the final step follow.
local shards = require("shards.shards")

local TASK_MESSAGE = "t"

-- The step's id ends with the occurrence's generation and number, and its due time is the occurrence's.
local function postFinalStep(occurrenceId, record)
  local target, idPrefix, bodyAt = struct.unpack(">Hc0Hc0", record.step)
  local id, options = idPrefix .. string.match(occurrenceId, "[^~]*$"), struct.pack(">BBd", 0, 0, record.instant)
  require("relay.relay").post(TASK_MESSAGE, target,
    struct.pack(">HHc0Hc0", 0, #id, id, #options, options) .. string.sub(record.step, bodyAt))
end

local function has(record, ending)
  return string.find(record.endings, ending, 1, true)
end

return function(id, verdict)
  local occurrenceId, index = shards.parse(id)
  local record = occurrenceId and shards.load(occurrenceId)
  if not record then
    return
  end
  record.endings = string.sub(record.endings, 1, index) .. verdict .. string.sub(record.endings, index + 2)
  if has(record, shards.UNFINISHED) or #shards.unfinished(occurrenceId, record) > 0 then
    return shards.save(occurrenceId, record)
  end
  redis.call("HDEL", KEYS.shards, occurrenceId)
  local outcome = has(record, VERDICT.DEAD) and VERDICT.DEAD
    or has(record, VERDICT.CANCELLED) and VERDICT.CANCELLED or VERDICT.COMPLETED
  if outcome == VERDICT.COMPLETED and record.step ~= "" then
    postFinalStep(occurrenceId, record)
  end
  require("tasks.events")(occurrenceId, outcome)
  require("schedules.recurring").ended(occurrenceId, outcome)
end
