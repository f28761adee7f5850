-- Out: the ids of the workers that have fallen silent lately, of which there are at most 200.
local lost = require("registry.lost")

local first, alive = lost.ranks()
return alive > first and redis.call("ZRANGE", KEYS.presence, first, alive - 1) or {}
