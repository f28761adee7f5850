-- Makes a resent call harmless. A caller has one call in flight per partition, so one receipt each is enough.
local call = require("call")
local partition = require("partition")
local receipt = {}

local TOUCH_EVERY, KEEP_FOR, MAX_CALLERS = 60e6, 3600e6, 10000

local stored = redis.call("HGET", KEYS.receipts, call.caller)
local sequence, touched = -1, -TOUCH_EVERY
if stored then
  sequence, touched = struct.unpack(">dd", stored)
end
if call.sequence < sequence then
  error("DUETIME_SUPERSEDED", 0)
end

-- Returns the first reply if this call has run before.
function receipt.earlier()
  if call.sequence == sequence then
    -- Written again, so that a WAIT after this call also covers the first one.
    partition.proceedIfFull()
    redis.call("HSET", KEYS.receipts, call.caller, stored)
    return string.sub(stored, 17)
  end
end

function receipt.keep(reply)
  if call.now - touched >= TOUCH_EVERY then
    touched = call.now
    redis.call("ZADD", KEYS.callers, touched, call.caller)
    local surplus = math.max(
      redis.call("ZCARD", KEYS.callers) - MAX_CALLERS,
      redis.call("ZCOUNT", KEYS.callers, "-inf", call.now - KEEP_FOR))
    if surplus > 0 then
      local gone = redis.call("ZRANGE", KEYS.callers, 0, math.min(surplus, 100) - 1)
      redis.call("ZREM", KEYS.callers, unpack(gone))
      redis.call("HDEL", KEYS.receipts, unpack(gone))
    end
  end
  redis.call("HSET", KEYS.receipts, call.caller, struct.pack(">dd", call.sequence, touched) .. reply)
  return reply
end

-- Applies `change` once to each item of `width` arguments, and returns their one-letter verdicts.
-- Items past the byte budget get none, and the caller sends them again.
function receipt.each(width, firstWrite, change)
  local earlier = receipt.earlier()
  if earlier then
    return earlier
  end
  firstWrite()
  local verdicts = {}
  for at = 2, #ARGV, width do
    if call.bytes <= 0 then
      break
    end
    verdicts[#verdicts + 1] = change(unpack(ARGV, at, at + width - 1))
  end
  return receipt.keep(table.concat(verdicts))
end

return receipt
