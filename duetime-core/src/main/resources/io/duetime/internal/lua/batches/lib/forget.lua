-- Removes what a partition stores of a batch, a part at a time. Each function returns whether more is left.
local MAX_ENTRIES = 1000

local forget = {}

-- A member that is still unfinished, after a late replay, goes on as a plain task.
function forget.ledger(key)
  local entries, _, unfinished = require("batches.ledger")(key, "", MAX_ENTRIES)
  if #unfinished > 0 then
    redis.call("HDEL", KEYS.batchLinks, unpack(unfinished))
  end
  if #entries > 0 then
    redis.call("ZREM", KEYS.batchLedger, unpack(entries))
  end
  return #entries == MAX_ENTRIES
end

function forget.all(key)
  if forget.ledger(key) then
    return true
  end
  local entries, deadKeys = require("batches.deadList")(key, "", MAX_ENTRIES)
  if #entries > 0 then
    redis.call("ZREM", KEYS.batchDead, unpack(entries))
    redis.call("HDEL", KEYS.batchDeadLinks, unpack(deadKeys))
  end
  if #entries == MAX_ENTRIES then
    return true
  end
  redis.call("HDEL", KEYS.batchShares, key)
  redis.call("ZREM", KEYS.batchSignals, key)
  return false
end

return forget
