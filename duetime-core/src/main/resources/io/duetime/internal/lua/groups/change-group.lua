-- Pauses or resumes groups, or sets or clears their own limits.
-- In:  per change: group; "pause", "extend" (a pause that shortens none), "resume" or "limits"; for a pause whether
--      its end is a delay and that end (or infinity), for limits those (empty for the type's).
-- Out: per change: DONE.
local call = require("common.call")
local groups = require("groups.groups")
local partition = require("common.partition")
local receipt = require("common.receipt")

return receipt.forEachItem(3, partition.proceedIfFull, function(name, change, value)
  local group = groups.change({ name })[1]
  if change == "pause" or change == "extend" then
    local isDelay, time = struct.unpack(">Bd", value)
    time = isDelay == 1 and call.now + time or time
    time = change == "extend" and math.max(time, group.pausedUntil or 0) or time
    group.pausedUntil = time > call.now and time or nil
  elseif change == "resume" then
    group.freedAt = group.pausedUntil and call.now or group.freedAt
    group.pausedUntil, group.pausedBy = nil, nil
  else
    group.override = value ~= "" and value or nil
    groups.applyLimits(group)
  end
  return VERDICT.DONE
end)
