-- Deletes dead tasks.
-- In:  per task: dead key.
-- Out: per task: Y deleted, N not found.
local dead = require("dead")
local each = require("each")
local partition = require("partition")

return each(1, partition.proceedIfFull, function(key)
  return dead.remove({ key }) == 1 and "Y" or "N"
end)
