-- What an occurrence consists of: here, one task with the occurrence's id. Shards have their own lib/occurrence.lua.
local state = require("tasks.state")

local occurrence = {}

-- `template` is the schedule's stored body, or false if that is missing.
function occurrence.create(id, instant, template)
  require("tasks.waiting").add(id, state.fresh(instant), template)
  require("tasks.events")(id, VERDICT.CREATED, instant)
  require("common.partition").count("scheduled", 1)
end

-- Returns the ids of its unfinished tasks.
function occurrence.unfinishedTasks(id)
  return redis.call("HEXISTS", KEYS.states, id) == 1 and { id } or {}
end

-- Cancels it, unless it has started. For a schedule that is being removed.
function occurrence.cancelIfUnstarted(id)
  local task = state.load(id)
  if task and task.started == 0 then
    require("tasks.exit").one(id, VERDICT.CANCELLED)
    require("common.partition").count("cancelled", 1)
  end
end

-- Returns what one occurrence of this schedule takes from a call's byte budget.
function occurrence.cost(name)
  return redis.call("HSTRLEN", KEYS.templates, name)
end

return occurrence
