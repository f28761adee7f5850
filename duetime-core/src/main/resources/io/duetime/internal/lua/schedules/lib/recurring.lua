-- A schedule's record, and the creation and end of its occurrences.
local call = require("common.call")
local occurrence = plugin("schedules.occurrence")
local partition = require("common.partition")
local wake = require("common.wake")
local recurring = { NONE = -1, SKIP = 0, QUEUE_ONE = 1, ALLOW = 2 }

-- If Redis's clock goes back by no more than this, schedules just wait for it, so that no time runs twice.
recurring.CLOCK_SLACK = 60e6

local FORMAT = ">BBBBBc12dddddddddddI4c0"

-- Returns nil for a record that is missing, damaged or from a later format.
function recurring.load(name)
  local record = redis.call("HGET", KEYS.schedules, name) or ""
  local s, ok, version, tailAt = {}
  ok, version, s.paused, s.orphaned, s.overlap, s.lastOutcome, s.generation, s.revision, s.next, s.delay, s.ends,
    s.lastInstant, s.created, s.skipped, s.lastEnded, s.declaredSince, s.declaredUntil, s.unfinished, s.queued,
    tailAt = pcall(struct.unpack, FORMAT, record)
  if ok and version == 1 then
    s.tail = string.sub(record, tailAt)
    return s
  end
end

function recurring.fresh(generation)
  return {
    paused = 0, orphaned = 0, lastOutcome = 0, generation = generation, revision = 0, lastInstant = recurring.NONE,
    created = 0, skipped = 0, lastEnded = 0, declaredSince = 0, declaredUntil = 0, unfinished = 0,
    queued = "", tail = "",
  }
end

-- Stores the record, and keeps the schedule's entry in `timetable` in step with it.
function recurring.save(name, s, announce)
  redis.call("HSET", KEYS.schedules, name, struct.pack(FORMAT, 1, s.paused, s.orphaned, s.overlap, s.lastOutcome,
    s.generation, s.revision, s.next, s.delay, s.ends, s.lastInstant, s.created, s.skipped, s.lastEnded,
    s.declaredSince, s.declaredUntil, s.unfinished, #s.queued, s.queued) .. s.tail)
  if s.paused == 1 or s.orphaned == 1 or s.next == recurring.NONE then
    redis.call("ZREM", KEYS.timetable, name)
  elseif redis.call("ZADD", KEYS.timetable, "CH", s.next, name) == 1 and announce then
    wake.publish(wake.SCHEDULE, s.next)
  end
end

-- Tells whether the record is still the one from which a client worked out its next time.
function recurring.isAsSeen(s, seen)
  return struct.pack(">c12dd", s.generation, s.revision, s.next) == seen
end

function recurring.unfinishedId(name, s)
  return "~~" .. name .. "~" .. s.generation .. string.format("-%.0f", s.unfinished)
end

function recurring.isBusy(name, s)
  return s.unfinished > 0 and #occurrence.unfinishedTasks(recurring.unfinishedId(name, s)) > 0
end

function recurring.create(name, s, instant)
  s.created = s.created + 1
  s.unfinished = s.created
  occurrence.create(recurring.unfinishedId(name, s), instant, redis.call("HGET", KEYS.templates, name))
end

function recurring.skip(s, count)
  s.skipped = s.skipped + count
  partition.count("skipped", count)
end

function recurring.dropQueued(s)
  recurring.skip(s, #s.queued / 8)
  s.queued = ""
end

-- Starts a fixed delay. If a triggered run ends before the schedule's start, the start stays its next time.
function recurring.rearm(s)
  local time = math.max(s.next, call.now + s.delay)
  s.next = (s.ends == recurring.NONE or time <= s.ends) and time or recurring.NONE
end

-- Call after any task has ended. If it was an occurrence, its schedule notes the outcome and goes on. The generation
-- in its id tells whether the schedule was removed and made anew meanwhile.
function recurring.ended(id, verdict)
  local name, generation, number = string.match(id, "^~~(.*)~(%x+)%-(%d+)$")
  local s = name and recurring.load(name)
  if not s or s.generation ~= generation then
    return
  end
  s.lastOutcome, s.lastEnded = string.byte(verdict), call.now
  if s.unfinished == tonumber(number) then
    s.unfinished = 0
    if s.queued ~= "" then
      recurring.create(name, s, (struct.unpack(">d", s.queued)))
      s.queued = string.sub(s.queued, 9)
    elseif s.delay > 0 then
      recurring.rearm(s)
    end
  end
  recurring.save(name, s, true)
end

return recurring
