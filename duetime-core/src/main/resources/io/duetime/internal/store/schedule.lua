-- Stores tasks, whose ids differ. Every path begins with a write that a full Redis refuses.
-- In:  per task: id, options (replacing, whether the time is a delay, time), body.
-- Out: per task: C created, E exists, R replaced, S successor set, T successor replaced.
local call = require("call")
local meta = require("meta")
local noteSize = require("large")
local receipt = require("receipt")

if receipt.earlier then
  return receipt.earlier
end

local arguments, now, ids = ARGV, call.now, {}
for i = 1, (#arguments - 1) / 3 do
  ids[i] = arguments[3 * i - 1]
end
local times = redis.call("ZMSCORE", KEYS.due, unpack(ids))
local records = redis.call("HMGET", KEYS.states, unpack(ids))

local verdicts, added, bodies, entries, states = {}, {}, {}, {}, {}
local n, stored, earliest, largest = 0, 0, math.huge, ""
local lastOptions, replacing, due, ready, score, lateState
for i = 1, #ids do
  local id, options, body = ids[i], arguments[3 * i], arguments[3 * i + 1]
  if options ~= lastOptions then
    local isDelay, time
    replacing, isDelay, time = struct.unpack(">BBd", options)
    due = isDelay == 1 and now + time or time
    ready = due > now and due or now
    lastOptions, score = options, string.format("%d", ready)
    -- The index has only the time from which it may start, so a state remembers an earlier one that was asked for.
    lateState = due < ready and require("state").encodeLate(due, ready)
  end
  local verdict = "C"
  if times[i] or records[i] then
    verdict = require("reuse")(id, records[i], replacing == 1, due, body)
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
    if lateState then
      states[#states + 1] = id
      states[#states + 1] = lateState
    end
  end
end

if n > 0 then
  redis.call("HSET", KEYS.bodies, unpack(bodies))
  redis.call("ZADD", KEYS.due, unpack(entries))
  redis.call("HDEL", KEYS.lastDead, unpack(added))
end
if #states > 0 then
  redis.call("HSET", KEYS.states, unpack(states))
end
noteSize(largest)
if earliest < meta.wakeAt then
  require("wake").forTask(earliest)
end
return receipt.keep(table.concat(verdicts), "scheduled", string.format("%d", meta.scheduled + stored))
