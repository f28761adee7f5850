-- Does a part of what a batch needs of this partition, and reads its counts. Safe to run twice.
-- In:  the batch's key, its latest ticket, and its need: "look", "cancel", "trim" (drop the ledger) or "purge".
-- Out: 1 if more is left to do, and the share.
local partition = require("common.partition")
local shares = require("batches.shares")

local key, ticket, need = ARGV[2], tonumber(ARGV[3]), ARGV[4]
local share = shares.load(key) or shares.fresh()
if shares.unfinished(share) == 0 then
  -- The batch may end on this answer, so members that come late with one of its tickets must be refused.
  share.fence = math.max(share.fence, ticket)
end
if need ~= "look" then
  share.closed = true
end
partition.proceedIfFull()
-- We write even if nothing changed, so that a WAIT after this call covers the counts that it returns.
shares.save(key, share)

local hasMore = false
if need == "cancel" then
  hasMore = require("batches.cancelMembers")(key, share)
  share = shares.load(key)
elseif need == "trim" then
  hasMore = require("batches.forget").ledger(key)
elseif need == "purge" then
  hasMore = require("batches.forget").all(key)
end
return { hasMore and 1 or 0, shares.describe(share) }
