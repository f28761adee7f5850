-- A share is one partition's part of a batch: its members' counts, and the state of the final steps that lie here.
-- The script that adds or ends a member also counts it, so the counts are exact. A batch is known by an 8-byte key.
local shares = {
  KEY_BYTES = 8,
  -- What a share knows of a final step. One that was never started has no entry.
  UNFINISHED = "u", ENDED = "e", ID_TAKEN = "t",
}

function shares.load(key)
  local stored = redis.call("HGET", KEYS.batchShares, key)
  return stored and cmsgpack.unpack(stored)
end

function shares.fresh()
  return { total = 0, completed = 0, dead = 0, cancelled = 0, fence = 0, steps = {} }
end

function shares.save(key, share)
  redis.call("HSET", KEYS.batchShares, key, cmsgpack.pack(share))
end

function shares.unfinished(share)
  return share.total - share.completed - share.dead - share.cancelled
end

function shares.describe(share)
  return { share.total, share.completed, share.dead, share.cancelled, share.steps.T or "", share.steps.E or "" }
end

return shares
