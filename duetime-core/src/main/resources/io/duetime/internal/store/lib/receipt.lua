-- Makes a resent call harmless. A caller has one call in flight per partition, so one receipt each is enough.
local call = require("call")
local meta = require("meta")

local TOUCH_EVERY = 60e6

local sequence, touched, earlier = -1, -TOUCH_EVERY, nil
if meta.receipt then
  sequence, touched = struct.unpack(">dd", meta.receipt)
end
if call.sequence < sequence then
  error("DUETIME_SUPERSEDED", 0)
elseif call.sequence == sequence then
  -- Written again, so that a WAIT after this call also covers the first one.
  require("partition").proceedIfFull()
  redis.call("HSET", KEYS.meta, call.caller, meta.receipt)
  earlier = string.sub(meta.receipt, 17)
end

return {
  -- The first reply, if this call has run before.
  earlier = earlier,
  -- Further arguments are fields and values of `meta`, which the same command stores.
  keep = function(reply, ...)
    if call.now - touched >= TOUCH_EVERY then
      touched = call.now
      require("callers")(call.caller)
    end
    redis.call("HSET", KEYS.meta, call.caller, struct.pack(">dd", call.sequence, touched) .. reply, ...)
    return reply
  end,
}
