-- The queue of groups, `groupTurns`. It has them by the time from which they may start a task, and one that has started
-- a task goes to the back. A group that is blocked until further notice is not in it, so it costs a worker nothing.
--
-- A member is a number and the group's name. The number orders the groups that got the same time, as all do while a
-- test's clock stands still.
local MEMBER, NAME_AT = ">dc0", 9

local queue = {}
local lastNumber

function queue.member(number, name)
  return struct.pack(MEMBER, number, name)
end

function queue.numberOf(member)
  return (struct.unpack(">d", member))
end

function queue.nextNumber()
  lastNumber = (lastNumber or tonumber(redis.call("HGET", KEYS.meta, "groupTurns")) or 0) + 1
  return lastNumber
end

-- `entries` has each group's time and member.
function queue.add(entries)
  if #entries > 0 then
    redis.call("ZADD", KEYS.groupTurns, unpack(entries))
    redis.call("HSET", KEYS.meta, "groupTurns", string.format("%d", lastNumber))
  end
end

function queue.remove(members)
  if #members > 0 then
    redis.call("ZREM", KEYS.groupTurns, unpack(members))
  end
end

function queue.removeFirst(count)
  redis.call("ZREMRANGEBYRANK", KEYS.groupTurns, "0", string.format("%d", count - 1))
end

-- Returns the names of the groups whose turn has come by this time, the next one first, and their members.
function queue.read(upTo, skip, count)
  local members = redis.call("ZRANGEBYSCORE", KEYS.groupTurns, "-inf", upTo, "LIMIT",
    string.format("%d", skip), string.format("%d", count))
  local names, sub = require("common.list")(#members), string.sub
  for i = 1, #members do
    names[i] = sub(members[i], NAME_AT)
  end
  return names, members
end

function queue.firstTime()
  return tonumber(redis.call("ZRANGE", KEYS.groupTurns, "0", "0", "WITHSCORES")[2])
end

return queue
