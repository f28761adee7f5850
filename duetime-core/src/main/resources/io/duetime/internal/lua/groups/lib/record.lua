-- A group's record in `groups`, and the table that scripts work with.
local call = require("common.call")
local line = require("groups.line")

local NEVER = math.huge
-- running, waiting, turnAt, rateAt, turnNumber, headAt, freedAt, sequence, latest, classes, started; then the rules
local FORMAT, RULES = ">I4I4dddddddBc0Bc0", ">dBc0"
local ALL_CLASSES = "\0\1\2\3\4\5\6\7\8\9"
local pack, read = struct.pack, struct.unpack

local record = {
  FORMAT = FORMAT,
  -- The scores of `groupNames`, so that the groups that need attention come first.
  PAUSED_BY_DEATH = "0", PAUSED = "1", OVERRIDDEN = "2", USUAL = "3",
}

function record.standingOf(group)
  return group.pausedBy and record.PAUSED_BY_DEATH or group.pausedUntil and record.PAUSED
    or group.override and record.OVERRIDDEN or record.USUAL
end

local function decodeRules(group, rules)
  local ok, pausedUntil, override, causeAt = pcall(read, RULES, rules)
  if ok then
    group.pausedUntil, group.override = pausedUntil > 0 and pausedUntil or nil, override ~= "" and override or nil
    group.pausedBy = causeAt <= #rules and string.sub(rules, causeAt) or nil
    group.listedAs = record.standingOf(group)
    if group.pausedUntil and group.pausedUntil <= call.now then
      group.freedAt, group.pausedUntil = math.max(group.freedAt, group.pausedUntil), nil
    end
  end
end

-- `stored` is false for a group that is not in use. `headAt` is false while the time of its next task is not known.
function record.decode(name, stored, kind, limits)
  local prefix = line.prefixOf(name)
  local ok, running, waiting, turnAt, rateAt, turnNumber, headAt, freedAt, sequence, latest, classes, started, rulesAt
  if stored then
    ok, running, waiting, turnAt, rateAt, turnNumber, headAt, freedAt, sequence, latest, classes, started, rulesAt =
      pcall(read, FORMAT, stored)
  end
  if not ok then
    running, waiting, turnAt, rateAt, turnNumber, headAt, freedAt, sequence, latest, classes, started =
      0, 0, NEVER, 0, 0, NEVER, 0, 0, 0, "", ""
    if stored then
      -- The record is damaged. The line still has the tasks.
      waiting = redis.call("ZLEXCOUNT", KEYS.lines, "[" .. prefix, "(" .. prefix .. "\255")
      headAt, classes = false, ALL_CLASSES
    end
  end
  local group = {
    name = name, prefix = prefix, kind = kind, limits = limits, listedAs = ok and record.USUAL, offered = 0,
    running = running, waiting = waiting, turnAt = turnAt, rateAt = rateAt, turnNumber = turnNumber, headAt = headAt,
    freedAt = freedAt, sequence = sequence, latest = latest, classes = classes, started = started,
    isChanged = false, hadTurn = false, following = false, turn = false,
  }
  if ok and rulesAt <= #stored then
    decodeRules(group, string.sub(stored, rulesAt))
  end
  return group
end

function record.encode(group, standing)
  local stored = pack(FORMAT, group.running, group.waiting, group.turnAt, group.rateAt, group.turnNumber, group.headAt,
    group.freedAt, group.sequence, group.latest, #group.classes, group.classes, #group.started, group.started)
  if standing == record.USUAL then
    return stored
  end
  local override = group.override or ""
  return stored .. pack(RULES, group.pausedUntil or 0, #override, override) .. (group.pausedBy or "")
end

-- Most runs end in a group that waits for its turn already, or that they leave empty. Neither needs the table, which is
-- costly to build. Returns the new record, "" if the group is gone, or nil in any other case.
function record.afterRun(stored)
  local ok, running, waiting, turnAt = pcall(read, ">I4I4d", stored)
  if not ok or running == 0 then
    return nil
  elseif waiting > 0 then
    return turnAt <= call.now and pack(">I4c0", running - 1, string.sub(stored, 5)) or nil
  end
  local isWhole, _, _, _, rateAt, _, _, _, _, _, _, _, rulesAt = pcall(read, FORMAT, stored)
  return isWhole and running == 1 and turnAt == NEVER and rateAt <= call.now and rulesAt > #stored and "" or nil
end

return record
