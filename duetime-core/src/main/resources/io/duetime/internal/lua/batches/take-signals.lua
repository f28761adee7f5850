-- Leases the signals that are due. Safe to run twice: those of a lost reply come again when their lease ends.
-- Out: the end of the lease, then the batches' keys.
local call = require("common.call")
local partition = require("common.partition")

local LEASE, MAX_SIGNALS = 5e6, 50

local leaseEnd = call.now + LEASE
local keys = redis.call("ZRANGEBYSCORE", KEYS.batchSignals, "-inf", call.now, "LIMIT", "0", MAX_SIGNALS)
if #keys == 0 then
  -- Leases from before the clock went back.
  keys = redis.call("ZRANGEBYSCORE", KEYS.batchSignals, leaseEnd + LEASE, "+inf", "LIMIT", "0", MAX_SIGNALS)
end
partition.proceedIfFull()
for _, key in ipairs(keys) do
  redis.call("ZADD", KEYS.batchSignals, leaseEnd, key)
end
return { leaseEnd, unpack(keys) }
