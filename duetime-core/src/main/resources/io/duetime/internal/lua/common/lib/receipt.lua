-- Stores the answer to each caller's latest call. If the reply is lost and the call comes again, the script returns
-- that answer and changes nothing. One receipt per caller is enough, as a caller has one call in flight per partition.
-- A worker with several turns in flight is a caller of another name for each.
local call = require("common.call")
local partition = require("common.partition")

-- `callers` is updated at most once a minute, so a receipt is kept for an hour and that minute.
local TOUCH_EVERY, KEEP_FOR, MAX_CALLERS, MAX_REMOVED = 60e6, 3660e6, 10000, 100

local receipt = {}
local sequence, touched = -1, -TOUCH_EVERY
if partition.receipt then
  sequence, touched = struct.unpack(">dd", partition.receipt)
end
if call.sequence < sequence then
  error("DUETIME_SUPERSEDED", 0)
elseif call.sequence == sequence then
  -- WAIT covers only its own connection's writes. Writing again makes it cover the first copy of this call too.
  partition.proceedIfFull()
  redis.call("HSET", KEYS.meta, call.caller, partition.receipt)
  receipt.earlier = string.sub(partition.receipt, 17)
end

-- Notes that this caller is active, and removes the receipts of callers that are long gone.
local function touch()
  touched = call.now
  redis.call("ZADD", KEYS.callers, call.now, call.caller)
  local surplus = math.max(
    redis.call("ZCARD", KEYS.callers) - MAX_CALLERS,
    redis.call("ZCOUNT", KEYS.callers, "-inf", call.now - KEEP_FOR))
  if surplus > 0 then
    local gone = redis.call("ZRANGE", KEYS.callers, 0, math.min(surplus, MAX_REMOVED) - 1)
    redis.call("ZREM", KEYS.callers, unpack(gone))
    redis.call("HDEL", KEYS.meta, unpack(gone))
  end
end

-- Stores the answer and returns it. Further arguments are fields and values of `meta`, stored by the same command.
function receipt.keep(answer, ...)
  if call.now - touched >= TOUCH_EVERY then
    touch()
  end
  redis.call("HSET", KEYS.meta, call.caller, struct.pack(">dd", call.sequence, touched) .. answer, ...)
  return answer
end

-- The main loop of most write scripts: calls `change` with each item of `width` arguments, and returns the verdicts.
-- Items past the byte budget get no verdict, and the caller sends them again.
function receipt.forEachItem(width, firstWrite, change)
  if receipt.earlier then
    return receipt.earlier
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
