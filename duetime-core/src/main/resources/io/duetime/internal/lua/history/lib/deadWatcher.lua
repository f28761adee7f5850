-- Records the deaths that no worker reports: by expiry, lost workers or an unreadable record. See dead.lua.
local fields = require("common.fields")
local recorder = require("history.recorder")

local REASON_TAG, ERROR_TAG = 4, 8

local watcher = {}

function watcher.adding(key, reason, message)
  if not recorder.isSettling then
    -- The first line says what happened. The rest repeats the error of an earlier run.
    local text = string.match(message, "^[^\n]*")
    recorder.add(require("dead.dead").idOf(key), VERDICT.DEAD,
      fields.encode(REASON_TAG, reason) .. fields.encode(ERROR_TAG, text))
  end
end

function watcher.removing(_)
end

return watcher
