-- Picks for a busy partition, where at least as many groups are in turn as slots are free. Each group then gets one
-- task and goes to the back. The result is that of order.lua, but this module works on the stored records: building a
-- table for each group would make the turn about 50% slower.
local groups = require("groups.groups")
local line = require("groups.line")
local list = require("common.list")
local queue = require("groups.queue")
local record = require("groups.record")

local NEVER, now = math.huge, require("common.call").now

local busy = {}

-- What `take` writes: the groups' names and new records, and their new times and members for `groupTurns`.
local records, turns

-- Picks the next task of each group in turn, and stops at the first group that has rules, a rate, several priorities
-- or anything else unusual. Fills in the ids, their times and their members of `lines`, and returns how many.
function busy.pick(count, ids, times, picked)
  local kind, limits = groups.usual()
  if limits.interval > 0 then
    return 0
  end
  local nowText = string.format("%d", now)
  local names, inTurn = queue.read(nowText, 0, count)
  if #names < count then
    return 0
  end
  records, turns = list(2 * count), list(2 * count)
  local stored, queued = redis.call("HMGET", KEYS.groups, unpack(names)), 0
  local read, pack, sub, format, timeOf = struct.unpack, struct.pack, string.sub, record.FORMAT, kind.timeOf
  local concurrency, isOrdered, loaded = limits.concurrency, groups.isOrdered, groups.loaded
  for i = 1, count do
    local name = names[i]
    local ok, running, waiting, _, rateAt, turnNumber, _, freedAt, sequence, latest, classes, started, rulesAt =
      pcall(read, format, stored[i])
    if not ok or rulesAt <= #stored[i] or rateAt > now or #classes > 1 or running >= concurrency or name == ""
      or loaded[name] or turnNumber ~= queue.numberOf(inTurn[i]) then
      return i - 1
    end
    local placeAt = #name + 2
    local first, second = line.firstTwo(name)
    local time = first and timeOf(first, placeAt)
    if not first or time > now or (second ~= nil) ~= (waiting > 1) then
      return i - 1
    end

    local headAt = second and timeOf(second, placeAt) or NEVER
    -- A group that this task brings to its limit stays in the queue if it has more: its run is likely to end first.
    local turnAt = headAt <= now and now or running + 1 < concurrency and headAt or NEVER
    if turnAt < NEVER then
      turnNumber, queued = queue.nextNumber(), queued + 2
      turns[queued - 1] = turnAt == now and nowText or string.format("%d", turnAt)
      turns[queued] = queue.member(turnNumber, name)
    end
    started = isOrdered and sub(first, placeAt + 1, placeAt + line.PLACE_BYTES - 1) or started
    records[2 * i - 1], records[2 * i] = name, pack(format, running + 1, waiting - 1, turnAt, rateAt, turnNumber,
      headAt, freedAt, sequence, latest, #classes, classes, #started, started)
    ids[i], times[i], picked[i] = sub(first, placeAt + line.PLACE_BYTES), time, first
  end
  return count
end

-- Call if all the picked tasks have started. Otherwise nothing has changed, and the caller counts them one by one.
function busy.take(count)
  redis.call("HSET", KEYS.groups, unpack(records))
  queue.removeFirst(count)
  queue.add(turns)
end

return busy
