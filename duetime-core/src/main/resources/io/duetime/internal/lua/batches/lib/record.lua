-- A batch's record, which lies under `+batches`. Saving one also files it in the agenda and the list of the unfinished.
local call = require("common.call")

local SHORTEST_CHECK, LONGEST_CHECK, NONE = 5e6, 600e6, -1

local record = {
  OPEN = "OPEN", RUNNING = "RUNNING", CANCELLING = "CANCELLING",
  COMPLETED = "COMPLETED", FAILED = "FAILED", CANCELLED = "CANCELLED",
  -- What the record knows of a final step. When its task has ended or found its id taken, it has the share's letter.
  PENDING = "-", DUE = "d",
}

-- A first write that a full Redis accepts, after which it accepts all others.
function record.proceedIfFull()
  redis.call("HDEL", KEYS.batches, "")
end

function record.hasEnded(batch)
  return batch.state == record.COMPLETED or batch.state == record.FAILED or batch.state == record.CANCELLED
end

-- A sealed batch that has failed stays open to replays. Any other that has ended can no longer change.
function record.isClosed(batch)
  return record.hasEnded(batch) and not (batch.state == record.FAILED and batch.sealedAt) or batch.isExpired
end

function record.awaitsReplays(batch)
  return batch.state == record.FAILED and batch.thenAfterReplays and not record.isClosed(batch)
    and call.now < batch.endedAt + batch.keepFor
end

-- Returns what the batch needs of its shares. See visit-share.lua.
function record.needOf(batch)
  return batch.isExpired and "purge" or batch.state == record.CANCELLING and "cancel"
    or record.isClosed(batch) and batch.needMet ~= "trim" and "trim" or "look"
end

local function isUnfinished(batch)
  for _, step in pairs(batch.steps) do
    if step.state == record.DUE then
      return true
    end
  end
  return not record.hasEnded(batch)
end

local function nextReviewAt(batch)
  local need = record.needOf(batch)
  if need ~= "look" and need ~= batch.needMet then
    return call.now
  elseif batch.state == record.OPEN then
    return batch.deadline
  elseif isUnfinished(batch) then
    -- In case a signal was lost or has no worker. The older the batch, the rarer the check.
    return call.now + math.floor(math.max(SHORTEST_CHECK, math.min((call.now - batch.createdAt) / 10, LONGEST_CHECK)))
  end
  return batch.endedAt + batch.keepFor
end

-- Its member in the two lists, where the latest batch sorts first.
function record.listEntry(batch)
  return struct.pack(">d", 2 ^ 53 - batch.number) .. batch.key
end

function record.save(batch)
  redis.call("HSET", KEYS.batches, batch.key, cmsgpack.pack(batch))
  redis.call("ZADD", KEYS.agenda, nextReviewAt(batch), batch.key)
  if isUnfinished(batch) then
    redis.call("ZADD", KEYS.unfinished, "0", record.listEntry(batch))
  else
    redis.call("ZREM", KEYS.unfinished, record.listEntry(batch))
  end
end

-- Gives out a ticket, without which no share takes members. A review that began before it can no longer end the batch.
-- Starting from the time keeps tickets growing even if Redis has lost the last one.
function record.newTicket(batch)
  batch.ticket = math.max(batch.ticket + 1, call.now)
  return batch.ticket
end

function record.beginCancel(batch)
  batch.state = record.CANCELLING
  record.newTicket(batch)
  redis.call("HDEL", KEYS.fingerprints, batch.key)
end

function record.read(key)
  local stored = key and redis.call("HGET", KEYS.batches, key)
  call.bytes = call.bytes - #(stored or "")
  return stored and cmsgpack.unpack(stored)
end

-- Applies the deadline or the end of the retention, if that has come.
function record.followTime(batch)
  if batch.state == record.OPEN and call.now >= batch.deadline then
    record.proceedIfFull()
    record.beginCancel(batch)
    record.save(batch)
  elseif not batch.isExpired and not isUnfinished(batch) and call.now >= batch.endedAt + batch.keepFor then
    batch.isExpired = true
    redis.call("HDEL", KEYS.ids, batch.id)
    redis.call("ZREM", KEYS.list, record.listEntry(batch))
    record.save(batch)
  end
end

function record.load(key)
  local batch = record.read(key)
  if batch then
    record.followTime(batch)
  end
  return batch
end

function record.loadById(id)
  local batch = record.load(redis.call("HGET", KEYS.ids, id))
  return batch and not batch.isExpired and batch
end

-- Returns the last known counts of a share: total, completed, dead and cancelled. Notes a share that is new.
function record.shareOf(batch, address)
  batch.shares[address] = batch.shares[address] or { 0, 0, 0, 0 }
  return batch.shares[address]
end

-- Returns the batch as StoredBatch.java reads it, or an empty list for none.
function record.describe(batch)
  if not batch then
    return {}
  end
  local shares, steps = {}, {}
  for address, counts in pairs(batch.shares) do
    shares[#shares + 1] = { address, unpack(counts) }
  end
  for letter, step in pairs(batch.steps) do
    steps[#steps + 1] = { letter, step.address, step.id, step.marks, step.state }
  end
  return {
    batch.key, batch.id, batch.state, record.needOf(batch), batch.ticket, batch.createdAt, batch.deadline,
    batch.sealedAt or NONE, batch.endedAt or NONE, batch.keepFor, record.awaitsReplays(batch) and 1 or 0, shares, steps,
  }
end

return record
