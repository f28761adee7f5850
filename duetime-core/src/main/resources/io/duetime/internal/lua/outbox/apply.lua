-- Applies the changes of outbox rows in order, each at most once. A marker remembers each row, and outlives it.
-- When tidy.lua drops markers it raises a floor, which shuts out any caller that may have read one of their rows.
-- In:  the stamp that the caller knew before it read the rows; the number of their table; then per row: marker, kind,
--      id, options and body (as schedule.lua and reschedule.lua take them), and a line for `keepInLine`, or empty.
-- Out: how many rows are now applied, which is 0 if the caller must read them again; the partition's stamp.
local call = require("common.call")
local partition = require("common.partition")

local SCHEDULE, CANCEL = "s", "c"
local FIRST_ROW, ROW_WIDTH = 4, 6

local stamp, floor = unpack(redis.call("HMGET", KEYS.meta, "outboxStamp", "outboxFloor"))
stamp = tonumber(stamp) or 0
if tonumber(ARGV[2]) < (tonumber(floor) or 0) then
  return { 0, stamp }
end

local markers = {}
for at = FIRST_ROW, #ARGV, ROW_WIDTH do
  markers[#markers + 1] = ARGV[at]
end
local isApplied = redis.pcall("ZMSCORE", KEYS.outboxMarkers, unpack(markers))
if isApplied.err then
  -- Redis 6.0 lacks that command.
  isApplied = {}
  for i, marker in ipairs(markers) do
    isApplied[i] = redis.call("ZSCORE", KEYS.outboxMarkers, marker)
  end
end

-- A full Redis refuses only new tasks. The second write is made even if all rows are repeats: WAIT covers only its own
-- connection's writes, and must also cover the call that applied them.
local storesTasks = false
for i = 1, #markers do
  storesTasks = storesTasks or not isApplied[i] and ARGV[FIRST_ROW + (i - 1) * ROW_WIDTH + 1] == SCHEDULE
end
if not storesTasks then
  partition.proceedIfFull()
end
partition.refuseIfFull()

-- What is left of a delay runs from a row's arrival here, and one row may travel longer than the next. So tasks of one
-- ordered group with the same delay form a line, in which none becomes due before the one ahead of it.
local function keepInLine(line, options)
  local mode, _, delay = struct.unpack(">BBd", options)
  local ahead = tonumber(redis.call("ZSCORE", KEYS.outboxLines, line)) or 0
  local due = math.max(call.now + delay, ahead > call.now and ahead or 0)
  -- A task that arrives late takes its place as of now. The next must follow that, even if the clock steps back.
  redis.call("ZADD", KEYS.outboxLines, math.max(due, call.now), line)
  return struct.pack(">BBd", mode, 0, due)
end

local tasks = {}

-- Stores the tasks that the loop has collected, with a few commands for all of them.
local function storeTasks()
  if #tasks > 0 then
    local _, stored = require("tasks.store")(tasks, 1)
    partition.count("scheduled", stored)
    tasks = {}
  end
end

local applied, newMarkers = 0, {}
while applied < #markers and call.bytes > 0 do
  local at = FIRST_ROW + applied * ROW_WIDTH
  applied = applied + 1
  if not isApplied[applied] then
    local marker, kind, id, options, body, line = unpack(ARGV, at, at + ROW_WIDTH - 1)
    if kind == SCHEDULE then
      local n = #tasks
      tasks[n + 1], tasks[n + 2], tasks[n + 3] = id, line == "" and options or keepInLine(line, options), body
    elseif kind == CANCEL then
      storeTasks()
      require("tasks.cancel")(id, require("tasks.state").load(id))
    else
      storeTasks()
      require("tasks.reschedule")(id, options)
    end
    local n = #newMarkers
    newMarkers[n + 1], newMarkers[n + 2] = ARGV[3], marker
  end
end
storeTasks()
if #newMarkers > 0 then
  redis.call("ZADD", KEYS.outboxMarkers, unpack(newMarkers))
end
return { applied, stamp }
