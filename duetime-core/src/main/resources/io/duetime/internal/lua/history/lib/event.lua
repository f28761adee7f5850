-- Records what tasks/lib/events.lua announces.
local fields = require("common.fields")
local recorder = require("history.recorder")

local RUN_TAG, DUE_TAG, ERROR_TAG, MAX_TEXT_BYTES, NO_RUN_TIME = 1, 2, 8, 1024, -1

-- Tasks that are scheduled together often share their time.
local lastDue, dueField

return function(id, verdict, detail)
  local content, kind = "", type(detail)
  if kind == "number" then
    if detail ~= lastDue then
      lastDue, dueField = detail, struct.pack(">BHd", DUE_TAG, 8, detail)
    end
    content = dueField
  elseif kind == "string" then
    content = fields.encode(ERROR_TAG, string.sub(detail, 1, MAX_TEXT_BYTES))
  elseif kind == "table" then
    content = fields.encode(RUN_TAG,
      struct.pack(">I4ddc0", detail.failures + 1, detail.started, NO_RUN_TIME, detail.owner))
  end
  recorder.add(id, verdict, content)
end
