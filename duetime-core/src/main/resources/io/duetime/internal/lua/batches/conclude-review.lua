-- Takes what a review found in all of a batch's shares, and ends the batch if they are done. Safe to run twice.
-- In:  key; the ticket and the need with which the review began; "1" if that need is met; then per share: address,
--      counts (total, completed, dead, cancelled), and what it knows of `then` and of `orElse`.
-- Out: the batch; then per final step that is due and was not started: letter, options and body.
local call = require("common.call")
local record = require("batches.record")

local UNFINISHED = "u"

local ticket, need, isNeedMet = tonumber(ARGV[3]), ARGV[4], ARGV[5] == "1"
local batch = record.load(ARGV[2])
if not batch then
  return { {} }
end
record.proceedIfFull()
if need == "purge" and isNeedMet then
  redis.call("HDEL", KEYS.batches, batch.key)
  redis.call("HDEL", KEYS.finalSteps, batch.key .. "T", batch.key .. "E")
  redis.call("ZREM", KEYS.agenda, batch.key)
  return { {} }
elseif need ~= "look" and isNeedMet and need == record.needOf(batch) then
  batch.needMet = need
end

-- With a later ticket, members may have been added to a share after the review visited it.
local isCurrent = ticket == batch.ticket and batch.state ~= record.OPEN and not record.isClosed(batch)
local unfinished, failed, stepsFound = 0, 0, {}
for at = 6, #ARGV, 4 do
  local total, completed, dead, cancelled = struct.unpack(">dddd", ARGV[at + 1])
  unfinished, failed = unfinished + total - completed - dead - cancelled, failed + dead + cancelled
  stepsFound.T = ARGV[at + 2] ~= "" and ARGV[at + 2] or stepsFound.T
  stepsFound.E = ARGV[at + 3] ~= "" and ARGV[at + 3] or stepsFound.E
  if isCurrent then
    batch.shares[ARGV[at]] = { math.max(total, record.shareOf(batch, ARGV[at])[1]), completed, dead, cancelled }
  end
end

local function endAs(state, letter)
  batch.state, batch.endedAt = state, batch.endedAt or call.now
  local step = batch.steps[letter]
  if step and step.state == record.PENDING then
    step.state = record.DUE
  end
end

if isCurrent and unfinished == 0 then
  if batch.state == record.CANCELLING then
    endAs(batch.cancelledBy and record.CANCELLED or record.FAILED, "E")
  elseif failed > 0 then
    endAs(record.FAILED, "E")
  elseif batch.state == record.RUNNING or record.awaitsReplays(batch) then
    endAs(record.COMPLETED, "T")
  end
end

local reply = { false }
for letter, step in pairs(batch.steps) do
  if step.state == record.DUE and not stepsFound[letter] then
    local stored = redis.call("HGET", KEYS.finalSteps, batch.key .. letter)
    local options, bodyAt = struct.unpack(">Bc0", stored)
    reply[#reply + 1] = { letter, options, string.sub(stored, bodyAt) }
  elseif step.state == record.DUE and stepsFound[letter] ~= UNFINISHED then
    step.state = stepsFound[letter]
  end
end
record.save(batch)
reply[1] = record.describe(batch)
return reply
