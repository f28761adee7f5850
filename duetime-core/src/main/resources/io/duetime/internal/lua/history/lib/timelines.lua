-- Stores the timelines of a partition, and counts the memory that they take.
--
-- `timelineAges` lists ids in the order in which their history is to go. An id enters it when its timeline begins and
-- whenever its task ends, and prune.lua skips the entries that a later one has outdated. A sorted set would need no
-- such entries, but takes several times the memory per id, and more time.
local call = require("common.call")
local settings = require("history.settings")
local timeline = require("history.timeline")

-- About what Redis needs beside the strings themselves.
local TIMELINE_OVERHEAD, ENTRY_OVERHEAD, GROUP_INDEX_OVERHEAD = 72, 2, 112
-- A timeline up to this size holds only a task's scheduling, so one more event needs no tidying.
local FRESH_BYTES = 22
local TILDE = string.byte("~")

local timelines = {
  bytes = settings.bytes,
  -- In `timelineAges`, this byte and a time stand before the ids that entered at that time. No id begins with it.
  TIME_MARK = 255, ENTRY_OVERHEAD = ENTRY_OVERHEAD,
}

-- Returns the member of `timelineGroups` by which a grouped task is found without its group, or nil.
local function groupEntryOf(id)
  local group, name = string.match(id, "^~~(.*)~\31([^~]*)$")
  return group and name .. "~" .. group
end

local function indexGroups(ids)
  local entries = {}
  for _, id in ipairs(ids) do
    local entry = groupEntryOf(id)
    if entry then
      entries[#entries + 1] = "0"
      entries[#entries + 1] = entry
      timelines.bytes = timelines.bytes + #entry + GROUP_INDEX_OVERHEAD
    end
  end
  if #entries > 0 then
    redis.call("ZADD", KEYS.timelineGroups, unpack(entries))
  end
end

function timelines.timeMark(time)
  return struct.pack(">Bd", timelines.TIME_MARK, time)
end

-- Puts ids at the end of `timelineAges`.
function timelines.enqueue(ids)
  if #ids > 0 then
    local mark = timelines.timeMark(call.now)
    local bytes = #mark + ENTRY_OVERHEAD * (#ids + 1)
    for i = 1, #ids do
      bytes = bytes + #ids[i]
    end
    redis.call("RPUSH", KEYS.timelineAges, mark, unpack(ids))
    timelines.bytes = timelines.bytes + bytes
  end
end

-- Appends `added[i]` to the timeline of `ids[i]`, for up to 1,000 different ids. `ends[i]` says if it has an ending.
function timelines.append(ids, added, ends)
  local before = redis.call("HMGET", KEYS.timelines, unpack(ids))
  local fields, queued, grouped, n, growth = {}, {}, {}, 0, 0
  for i = 1, #ids do
    local id, old, events = ids[i], before[i], added[i]
    if old then
      events, growth = old .. events, growth - #old
    else
      growth = growth + #id + TIMELINE_OVERHEAD
      grouped[#grouped + 1] = string.byte(id) == TILDE and id or nil
    end
    if old and #old > FRESH_BYTES or #events > settings.maxEvents * timeline.HEAD_BYTES then
      events = timeline.tidy(events, settings.endedBy, settings.maxEvents)
    end
    if ends[i] or not old then
      n = n + 1
      queued[n] = id
    end
    fields[2 * i - 1], fields[2 * i], growth = id, events, growth + #events
  end
  redis.call("HSET", KEYS.timelines, unpack(fields))
  timelines.bytes = timelines.bytes + growth
  timelines.enqueue(queued)
  if #grouped > 0 then
    indexGroups(grouped)
  end
end

-- Returns the memory that removing this timeline frees.
function timelines.sizeOf(id, events)
  local entry = string.byte(id) == TILDE and groupEntryOf(id)
  return #id + #events + TIMELINE_OVERHEAD + (entry and #entry + GROUP_INDEX_OVERHEAD or 0)
end

-- Removes timelines. The caller takes their sizes off `bytes`.
function timelines.remove(ids)
  local entries = {}
  for _, id in ipairs(ids) do
    entries[#entries + 1] = string.byte(id) == TILDE and groupEntryOf(id) or nil
  end
  if #ids > 0 then
    redis.call("HDEL", KEYS.timelines, unpack(ids))
  end
  if #entries > 0 then
    redis.call("ZREM", KEYS.timelineGroups, unpack(entries))
  end
end

function timelines.saveSize()
  if timelines.bytes ~= settings.bytes then
    redis.call("HSET", KEYS.meta, "historyBytes", string.format("%d", timelines.bytes))
  end
end

return timelines
