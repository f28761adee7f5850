-- The record of an unfinished occurrence that has shards, and the ids of those. They all lie in the schedule's
-- partition, so one script creates them all, and the script in which the last one ends also ends the occurrence.
local shards = { UNFINISHED = "." }

local TILDE = string.byte("~")

-- A shard's id is its occurrence's, with its index and the count added to the generation, as three hex digits each.
function shards.idOf(occurrenceId, index, count)
  local head, number = string.match(occurrenceId, "^(.*)(%-%d+)$")
  return head .. string.format("%03x%03x", index, count) .. number
end

local SHARD_ID = "^(~~.*~" .. string.rep("%x", 12) .. ")(%x%x%x)%x%x%x(%-%d+)$"

-- Returns the occurrence's id and the index, or nil for a task that is no shard.
function shards.parse(id)
  if string.byte(id) == TILDE then
    local head, index, number = string.match(id, SHARD_ID)
    return head and head .. number, head and tonumber(index, 16)
  end
end

-- The record has: `instant`; `endings`, per shard UNFINISHED or its verdict; `step`, the final step or an empty text;
-- and for picked.lua `taken` and `spreadUntil`. Returns nil if it is missing or damaged.
function shards.load(occurrenceId)
  local ok, record = pcall(cmsgpack.unpack, redis.call("HGET", KEYS.shards, occurrenceId) or "")
  return ok and type(record) == "table" and record.endings and record or nil
end

function shards.save(occurrenceId, record)
  redis.call("HSET", KEYS.shards, occurrenceId, cmsgpack.pack(record))
end

-- Returns the ids of the shards that wait or run. A dead one that was replayed is among them.
function shards.unfinished(occurrenceId, record)
  local ids, count = {}, #record.endings
  for at in string.gmatch(record.endings, "()[" .. shards.UNFINISHED .. VERDICT.DEAD .. "]") do
    local id = shards.idOf(occurrenceId, at - 1, count)
    if redis.call("HEXISTS", KEYS.states, id) == 1 then
      ids[#ids + 1] = id
    end
  end
  return ids
end

return shards
