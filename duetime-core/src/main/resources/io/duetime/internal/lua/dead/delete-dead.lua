-- Deletes dead tasks.
-- In:  per task: dead key.
-- Out: per task: DONE or NOT_FOUND.
local dead = require("dead.dead")
local partition = require("common.partition")
local receipt = require("common.receipt")

return receipt.forEachItem(1, partition.proceedIfFull, function(key)
  if dead.remove({ key }) == 0 then
    return VERDICT.NOT_FOUND
  end
  require("tasks.events")(dead.idOf(key), VERDICT.DELETED)
  return VERDICT.DONE
end)
