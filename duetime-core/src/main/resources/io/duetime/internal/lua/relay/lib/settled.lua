-- Schedules the follow-ups of the runs whose completion has counted. A completion's report ends with them, each as its
-- target and the content of a task's message. One for this very partition has no target, and is stored here and now,
-- so that a task which follows itself is never absent.
local FOLLOW_UPS_AT, TASK_MESSAGE, MAX_STORED = 18, "t", 250

return function(turn, ids)
  local own = {}
  for i, id in ipairs(ids) do
    local report, at = ARGV[turn.firstReport + 2 * i - 1], FOLLOW_UPS_AT
    while at <= #report and string.sub(turn.verdicts, i, i) == VERDICT.COMPLETED do
      local target, content
      target, content, at = struct.unpack(">Hc0I4c0", report, at)
      if target ~= "" then
        require("relay.relay").post(TASK_MESSAGE, target, content)
      else
        local _, newId, options, bodyAt = struct.unpack(">Hc0Hc0Hc0", content)
        if newId == id and redis.call("ZSCORE", KEYS.kept, id) then
          -- `keepCompleted` blocks a completed id against others, and not against its own follow-up.
          require("tasks.exit").erase(id)
        end
        own[#own + 1], own[#own + 2], own[#own + 3] = newId, options, string.sub(content, bodyAt)
      end
      if #own == 3 * MAX_STORED then
        require("relay.arrivals")(own)
        own = {}
      end
    end
  end
  if #own > 0 then
    require("relay.arrivals")(own)
  end
end
