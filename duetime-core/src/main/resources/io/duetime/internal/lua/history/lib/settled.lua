-- Records the runs whose reports a turn has applied. The worker has encoded their fields, so a run costs Redis little.
-- They are stored at once, and so come before what followed from them, such as a successor taking the id.
local call = require("common.call")
local partition = require("common.partition")
local recorder = require("history.recorder")
local settings = require("history.settings")
local timeline = require("history.timeline")

local MAX_BYTES_WHEN_FULL, FIRST_TEXT_TAG, CUT_TAG, REDIS_FULL = 256, 8, 7, "F"

-- The worker puts error, result and log last.
local function withoutTexts(content)
  local at = 1
  while at + 2 <= #content and string.byte(content, at) < FIRST_TEXT_TAG do
    at = at + 3 + struct.unpack(">H", content, at + 1)
  end
  return string.sub(content, 1, at - 1) .. require("common.fields").encode(CUT_TAG, REDIS_FULL)
end

return function(turn, reported)
  recorder.isSettling = false
  if not settings.isOn then
    return
  end
  local records, verdicts, now, at = turn.runRecords, turn.verdicts, call.now, 1
  local pack, read, sub, EVENT = struct.pack, struct.unpack, string.sub, timeline.EVENT
  local ids, added, ends, n = {}, {}, {}, 0
  for i = 1, #reported do
    -- A worker that has only just learned of the history has sent no records.
    local verdict, content = sub(verdicts, i, i), ""
    if at < #records then
      content, at = read(">Hc0", records, at)
    end
    -- A task that was handed back before its handler began has had no run.
    if timeline.RUN_OUTCOMES[verdict] and (content ~= "" or verdict ~= VERDICT.RELEASED) then
      if partition.isFull and #content > MAX_BYTES_WHEN_FULL then
        content = withoutTexts(content)
      end
      n = n + 1
      ids[n], added[n], ends[n] = reported[i], pack(EVENT, verdict, now, #content, content), timeline.ENDINGS[verdict]
    end
  end
  if n > 0 then
    require("history.timelines").append(ids, added, ends)
  end
end
