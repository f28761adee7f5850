-- Removes a signal whose batch has been reviewed, unless it was given again meanwhile. Safe to run twice.
-- In:  the batch's key, the end of the signal's lease.
require("common.partition")

if tonumber(redis.call("ZSCORE", KEYS.batchSignals, ARGV[2])) == tonumber(ARGV[3]) then
  redis.call("ZREM", KEYS.batchSignals, ARGV[2])
end
return {}
