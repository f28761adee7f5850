-- Reads a share's ledger: the ids of all members that were added here.
local range = require("batches.range")

-- Returns up to `count` entries after an id, their ids, and those of the ids that are still unfinished members.
return function(key, after, count)
  local entries = range(key, after, count, function(command, ...)
    return redis.pcall(command, KEYS.batchLedger, ...)
  end)
  local ids, unfinished = {}, {}
  for i, entry in ipairs(entries) do
    ids[i] = string.sub(entry, #key + 1)
  end
  for i, link in ipairs(#ids > 0 and redis.call("HMGET", KEYS.batchLinks, unpack(ids)) or {}) do
    unfinished[#unfinished + 1] = link == key and ids[i] or nil
  end
  return entries, ids, unfinished
end
