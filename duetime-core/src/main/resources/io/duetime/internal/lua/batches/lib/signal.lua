-- Asks the type's workers to review a batch, since it may have ended. Signals for one batch merge.
-- A turn tells its own worker in its answer, and so needs no hint.
return function(key, isInTurn)
  redis.call("ZADD", KEYS.batchSignals, "0", key)
  if not isInTurn then
    local wake = require("common.wake")
    wake.publish(wake.SCHEDULE, require("common.call").now)
  end
end
