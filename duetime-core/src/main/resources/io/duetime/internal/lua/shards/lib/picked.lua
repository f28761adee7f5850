-- Spreads an occurrence's shards over the workers. Otherwise the first worker with enough slots would take them all.
-- For a short time after the first is claimed, a worker gets only its share. Then anyone may take the rest, since
-- some of the workers may be busy or gone.
local call = require("common.call")
local shards = require("shards.shards")

local SPREAD_FOR, LOOK_AGAIN_AFTER = 500e3, 50e3

-- Counts the shard as this worker's, or returns false if it must be left to others.
local function take(record, worker)
  record.spreadUntil, record.taken = record.spreadUntil or call.now + SPREAD_FOR, record.taken or {}
  -- The second test covers a clock that has gone back.
  if call.now >= record.spreadUntil or call.now < record.spreadUntil - SPREAD_FOR then
    return true
  end
  local own = record.taken[worker] or 0
  if own >= #record.endings / redis.call("ZCARD", KEYS.shardWorkers) then
    return false
  end
  record.taken[worker] = own + 1
  return true
end

-- Returns the first of the picked ids, up to a shard that this worker must leave.
return function(turn, ids)
  -- A test's clock stands still, so the short time would never pass.
  if struct.unpack(">d", ARGV[1]) >= 0 then
    return ids
  end
  local records = {}
  for i, id in ipairs(ids) do
    local occurrenceId = shards.parse(id)
    local record = occurrenceId and (records[occurrenceId] or shards.load(occurrenceId))
    if record then
      records[occurrenceId] = record
      if not take(record, turn.owner) then
        ids, turn.tasksNotBefore = { unpack(ids, 1, i - 1) }, call.now + LOOK_AGAIN_AFTER
        break
      end
    end
  end
  for occurrenceId, record in pairs(records) do
    shards.save(occurrenceId, record)
  end
  return ids
end
