-- Makes a dead member unfinished again. If its batch is closed, it stays counted as dead and runs as a plain task.
local shares = require("batches.shares")

return function(id, deadKey)
  local key = redis.call("HGET", KEYS.batchDeadLinks, deadKey)
  local share = key and shares.load(key)
  if share and not share.closed then
    share.dead = share.dead - 1
    shares.save(key, share)
    redis.call("HSET", KEYS.batchLinks, id, key)
  end
end
