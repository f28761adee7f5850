-- Debouncing: each call for an id replaces its task and pushes the time out, but never past the deadline that the
-- first call of the series set. The deadline is a field of the body, which each later call copies.
local body = require("tasks.body")
local call = require("common.call")
local exit = require("tasks.exit")
local partition = require("common.partition")
local state = require("tasks.state")
local waiting = require("tasks.waiting")

local DEADLINE, SUCCESSOR_BODY_AT = 2, 9

local debounce = {}

local function deadlineOf(record)
  local field = body.field(record, DEADLINE)
  return field and #field == 8 and struct.unpack(">d", field) or nil
end

-- Returns the due time and the body of a task that follows `earlier` in its series, or else begins a series.
local function nextInSeries(earlier, record, quietUntil, longestWait)
  local deadline = earlier and deadlineOf(earlier) or call.now + longestWait
  return math.min(quietUntil, deadline), body.withField(record, DEADLINE, struct.pack(">d", deadline))
end

-- The finished steps belong to the old payload. Keeping them would make the next run skip work on the new one.
local function takePayload(id, task, record)
  redis.call("HSET", KEYS.bodies, id, record)
  if task and state.has(task, state.STEPS) then
    redis.call("HDEL", KEYS.steps, id)
    state.set(task, state.STEPS, false)
    state.save(id, task)
  end
  exit.tell(id, VERDICT.REPLACED)
end

-- Stores a debounced task. `task` is the state under its id, and `ready` the id's time in `due`, where they exist.
-- Returns CREATED, REPLACED, SUCCESSOR_SET or SUCCESSOR_REPLACED, and the time that the task now has.
function debounce.schedule(id, task, ready, record, quietUntil, longestWait)
  partition.refuseIfFull()
  if task and task.status == state.RUNNING then
    local earlier = redis.call("HGET", KEYS.successors, id)
    local due, stored = nextInSeries(earlier and earlier:sub(SUCCESSOR_BODY_AT), record, quietUntil, longestWait)
    call.bytes = call.bytes - #(earlier or "")
    state.set(task, state.SUCCESSOR, true)
    state.save(id, task)
    redis.call("HSET", KEYS.successors, id, struct.pack(">d", due) .. stored)
    return earlier and VERDICT.SUCCESSOR_REPLACED or VERDICT.SUCCESSOR_SET, due
  end

  local earlier = ready and body.load(id)
  local due, stored = nextInSeries(earlier, record, quietUntil, longestWait)
  if ready and (ready <= call.now or task and task.started > 0) then
    -- It is overdue or waits for a retry, so it keeps its place and its failures.
    takePayload(id, task, stored)
    if body.priority(stored) ~= body.priority(earlier) then
      plugin("tasks.order").add(id, ready)
    end
    return VERDICT.REPLACED, ready
  elseif ready then
    exit.one(id, VERDICT.REPLACED)
  else
    exit.erase(id)
  end
  waiting.add(id, state.fresh(due), stored)
  redis.call("HDEL", KEYS.lastDead, id)
  return ready and VERDICT.REPLACED or VERDICT.CREATED, due
end

-- Call when a run that has a successor has failed or lost its worker, and is to be retried. A debounced successor
-- becomes that retry: if it started afresh, a steady stream of calls would hide the failures and cancel the back-off.
-- Returns the time of the retry.
function debounce.mergeSuccessor(id, task, retryAt)
  local successor = redis.call("HGET", KEYS.successors, id) or ""
  local record = string.sub(successor, SUCCESSOR_BODY_AT)
  call.bytes = call.bytes - #record
  if not deadlineOf(record) then
    return retryAt
  end
  redis.call("HDEL", KEYS.successors, id)
  state.set(task, state.SUCCESSOR, false)
  takePayload(id, task, record)
  return math.max(retryAt, (struct.unpack(">d", successor)))
end

return debounce
