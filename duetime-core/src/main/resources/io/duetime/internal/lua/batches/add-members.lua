-- Stores members of one batch. `batchLedger` remembers each id that was added, so none is added twice.
-- In:  per member: id; options as for schedule.lua, followed by the batch's key and the caller's ticket; body.
-- Out: per member: CREATED, UNCHANGED (it is a member already), EXISTS (another task has its id, so it counts as
--      cancelled) or POSTPONED (a review has fenced off the ticket; nothing was stored).
local partition = require("common.partition")
local receipt = require("common.receipt")
local shares = require("batches.shares")

local KEY_AT = 11

if receipt.earlier then
  return receipt.earlier
end

local arguments, count = ARGV, (#ARGV - 1) / 3
local key, ticket = struct.unpack(">c8d", arguments[3], KEY_AT)
local share = shares.load(key) or shares.fresh()
partition.refuseIfFull()
if share.closed or ticket <= share.fence then
  return receipt.keep(string.rep(VERDICT.POSTPONED, count))
end

local entries = {}
for i = 1, count do
  entries[i] = key .. arguments[3 * i - 1]
end
local known = redis.pcall("ZMSCORE", KEYS.batchLedger, unpack(entries))
if known.err then
  -- Redis 6.0 lacks that command.
  known = {}
  for i = 1, count do
    known[i] = redis.call("ZSCORE", KEYS.batchLedger, entries[i])
  end
end

local verdicts, seen, tasks, ledger, positions, new = {}, {}, {}, {}, {}, 0
for i = 1, count do
  local id = arguments[3 * i - 1]
  verdicts[i] = VERDICT.UNCHANGED
  if not known[i] and not seen[id] then
    new, seen[id] = new + 1, true
    positions[new], ledger[2 * new - 1], ledger[2 * new] = i, "0", entries[i]
    tasks[3 * new - 2], tasks[3 * new - 1], tasks[3 * new] = id, arguments[3 * i], arguments[3 * i + 1]
  end
end
if new == 0 then
  return receipt.keep(table.concat(verdicts))
end

redis.call("ZADD", KEYS.batchLedger, unpack(ledger))
local outcomes, stored = require("tasks.store")(tasks, 1)
local links, at = {}, 0
for i = 1, new do
  verdicts[positions[i]] = outcomes[i]
  if outcomes[i] == VERDICT.CREATED then
    links[at + 1], links[at + 2], at = tasks[3 * i - 2], key, at + 2
  end
end
if stored > 0 then
  redis.call("HSET", KEYS.batchLinks, unpack(links))
end
share.total, share.cancelled = share.total + new, share.cancelled + new - stored
shares.save(key, share)
return receipt.keep(table.concat(verdicts), "scheduled", string.format("%d", partition.scheduled + stored))
