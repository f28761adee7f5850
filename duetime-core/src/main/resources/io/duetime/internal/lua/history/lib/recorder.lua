-- Collects the events of one call, and stores them at its end with a few commands for all.
local call = require("common.call")
local fields = require("common.fields")
local settings = require("history.settings")
local timeline = require("history.timeline")
local timelines = require("history.timelines")

local MAX_IDS, ACTOR_TAG = 1000, 5

-- The envelope ends with the name of whoever the caller acts for, if it has one.
local actor = string.sub(ARGV[1], select(6, struct.unpack(">ddBc0Bc0Bc0", ARGV[1])), -1)
local actorField = actor == "" and "" or fields.encode(ACTOR_TAG, actor)

local recorder = {
  -- While a turn applies its reports, settled.lua records their endings, together with the runs.
  isSettling = false,
  -- A turn prunes in a phase of its own.
  hasPruned = false,
}
local ids, added, ends, positions = {}, {}, {}, {}
local lastKind, lastContent, lastEvent

function recorder.flush()
  if #ids > 0 then
    timelines.append(ids, added, ends)
    ids, added, ends, positions = {}, {}, {}, {}
  end
end

-- `content` is the event's tagged fields.
function recorder.add(id, kind, content)
  if not settings.isOn then
    return
  elseif kind ~= lastKind or content ~= lastContent then
    lastKind, lastContent = kind, content
    lastEvent = struct.pack(timeline.EVENT, kind, call.now, #content + #actorField, content .. actorField)
  end
  local at = positions[id]
  if at then
    added[at], ends[at] = added[at] .. lastEvent, ends[at] or timeline.ENDINGS[kind] or false
    return
  elseif #ids == MAX_IDS then
    recorder.flush()
  end
  at = #ids + 1
  ids[at], added[at], ends[at], positions[id] = id, lastEvent, timeline.ENDINGS[kind] or false, at
end

atEnd(function()
  recorder.flush()
  if timelines.bytes > settings.maxBytes and timelines.bytes > settings.bytes and not recorder.hasPruned then
    require("history.prune")()
  end
  timelines.saveSize()
end)

return recorder
