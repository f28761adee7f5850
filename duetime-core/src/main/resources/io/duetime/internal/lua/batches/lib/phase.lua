-- Phase: counts the members that ended in this turn, and tells the worker when to review batches and read the agenda.
local call = require("common.call")

local SIGNALS, AGENDA = "b", "a"
-- Neither time is ever planned further ahead than this. If one is, the clock has gone back.
local LONGEST_WAIT = 10e6

local function orNow(time)
  return time and time > call.now + LONGEST_WAIT and call.now or time
end

return function(turn)
  require("batches.tally").flush(true)
  turn.comeBack(SIGNALS, orNow(tonumber(redis.call("ZRANGE", KEYS.batchSignals, "0", "0", "WITHSCORES")[2])))
  turn.comeBack(AGENDA, orNow(tonumber(redis.call("HGET", KEYS.meta, "agendaCheck")) or 0))
end
