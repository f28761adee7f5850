-- Creates a batch unless its id is in use. Safe to run twice.
-- In:  id, key, time until the deadline, retention, "1" for `then` after replays; then per final step: letter,
--      address, the marks that it needs, id, options and body.
-- Out: 1 if no worker seems to follow the agenda; the batch that has this id.
local call = require("common.call")
local record = require("batches.record")

local NEGLECTED_AFTER = 60e6

local id, key = ARGV[2], ARGV[3]
local isNeglected = redis.call("ZCOUNT", KEYS.agenda, "-inf", call.now - NEGLECTED_AFTER) > 0
local batch = record.loadById(id)
if not batch then
  batch = {
    key = key, id = id, state = record.OPEN, ticket = 0, shares = {}, steps = {},
    number = math.max(call.now, (tonumber(redis.call("HGET", KEYS.meta, "number")) or 0) + 1),
    createdAt = call.now, deadline = call.now + tonumber(ARGV[4]), keepFor = tonumber(ARGV[5]),
    thenAfterReplays = ARGV[6] == "1",
  }
  redis.call("HSET", KEYS.meta, "number", batch.number)
  for at = 7, #ARGV, 6 do
    local letter, address, marks, stepId, options, body = unpack(ARGV, at, at + 5)
    batch.steps[letter] = { address = address, marks = marks, id = stepId, state = record.PENDING }
    record.shareOf(batch, address)
    redis.call("HSET", KEYS.finalSteps, key .. letter, struct.pack(">Bc0", #options, options) .. body)
  end
  redis.call("HSET", KEYS.ids, id, key)
  redis.call("ZADD", KEYS.list, "0", record.listEntry(batch))
  record.save(batch)
end
return { isNeglected and 1 or 0, record.describe(batch) }
