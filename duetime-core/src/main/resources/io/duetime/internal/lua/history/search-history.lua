-- Finds the groups in which an id has a timeline.
-- In:  the id as a grouped task's stored id ends with it; how many groups at most.
-- Out: up to when history was dropped (-1: never), then the groups' names.
require("common.partition")

local prefix = ARGV[2] .. "~"
local from, to = "(" .. prefix, "(" .. prefix .. "\255"
local entries = redis.pcall("ZRANGE", KEYS.timelineGroups, from, to, "BYLEX", "LIMIT", "0", ARGV[3])
if entries.err then
  -- Redis 6.0 has only the older command, which the least ACL lacks.
  entries = redis.call("ZRANGEBYLEX", KEYS.timelineGroups, from, to, "LIMIT", "0", ARGV[3])
end

local reply = { tonumber(redis.call("HGET", KEYS.meta, "historyDroppedUntil")) or -1 }
for i, entry in ipairs(entries) do
  reply[i + 1] = string.sub(entry, #prefix + 1)
end
return reply
