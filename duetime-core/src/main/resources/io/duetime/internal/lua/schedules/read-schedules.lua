-- Reads schedules: those that are due, or the named ones as far as the byte budget goes.
-- In:  names, or none for the due ones, whose bodies are left out.
-- Out: per schedule: { name, the time, record, recurrence, the cost of an occurrence, body, the ids of the latest
--      occurrence's unfinished tasks }.
local call = require("common.call")
local occurrence = plugin("schedules.occurrence")
local recurring = require("schedules.recurring")

local UNFINISHED_ID_COST = 1024

local isByName = #ARGV > 1
local names = isByName and { unpack(ARGV, 2) }
  or redis.call("ZRANGEBYSCORE", KEYS.timetable, "-inf", call.now, "LIMIT", 0, 100)

local reply = {}
for _, name in ipairs(names) do
  if call.bytes <= 0 then
    break
  end
  local template = isByName and redis.call("HGET", KEYS.templates, name) or ""
  call.bytes = call.bytes - #template
  local s = isByName and recurring.load(name)
  local unfinished = s and s.unfinished > 0 and occurrence.unfinishedTasks(recurring.unfinishedId(name, s)) or {}
  call.bytes = call.bytes - #unfinished * UNFINISHED_ID_COST
  reply[#reply + 1] = {
    name,
    call.now,
    redis.call("HGET", KEYS.schedules, name) or "",
    redis.call("HGET", KEYS.recurrences, name) or "",
    occurrence.cost(name),
    template,
    unfinished,
  }
end
return reply
