-- Stores new tasks in order. On every path the first write is one that a full Redis refuses.
local call = require("common.call")
local partition = require("common.partition")

-- What to do if the id is in use. The usual mode, 0, keeps the task that has it, but follows a run that was cancelled.
local REPLACE, DEBOUNCE, FREE_ID_ONLY = 1, 2, 3
local LONGEST_WAIT_AT = 11

local function isStillKept(id)
  local keepFor = tonumber(redis.call("HGET", KEYS.meta, "keepCompleted")) or 0
  return (tonumber(redis.call("ZSCORE", KEYS.kept, id)) or 0) + keepFor > call.now
end

-- Handles an id that is in use. After CREATED or REPLACED the id is free, and the loop below stores the task.
local function reuse(id, record, mode, due, body)
  local state = require("tasks.state")
  local task, replacing = state.decode(record), mode == REPLACE
  if task and task.status == state.RUNNING then
    local hasSuccessor = state.has(task, state.SUCCESSOR)
    if mode == FREE_ID_ONLY or not replacing and (hasSuccessor or not state.has(task, state.CANCELLED)) then
      return VERDICT.EXISTS
    end
    state.set(task, state.SUCCESSOR, true)
    state.save(id, task)
    redis.call("HSET", KEYS.successors, id, struct.pack(">d", due) .. body)
    return hasSuccessor and VERDICT.SUCCESSOR_REPLACED or VERDICT.SUCCESSOR_SET
  end
  local completed = task and task.status == state.COMPLETED
  if not replacing and (not completed or isStillKept(id)) then
    return VERDICT.EXISTS
  end
  partition.refuseIfFull()
  if completed then
    require("tasks.exit").erase(id)
    return VERDICT.CREATED
  end
  require("tasks.exit").one(id, VERDICT.REPLACED)
  return VERDICT.REPLACED
end

-- From index `first` on, `arguments` has id, options and body of one task or more, as schedule.lua describes them.
-- Returns a verdict per task, and how many were stored. The caller adds that to the total `scheduled`.
return function(arguments, first)
  local list, now, count = require("common.list"), call.now, (#arguments - first + 1) / 3
  local ids = list(count)
  for i = 1, count do
    ids[i] = arguments[first + 3 * i - 3]
  end
  local times = require("tasks.order").timesOf(ids)
  local records = redis.call("HMGET", KEYS.states, unpack(ids))

  local verdicts, added, bodies, entries, states = list(count), list(count), list(2 * count), list(2 * count), {}
  local n, stored, earliest, largest = 0, 0, math.huge, ""

  -- Writes the tasks that the loop has collected, with a few commands for all of them.
  local function flush()
    if n > 0 then
      redis.call("HSET", KEYS.bodies, unpack(bodies))
      plugin("tasks.order").addAll(entries, bodies, earliest)
      redis.call("HDEL", KEYS.lastDead, unpack(added))
    end
    if #states > 0 then
      redis.call("HSET", KEYS.states, unpack(states))
    end
    n, earliest, added, bodies, entries, states = 0, math.huge, {}, {}, {}, {}
  end

  -- This loop is busy, so it calls the watchers of events.lua itself.
  local seen, watchers = {}, plugins("event")
  local lastOptions, mode, due, ready, score, lateState
  for i = 1, #ids do
    local id, options, body = ids[i], arguments[first + 3 * i - 2], arguments[first + 3 * i - 1]
    if options ~= lastOptions then
      local isDelay, time
      mode, isDelay, time = struct.unpack(">BBd", options)
      due = isDelay == 1 and now + time or time
      ready = due > now and due or now
      lastOptions, score = options, string.format("%d", ready)
      -- A time in the past goes into `due` as now, so the task needs a state to remember the time that was asked for.
      lateState = due < ready and require("tasks.state").encodeLate(due, ready)
    end
    if seen[id] then
      -- This call has changed the id since it was read above.
      flush()
      times[i], records[i] = redis.call("ZSCORE", KEYS.due, id), redis.call("HGET", KEYS.states, id)
    elseif mode == DEBOUNCE and n > 0 then
      -- A debounced task is written at once, and must not pass the earlier ones of its group.
      flush()
    end
    seen[id] = true
    local verdict, storedDue = VERDICT.CREATED, due
    if mode == DEBOUNCE then
      verdict, storedDue = require("tasks.debounce").schedule(id, require("tasks.state").decode(records[i]),
        tonumber(times[i]), body, due, (struct.unpack(">d", options, LONGEST_WAIT_AT)))
    elseif times[i] or records[i] then
      verdict = reuse(id, records[i], mode, due, body)
    end
    verdicts[i] = verdict
    if verdict ~= VERDICT.EXISTS then
      stored = stored + 1
      largest = #body > #largest and body or largest
      for w = 1, #watchers do
        watchers[w](id, verdict, storedDue)
      end
    end
    if mode ~= DEBOUNCE and (verdict == VERDICT.CREATED or verdict == VERDICT.REPLACED) then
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

  flush()
  partition.noteSize(largest)
  return verdicts, stored
end
