-- Schedules a final step, unless its share says that this was done. Works on a full Redis, so that batches still end.
-- In:  the batch's key, the step's letter; id, options and body as for schedule.lua.
-- Out: the verdict of schedule.lua, or UNCHANGED.
local partition = require("common.partition")
local shares = require("batches.shares")

local key, letter, id = ARGV[2], ARGV[3], ARGV[4]
local share = shares.load(key)
if not share then
  -- The review has just visited the share, so it was purged since, or lost. In that case the next review makes it anew.
  return VERDICT.UNCHANGED
end
partition.proceedIfFull()
local verdict = VERDICT.UNCHANGED
if not share.steps[letter] then
  local verdicts, stored = require("tasks.store")({ id, ARGV[5], ARGV[6] }, 1)
  verdict, share.steps[letter] = verdicts[1], stored == 1 and shares.UNFINISHED or shares.ID_TAKEN
  partition.count("scheduled", stored)
  if stored == 1 then
    redis.call("HSET", KEYS.batchLinks, id, key .. letter)
  else
    require("batches.signal")(key)
  end
end
shares.save(key, share)
return verdict
