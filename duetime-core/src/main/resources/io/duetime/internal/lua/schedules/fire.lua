-- Advances schedules and creates their occurrences, unless someone else has. Safe to run twice.
-- In:  per schedule: name, the record as seen, plan (next time, missed times to skip, mode, then the instants).
-- Out: nothing.
local call = require("common.call")
local partition = require("common.partition")
local recurring = require("schedules.recurring")

local CATCHING_UP, UNREADABLE, MAX_QUEUED = 1, 2, 1000
-- A schedule that this worker cannot read is offered again after this long, as a newer worker may be able to.
-- The wait is under a minute, so the schedule's time does not count as missed.
local UNREADABLE_WAIT = 20e6

local FULL_WAIT = 1e6

-- On a full Redis a schedule fires only while its occurrences do not pile up: as unfinished, dead or kept tasks.
local function mustWaitForMemory(name, s)
  return partition.isFull and (s.overlap == recurring.ALLOW and recurring.isBusy(name, s)
    or s.lastOutcome == string.byte(VERDICT.DEAD) or partition.keepCompleted > 0)
end

local function fire(name, s, plan)
  local nextTime, missed, mode, first = struct.unpack(">ddB", plan)
  if s.declaredUntil > 0 and s.declaredUntil <= call.now then
    -- No live worker declares it. It keeps its next time, so that after a new put the rule for missed times applies.
    s.orphaned = 1
    return
  end
  local room = mode == CATCHING_UP and MAX_QUEUED or s.overlap == recurring.QUEUE_ONE and 1 or 0
  local busy = recurring.isBusy(name, s)
  for at = first, #plan, 8 do
    local instant = struct.unpack(">d", plan, at)
    -- After a put, the new recurrence may name a time that the old one has just fired. That must not run twice.
    if instant > s.lastInstant then
      if busy and s.overlap == recurring.ALLOW and partition.isFull then
        -- This time and the later ones stay due, until the unfinished occurrence has ended or there is memory again.
        nextTime = instant
        break
      end
      s.lastInstant = instant
      if not busy or s.overlap == recurring.ALLOW then
        recurring.create(name, s, instant)
        busy = true
      elseif #s.queued < room * 8 then
        s.queued = s.queued .. struct.pack(">d", instant)
      else
        missed = missed + 1
      end
    end
  end
  recurring.skip(s, missed)
  s.next = nextTime
  if missed > 0 and nextTime > call.now then
    -- Move `lastInstant` on even if nothing fired. If the clock is later set back, it lies in the future, which is how
    -- a put notices that.
    s.lastInstant = math.max(s.lastInstant, call.now - recurring.CLOCK_SLACK)
  end
  if s.delay > 0 and not busy and #plan >= first then
    -- A fixed delay starts again when its occurrence ends. None was created here, so start it now.
    recurring.rearm(s)
  end
end

partition.checkIfFull()
for at = 2, #ARGV, 3 do
  local name, plan = ARGV[at], ARGV[at + 2]
  local s = recurring.load(name)
  if not s then
    redis.call("ZREM", KEYS.timetable, name)
  elseif select(3, struct.unpack(">ddB", plan)) == UNREADABLE and recurring.isAsSeen(s, ARGV[at + 1]) then
    redis.call("ZADD", KEYS.timetable, "XX", call.now + UNREADABLE_WAIT, name)
  elseif s.next <= call.now and mustWaitForMemory(name, s) then
    redis.call("ZADD", KEYS.timetable, "XX", call.now + FULL_WAIT, name)
  else
    if s.paused == 0 and s.next <= call.now and recurring.isAsSeen(s, ARGV[at + 1]) then
      fire(name, s, plan)
    end
    recurring.save(name, s)
  end
end
return {}
