-- Phase: applies what the worker reports of its runs. A report from anyone but the task's owner changes nothing.
-- A report is the verdict that the worker asks for, its claim id, a delay and a message. In place of a message, a
-- completion has its follow-ups.
local partition = require("common.partition")

-- How the state of a running task begins if it has no flag and has lost no worker. Its claim id follows.
local PLAIN_RUN = "\1\0\2\0"
local TILDE, LAST_RECENT_TURN = string.byte("~"), "99"

return function(turn)
  local arguments, first = ARGV, turn.firstReport
  local count = (#arguments - first + 1) / 2
  if count == 0 then
    return
  end
  local ids = require("common.list")(count)
  for i = 1, count do
    ids[i] = arguments[first + 2 * i - 2]
  end
  local records = redis.call("HMGET", KEYS.states, unpack(ids))

  -- Most runs complete, have no error, steps or successor stored, and belong to no schedule. The others are special.
  local special, sub, byte, lastReport, plainStart = {}, string.sub, string.byte, nil, nil
  for i = 1, count do
    local id, record, report = ids[i], records[i], arguments[first + 2 * i - 1]
    if report ~= lastReport then
      lastReport = report
      plainStart = sub(report, 1, 1) == VERDICT.COMPLETED and PLAIN_RUN .. sub(report, 2, 9)
    end
    if not record or sub(record, 1, 12) ~= plainStart or byte(id) == TILDE and string.find(id, "^.*~%x+%-%d+$") then
      special[i] = true
    end
  end
  local gone, completed = ids, count
  turn.verdicts = string.rep(VERDICT.COMPLETED, count)
  if next(special) then
    gone, turn.verdicts, completed = require("turn.settleEach")(turn, ids, records, special)
  end

  if #gone > 0 then
    require("tasks.exit").allCompleted(gone)
    if partition.keepCompleted > 0 then
      require("turn.keep")(ids, records, special)
    end
  end
  turn.meta.completed = turn.meta.completed + completed
  for _, settled in ipairs(plugins("settled")) do
    settled(turn, ids)
  end
  if turn.recentRuns ~= "" then
    redis.call("LPUSH", KEYS.history, struct.pack(">BHc0", 1, count, turn.verdicts) .. turn.recentRuns)
    redis.call("LTRIM", KEYS.history, "0", LAST_RECENT_TURN)
  end
end
