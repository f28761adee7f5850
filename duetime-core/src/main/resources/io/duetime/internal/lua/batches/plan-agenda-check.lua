-- Notes when a worker of this partition next reads the agenda. Safe to run twice.
-- In:  the delay.
local call = require("common.call")

require("common.partition").proceedIfFull()
redis.call("HSET", KEYS.meta, "agendaCheck", call.now + tonumber(ARGV[2]))
return {}
