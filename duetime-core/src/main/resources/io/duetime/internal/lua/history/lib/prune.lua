-- Removes the history that is too old, and the oldest while there is too much. Returns whether more is left to remove.
local settings = require("history.settings")
local timeline = require("history.timeline")
local timelines = require("history.timelines")

-- A call looks at more entries than any call adds, so pruning keeps up.
local PAGE, MAX_PAGES, MAX_READ_BYTES, MAX_RENEWED = 128, 12, 4194304, 500
local KEEP, RENEW, DROP = 1, 2, 3

-- Going a little below the cap spares the next few calls this work.
local lowWater = settings.maxBytes - math.min(settings.maxBytes / 16, 32768)
local isOver, bytesRead, renewedCount, evicted, droppedUntil = false, 0, 0, 0, -1

local function timeOf(entry)
  return #entry == 9 and string.byte(entry) == timelines.TIME_MARK and struct.unpack(">d", entry, 2) or nil
end

local function isDue(queuedAt)
  isOver = isOver and timelines.bytes > lowWater
  return isOver or queuedAt <= settings.endedBy or not settings.isOn
end

-- An occurrence with shards is no task itself, and has a record in `shards` until its last one ends.
local function isUnfinished(id)
  return redis.call("HEXISTS", KEYS.bodies, id) == 1 or redis.call("HEXISTS", KEYS.shards, id) == 1
end

-- Decides on a timeline whose entry is due. Also returns the time of its last event.
local function judge(id, events, queuedAt)
  local last, lastEnding, hasEnded = timeline.times(events)
  if not settings.isOn then
    return DROP, last
  elseif lastEnding > queuedAt then
    -- That ending has made a later entry.
    return KEEP
  elseif last <= settings.endedBy then
    -- Age counts from a task's end, so an unfinished task keeps its history.
    return not hasEnded and isUnfinished(id) and RENEW or DROP, last
  end
  return last > queuedAt and RENEW or DROP, last
end

-- Returns the first entries that are due, their timelines, and the entry after them.
local function readPage()
  local entries = redis.call("LRANGE", KEYS.timelineAges, 0, PAGE)
  local count = math.min(#entries, PAGE)
  for i = 2, count do
    local time = timeOf(entries[i])
    if time and not isDue(time) then
      count = i - 1
      break
    end
  end
  return entries, redis.call("HMGET", KEYS.timelines, unpack(entries, 1, count))
end

local function prunePage()
  local entries, found = readPage()
  local gone, renewed, seen, queuedAt, taken = {}, {}, {}, 0, 0
  for i, events in ipairs(found) do
    local id = entries[i]
    local time = timeOf(id)
    if not isDue(time or queuedAt) then
      break
    end
    queuedAt, taken = time or queuedAt, i
    timelines.bytes = timelines.bytes - #id - timelines.ENTRY_OVERHEAD
    bytesRead = bytesRead + (events and #events or 0)
    if events and not seen[id] then
      local verdict, last = judge(id, events, queuedAt)
      seen[id] = verdict ~= KEEP
      if verdict == RENEW then
        renewed[#renewed + 1] = id
      elseif verdict == DROP then
        gone[#gone + 1] = id
        timelines.bytes = timelines.bytes - timelines.sizeOf(id, events)
        evicted, droppedUntil = last > settings.endedBy and evicted + 1 or evicted, math.max(droppedUntil, last)
      end
    end
  end
  redis.call("LTRIM", KEYS.timelineAges, taken, -1)
  if entries[taken + 1] and not timeOf(entries[taken + 1]) then
    -- The ids that are now first have lost the mark that stood before them.
    local mark = timelines.timeMark(queuedAt)
    redis.call("LPUSH", KEYS.timelineAges, mark)
    timelines.bytes = timelines.bytes + #mark + timelines.ENTRY_OVERHEAD
  end
  timelines.remove(gone)
  timelines.enqueue(renewed)
  renewedCount = renewedCount + #renewed
end

local function hasWork()
  local first = redis.call("LINDEX", KEYS.timelineAges, "0")
  if not first then
    -- No history is left. This also mends the count after someone has deleted the keys by hand.
    timelines.bytes = 0
  end
  return first and isDue(timeOf(first) or 0)
end

return function()
  isOver = timelines.bytes > settings.maxBytes
  local pages, isMoreLeft = 0, hasWork()
  while isMoreLeft and pages < MAX_PAGES and bytesRead < MAX_READ_BYTES and (isOver or renewedCount < MAX_RENEWED) do
    prunePage()
    pages, isMoreLeft = pages + 1, hasWork()
  end
  if droppedUntil > 0 and droppedUntil > (tonumber(redis.call("HGET", KEYS.meta, "historyDroppedUntil")) or 0) then
    redis.call("HSET", KEYS.meta, "historyDroppedUntil", string.format("%d", droppedUntil))
  end
  require("common.partition").count("historyEvicted", evicted)
  -- Renewing frees nothing, so it is no reason to hurry.
  return isMoreLeft and (isOver or renewedCount < MAX_RENEWED)
end
