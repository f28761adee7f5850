-- Phase: tells the worker when the next route is due, also while the type is paused.
local call = require("common.call")

return function(turn)
  local time = tonumber(redis.call("ZRANGE", KEYS.routes, "0", "0", "WITHSCORES")[2])
  if time then
    local hasClockGoneBack = time > call.now + require("relay.route").LONGEST_WAIT
    turn.comeBack(require("relay.relay").WAIT, hasClockGoneBack and call.now or time)
  end
end
