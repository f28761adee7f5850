-- Reads a partition's layout, creating it if allowed, and stores the client's settings if the layout fits.
-- In:  "create" or "read", then pairs of field and value.
-- Out: the layout, or an empty text if there is none.
local call = require("call")

local own = call.layout
local stored = redis.call("HGET", KEYS.meta, "layout")
if not stored and ARGV[2] ~= "create" then
  return { "" }
end

local function set(field, value)
  if redis.call("HGET", KEYS.meta, field) ~= value then
    -- A first write that frees memory lets the next one pass on a full Redis, so that workers can start.
    redis.call("HDEL", KEYS.meta, "")
    redis.call("HSET", KEYS.meta, field, value)
  end
end

if not stored or stored == own then
  set("layout", own)
  for at = 3, #ARGV, 2 do
    set(ARGV[at], ARGV[at + 1])
  end
end
return { stored or own }
