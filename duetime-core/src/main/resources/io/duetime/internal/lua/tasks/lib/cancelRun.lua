-- Cancels a running task that is not cancelled yet, and leaves its successor alone.
local call = require("common.call")
local partition = require("common.partition")
local state = require("tasks.state")
local wake = require("common.wake")

return function(id, task)
  state.set(task, state.CANCELLED, true)
  state.save(id, task)
  wake.publish(wake.CANCEL, call.now)
  partition.count("cancelled", 1)
  require("tasks.events")(id, VERDICT.RUN_CANCELLED)
  return VERDICT.RUN_CANCELLED
end
