-- Ends a submit. From now on the batch ends when its members have. Safe to run twice.
-- In:  key, the number of chunks with a fingerprint; then per share: address, how many members this submit added.
-- Out: DONE, CANCELLED (it was cancelled or passed its deadline) or OTHER_VERSION (an earlier submit had more chunks).
local call = require("common.call")
local record = require("batches.record")

local batch = record.load(ARGV[2])
if not batch or not batch.sealedAt and batch.state ~= record.OPEN then
  return VERDICT.CANCELLED
elseif not batch.sealedAt then
  if redis.call("HSTRLEN", KEYS.fingerprints, batch.key) > 8 * tonumber(ARGV[3]) then
    return VERDICT.OTHER_VERSION
  end
  for at = 4, #ARGV, 2 do
    local counts = record.shareOf(batch, ARGV[at])
    counts[1] = math.max(counts[1], tonumber(ARGV[at + 1]))
  end
  batch.state, batch.sealedAt = record.RUNNING, call.now
  record.newTicket(batch)
end
redis.call("HDEL", KEYS.fingerprints, batch.key)
record.save(batch)
return VERDICT.DONE
