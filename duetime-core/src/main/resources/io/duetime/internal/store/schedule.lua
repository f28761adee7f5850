-- Stores tasks, whose ids differ. Every path begins with a write that a full Redis refuses.
-- In:  per task: id, options (replacing, whether the time is a delay, time), body.
-- Out: per task: C created, E exists, R replaced, S successor set, T successor replaced.
local call = require("call")
local meta = require("meta")
local receipt = require("receipt")

if receipt.earlier then
  return receipt.earlier
end

local id, body = ARGV[2], ARGV[4]
local _, isDelay, time = struct.unpack(">BBd", ARGV[3])
local verdicts, stored, earliest, largest = "C", 1, isDelay == 1 and call.now + time or time, body

-- The usual call, of one task with a free id, takes half the time without a batch's tables.
if #ARGV == 4 and earliest >= call.now and redis.call("HEXISTS", KEYS.states, id) == 0
  and redis.call("ZADD", KEYS.due, "NX", string.format("%d", earliest), id) == 1 then
  redis.call("HSET", KEYS.bodies, id, body)
  if meta.hasHadDead then
    redis.call("HDEL", KEYS.lastDead, id)
  end
else
  verdicts, stored, earliest, largest = unpack(require("batch"))
end

require("large")(largest)
if earliest < meta.wakeAt then
  require("wake").forTask(earliest)
end
return receipt.keep(verdicts, "scheduled", string.format("%d", meta.scheduled + stored))
