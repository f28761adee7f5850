-- Records a task's end. A replacement is recorded with the task that replaces, and a death by deadWatcher.lua.
local recorder = require("history.recorder")

return function(id, verdict)
  if not recorder.isSettling and verdict ~= VERDICT.REPLACED and verdict ~= VERDICT.DEAD then
    recorder.add(id, verdict, "")
  end
end
