-- Reads timelines by id, as far as the byte budget goes.
-- In:  ids.
-- Out: the time; how long history is kept, and up to when some was dropped (-1: not set); then per id: { timeline,
--      1 if a task with the id is unfinished or else 0, its state }.
local call = require("common.call")
require("common.partition")

local keep, droppedUntil = unpack(redis.call("HMGET", KEYS.meta, "keepHistory", "historyDroppedUntil"))
local reply = { call.now, tonumber(keep) or -1, tonumber(droppedUntil) or -1 }
for at = 2, #ARGV do
  if call.bytes > 0 then
    local id = ARGV[at]
    local events = redis.call("HGET", KEYS.timelines, id) or ""
    call.bytes = call.bytes - #events
    -- An occurrence with shards is no task itself.
    local part = string.sub(id, 1, 2) == "~~" and plugin("schedules.occurrence").unfinishedTasks(id)[1] or id
    reply[#reply + 1] = { events, redis.call("HEXISTS", KEYS.bodies, part), redis.call("HGET", KEYS.states, id) or "" }
  end
end
return reply
