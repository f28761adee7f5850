-- Keeps the list of each batch's dead members in step with the dead. See dead.lua.
local watcher = {}

function watcher.adding(deadKey)
  -- An earlier task of this id may have ended in this script, and must not lend this one its link.
  require("batches.tally").flush()
  local link = redis.call("HGET", KEYS.batchLinks, require("dead.dead").idOf(deadKey))
  if link and #link == require("batches.shares").KEY_BYTES then
    redis.call("HSET", KEYS.batchDeadLinks, deadKey, link)
    redis.call("ZADD", KEYS.batchDead, "0", link .. deadKey)
  end
end

-- The members stay counted as dead.
function watcher.removing(deadKeys)
  local entries = {}
  for i, key in ipairs(redis.call("HMGET", KEYS.batchDeadLinks, unpack(deadKeys))) do
    entries[#entries + 1] = key and key .. deadKeys[i] or nil
  end
  if #entries > 0 then
    redis.call("ZREM", KEYS.batchDead, unpack(entries))
    redis.call("HDEL", KEYS.batchDeadLinks, unpack(deadKeys))
  end
end

return watcher
