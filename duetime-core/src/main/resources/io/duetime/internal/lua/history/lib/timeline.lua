-- One id's timeline: its events, oldest first, in one string. An event is a verdict, a time and tagged fields.
-- Timeline.java reads it, and EventFields.java names the tags.
local HEAD, HEAD_BYTES = ">c1dH", 11

-- Stands where events were removed, and has their number in place of a time.
local CUT = "."
-- What a run has logged so far. The run's next note replaces it, and so does its worker's report.
local NOTE = VERDICT.RUNNING

local timeline = {
  EVENT = ">c1dHc0", HEAD_BYTES = HEAD_BYTES, MAX_BYTES = 32768,
  ENDINGS = { [VERDICT.COMPLETED] = true, [VERDICT.CANCELLED] = true, [VERDICT.DEAD] = true, [VERDICT.DELETED] = true },
  RUN_OUTCOMES = {
    [VERDICT.COMPLETED] = true, [VERDICT.CANCELLED] = true, [VERDICT.DEAD] = true,
    [VERDICT.RETRIED] = true, [VERDICT.SNOOZED] = true, [VERDICT.RELEASED] = true,
  },
}

local ENDINGS, RUN_OUTCOMES, read, sub = timeline.ENDINGS, timeline.RUN_OUTCOMES, struct.unpack, string.sub

-- Returns the time of the last event, that of the last ending or -1, and whether the last event is an ending.
function timeline.times(events)
  local at, last, lastEnding, hasEnded = 1, -1, -1, false
  while at + HEAD_BYTES - 1 <= #events do
    local kind, time, length = read(HEAD, events, at)
    at, last, hasEnded = at + HEAD_BYTES + length, time, ENDINGS[kind]
    lastEnding = hasEnded and time or lastEnding
  end
  return last, lastEnding, hasEnded
end

-- Returns how many events an entry stands for.
local function weightOf(kind, time)
  return kind == CUT and time or kind == NOTE and 0 or 1
end

local function cutOf(count)
  return struct.pack(HEAD, CUT, count, 0)
end

-- Removes events from the second on, until at most `count - surplus` are left and they fit. The last one stays.
local function cutMiddle(events, surplus)
  local from = sub(events, 1, 1) == CUT and HEAD_BYTES + 1 or 1
  from = from + HEAD_BYTES + select(3, read(HEAD, events, from))
  local at, dropped = from, 0
  while at + HEAD_BYTES - 1 <= #events do
    local kind, time, length = read(HEAD, events, at)
    local after = at + HEAD_BYTES + length
    if after > #events or kind ~= CUT and surplus <= 0 and #events - (at - from) <= timeline.MAX_BYTES then
      break
    end
    at, dropped, surplus = after, dropped + weightOf(kind, time), kind == CUT and surplus or surplus - 1
  end
  return sub(events, 1, from - 1) .. (dropped > 0 and cutOf(dropped) or "") .. sub(events, at)
end

-- Returns the timeline without outdated notes, without earlier tasks that ended by `endedBy`, and within its caps.
function timeline.tidy(events, endedBy, maxEvents)
  local at, count, passed = 1, 0, 0
  local noteAt, afterNote, afterOld, oldCount
  while at + HEAD_BYTES - 1 <= #events do
    local kind, time, length = read(HEAD, events, at)
    local after = at + HEAD_BYTES + length
    if noteAt and (kind == NOTE or RUN_OUTCOMES[kind]) then
      return timeline.tidy(sub(events, 1, noteAt - 1) .. sub(events, afterNote), endedBy, maxEvents)
    elseif kind == NOTE then
      noteAt, afterNote = at, after
    elseif kind == VERDICT.LOST then
      -- No report will come, so the note is all that is left of that run's log.
      noteAt = nil
    end
    at, count, passed = after, kind == CUT and count or count + 1, passed + weightOf(kind, time)
    if time <= endedBy and ENDINGS[kind] and after <= #events then
      afterOld, oldCount = after, passed
    end
  end
  if afterOld then
    return timeline.tidy(cutOf(oldCount) .. sub(events, afterOld), endedBy, maxEvents)
  end
  return count > 2 and (count > maxEvents or #events > timeline.MAX_BYTES) and cutMiddle(events, count - maxEvents)
    or events
end

return timeline
