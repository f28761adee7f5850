-- Stores tasks that follow other tasks. Nobody waits for the verdicts, so an id in use is counted and announced.
local partition = require("common.partition")

-- `arguments` has id, options and body of one task or more.
return function(arguments)
  local verdicts, stored = require("tasks.store")(arguments, 1)
  partition.count("scheduled", stored)
  partition.count("clashes", #verdicts - stored)
  for i, verdict in ipairs(verdicts) do
    if verdict == VERDICT.EXISTS then
      require("tasks.events")(arguments[3 * i - 2], verdict, "A follow-up with this id was dropped")
    end
  end
end
