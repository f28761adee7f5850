-- Collects the tasks that end in this script, and counts the members among them with a few commands for all.
-- `batchLinks` has, per unfinished task of a batch, the batch's key, followed for a final step by its letter.
local shares = require("batches.shares")

local IDS_PER_COMMAND = 1000

local tally = {}
local ids, verdicts, count = {}, {}, 0

local function countOne(share, link, verdict)
  if #link > shares.KEY_BYTES then
    share.steps[string.sub(link, -1)] = shares.ENDED
  elseif verdict == VERDICT.COMPLETED then
    share.completed = share.completed + 1
  elseif verdict == VERDICT.DEAD then
    share.dead = share.dead + 1
  else
    share.cancelled = share.cancelled + 1
  end
end

-- Counts the tasks that have ended so far. A script that needs the counts calls this itself.
function tally.flush(isInTurn)
  if count == 0 then
    return
  end
  local links, linked = redis.call("HMGET", KEYS.batchLinks, unpack(ids, 1, count)), 0
  for i = 1, count do
    linked = linked + (links[i] and 1 or 0)
  end
  -- If fewer links go than were found, an id has ended twice: the member, and then a task that took over its id.
  local seen = linked > 0 and redis.call("HDEL", KEYS.batchLinks, unpack(ids, 1, count)) < linked and {}

  local changed, lastLink, share = {}, nil, nil
  for i = 1, linked > 0 and count or 0 do
    local link = links[i]
    if link and link ~= lastLink then
      local key = string.sub(link, 1, shares.KEY_BYTES)
      lastLink, share = link, changed[key] or shares.load(key)
      changed[key] = share or nil
    end
    if link and share and not (seen and seen[ids[i]]) then
      countOne(share, link, verdicts[i])
    end
    if seen then
      seen[ids[i]] = true
    end
  end
  count = 0
  for key, counted in pairs(changed) do
    shares.save(key, counted)
    if shares.unfinished(counted) == 0 then
      require("batches.signal")(key, isInTurn)
    end
  end
end

function tally.add(id, verdict)
  count = count + 1
  ids[count], verdicts[count] = id, verdict
  if count == 1 then
    atEnd(tally.flush)
  elseif count == IDS_PER_COMMAND then
    tally.flush()
  end
end

return tally
