-- Takes over a batch that was staged for Redisson and abandoned.
-- Out: nothing, or the batch name and its task ids.
local stage = require("stage")

-- Renamed, or its first owner could wake up, find the tasks cancelled by someone else, and drop them.
local items, name = stage.adopt(KEYS.outbox, "+")
local reply = { name }
for i, item in ipairs(items) do
  reply[i + 1] = item[1]
end
return reply
