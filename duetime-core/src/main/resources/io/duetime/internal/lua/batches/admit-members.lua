-- Notes the shares to which members are about to be added, and gives a ticket for that. Safe to run twice.
-- In:  key; "submit" or "member"; the most shares allowed; for a submit's members without ids, the number of their
--      chunk and its 8-byte fingerprint (or else two empty texts); then the shares' addresses.
-- Out: DONE and the ticket; EXISTS (another submit has sealed it), CANCELLED (it takes no members), OTHER_VERSION (the
--      fingerprint differs from an earlier submit's) or POSTPONED (too many shares).
local record = require("batches.record")

local isSubmit, maxShares, chunk, fingerprint = ARGV[3] == "submit", tonumber(ARGV[4]), tonumber(ARGV[5]), ARGV[6]
local batch = record.load(ARGV[2])
if batch and isSubmit and batch.sealedAt then
  return { VERDICT.EXISTS }
elseif not batch or batch.state == record.CANCELLING or record.isClosed(batch) then
  return { VERDICT.CANCELLED }
end

for at = 7, #ARGV do
  record.shareOf(batch, ARGV[at])
end
local count = 0
for _ in pairs(batch.shares) do
  count = count + 1
end
if count > maxShares then
  return { VERDICT.POSTPONED }
end

if chunk then
  local earlier = redis.call("HGET", KEYS.fingerprints, batch.key) or ""
  if #earlier == 8 * chunk then
    redis.call("HSET", KEYS.fingerprints, batch.key, earlier .. fingerprint)
  elseif string.sub(earlier, 8 * chunk + 1, 8 * chunk + 8) ~= fingerprint then
    return { VERDICT.OTHER_VERSION }
  end
end
local ticket = record.newTicket(batch)
record.save(batch)
return { VERDICT.DONE, ticket }
