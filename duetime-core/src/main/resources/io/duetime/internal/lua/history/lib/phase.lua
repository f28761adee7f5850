-- Phase: enforces the caps on history. If one turn is not enough, it asks for another.
local recorder = require("history.recorder")

return function(turn)
  recorder.flush()
  recorder.hasPruned = true
  if require("history.prune")() then
    turn.comeBack(turn.UPKEEP, require("common.call").now)
  end
end
