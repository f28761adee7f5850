-- Stores tasks, whose ids differ.
-- In:  per task: id, options (replacing, whether the time is a delay, time), body.
-- Out: per task: C created, E exists, R replaced, S successor set, T successor replaced.
local call = require("call")
local partition = require("partition")
local queue = require("queue")
local receipt = require("receipt")
local state = require("state")
local wake = require("wake")

local earlier = receipt.earlier()
if earlier then
  return earlier
end

local function isStillKept(id)
  local keepFor = tonumber(redis.call("HGET", KEYS.meta, "keepCompleted")) or 0
  return (tonumber(redis.call("ZSCORE", KEYS.kept, id)) or 0) + keepFor > call.now
end

local function ontoUsedId(id, task, replacing, due, body)
  if task and task.status == state.RUNNING then
    local hasSuccessor = state.has(task, state.SUCCESSOR)
    if not replacing and (hasSuccessor or not state.has(task, state.CANCELLED)) then
      return "E"
    end
    state.set(task, state.SUCCESSOR, true)
    state.save(id, task)
    redis.call("HSET", KEYS.successors, id, struct.pack(">d", due) .. body)
    return hasSuccessor and "T" or "S"
  end
  local completed = task and task.status == state.COMPLETED
  if not replacing and (not completed or isStillKept(id)) then
    return "E"
  end
  queue.erase(id)
  return completed and "C" or "R"
end

local ids = {}
for i = 1, (#ARGV - 1) / 3 do
  ids[i] = ARGV[3 * i - 1]
end
local times = redis.call("ZMSCORE", KEYS.due, unpack(ids))
local records = redis.call("HMGET", KEYS.states, unpack(ids))
partition.refuseIfFull()

local verdicts, added, bodies, entries, states = {}, {}, {}, {}, {}
local n, stored, earliest, largest = 0, 0, math.huge, ""
local lastOptions, replacing, due, ready, score
for i = 1, #ids do
  local id, options, body = ids[i], ARGV[3 * i], ARGV[3 * i + 1]
  if options ~= lastOptions then
    local isDelay, time
    replacing, isDelay, time = struct.unpack(">BBd", options)
    due = queue.time(isDelay, time)
    ready = math.max(due, call.now)
    -- Whole numbers are far quicker to format as such than as the floats that Lua hands to Redis.
    lastOptions, score = options, string.format("%d", ready)
  end
  local verdict = "C"
  if times[i] or records[i] then
    verdict = ontoUsedId(id, state.decode(records[i]), replacing == 1, due, body)
  end
  verdicts[i] = verdict
  if verdict ~= "E" then
    stored = stored + 1
    largest = #body > #largest and body or largest
  end
  if verdict == "C" or verdict == "R" then
    n = n + 1
    added[n] = id
    bodies[2 * n - 1], bodies[2 * n] = id, body
    entries[2 * n - 1], entries[2 * n] = score, id
    earliest = ready < earliest and ready or earliest
    if due < ready then
      states[#states + 1] = id
      states[#states + 1] =
        struct.pack(state.FORMAT, 1, 0, state.WAITING, 0, "\0\0\0\0\0\0\0\0", 0, due, ready, 0, 0, 0, "")
    end
  end
end

if n > 0 then
  wake.beforeAdding(earliest)
  redis.call("HSET", KEYS.bodies, unpack(bodies))
  redis.call("ZADD", KEYS.due, unpack(entries))
  redis.call("HDEL", KEYS.lastDead, unpack(added))
end
if #states > 0 then
  redis.call("HSET", KEYS.states, unpack(states))
end
partition.noteSize(largest)
partition.count("scheduled", stored)
return receipt.keep(table.concat(verdicts))
