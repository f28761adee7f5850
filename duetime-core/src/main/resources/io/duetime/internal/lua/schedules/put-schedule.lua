-- Creates or changes schedules, or renews a worker's declaration of them.
-- In:  per schedule: name, options (generation if new, overlap, first time, fixed delay, end, since when the caller
--      declares it or 0, for how long), recurrence, body of its occurrences.
-- Out: per schedule: CREATED, UPDATED or UNCHANGED (also if a worker that started later declares it otherwise).
local call = require("common.call")
local partition = require("common.partition")
local receipt = require("common.receipt")
local recurring = require("schedules.recurring")

local function firstWrite()
  -- A schedule stops when its declaration is not renewed, so a full Redis must accept renewals.
  local declaredSince = select(6, struct.unpack(">c12Bddddd", ARGV[3]))
  return declaredSince > 0 and partition.proceedIfFull() or declaredSince == 0 and partition.refuseIfFull()
end

-- Forgets the times that a schedule reached while Redis's clock was ahead. Its unfinished occurrence may be waiting
-- for such a time, and would hold up the next ones, so it becomes due now.
local function rewind(name, s)
  local state = require("tasks.state")
  s.lastInstant, s.lastEnded = recurring.NONE, math.min(s.lastEnded, call.now)
  for _, id in ipairs(plugin("schedules.occurrence").unfinishedTasks(recurring.unfinishedId(name, s))) do
    local task = state.load(id)
    if task and task.status == state.WAITING and task.due > call.now then
      task.due = call.now
      require("tasks.waiting").from(id, task, call.now)
    end
  end
end

return receipt.forEachItem(4, firstWrite, function(name, options, recurrence, template)
  local generation, overlap, first, delay, ends, since, declaredFor = struct.unpack(">c12Bddddd", options)
  local stored = recurring.load(name)
  local s = stored or recurring.fresh(generation)
  local sameTimes = stored and redis.call("HGET", KEYS.recurrences, name) == recurrence
  local oldTemplate = redis.call("HGET", KEYS.templates, name) or ""
  call.bytes = call.bytes - #oldTemplate
  local same = sameTimes and oldTemplate == template
  local isDeclared = s.declaredUntil > call.now
  if not same and since > 0 and isDeclared and since < s.declaredSince then
    return VERDICT.UNCHANGED
  end

  if math.max(s.lastInstant, s.lastEnded) > call.now + recurring.CLOCK_SLACK then
    rewind(name, s)
    sameTimes, same = false, false
  end
  if not sameTimes then
    recurring.dropQueued(s)
    s.revision, s.overlap, s.delay, s.ends = s.revision + 1, overlap, delay, ends
    s.next = (delay > 0 and first <= call.now + delay and recurring.isBusy(name, s)) and recurring.NONE or first
    redis.call("HSET", KEYS.recurrences, name, recurrence)
  end
  if not same then
    partition.noteSize(template)
    redis.call("HSET", KEYS.templates, name, template)
    redis.call("ZADD", KEYS.names, 0, name)
  end
  s.declaredSince = (same and isDeclared) and math.max(s.declaredSince, since) or since
  s.declaredUntil = since > 0 and call.now + declaredFor or 0
  s.orphaned = 0
  for _, changed in ipairs(plugins("scheduleChanged")) do
    changed(name, s, recurrence, first, sameTimes)
  end
  recurring.save(name, s, true)
  return same and VERDICT.UNCHANGED or stored and VERDICT.UPDATED or VERDICT.CREATED
end)
