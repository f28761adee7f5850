-- Decides which waiting task runs next: here, the one whose time came first. Only this module changes `due`.
-- A feature that orders tasks otherwise has its own lib/order.lua with the same functions, which call these.
local call = require("common.call")

local order = {}

-- A task begins to wait, or waits for another time. Its body and its state are stored already.
function order.add(id, ready)
  redis.call("ZADD", KEYS.due, ready, id)
  require("common.wake").forTask(ready)
end

-- Like `add`, for many new tasks. `entries` has each one's time and id, and `bodies` its id and body.
function order.addAll(entries, _, earliest)
  redis.call("ZADD", KEYS.due, unpack(entries))
  if earliest < require("common.partition").wakeAt then
    require("common.wake").forTask(earliest)
  end
end

-- Returns each id's time in `due`, or false.
function order.timesOf(ids)
  local times = redis.pcall("ZMSCORE", KEYS.due, unpack(ids))
  if times.err then
    -- Redis 6.0 lacks that command.
    times = {}
    for i, id in ipairs(ids) do
      times[i] = redis.call("ZSCORE", KEYS.due, id)
    end
  end
  return times
end

-- A task has ended, whether it was waiting or not.
function order.remove(id)
  redis.call("ZREM", KEYS.due, id)
end

-- Returns the ids of up to `count` tasks that may start now, the next one first, and their times in `due`.
function order.pick(count)
  local found = redis.call("ZRANGEBYSCORE", KEYS.due, "-inf", string.format("%d", call.now),
    "WITHSCORES", "LIMIT", "0", string.format("%d", count))
  local ids = require("common.list")(#found / 2)
  for i = 1, #found / 2 do
    -- The times move to the front of `found`, which saves building a second list.
    ids[i], found[i] = found[2 * i - 1], found[2 * i]
  end
  return ids, found
end

-- The first `count` of the picked tasks stop waiting. The others stay where they are.
-- The claim also passes the ids of those that really start, which only the groups' `take` needs.
function order.take(_, count)
  redis.call("ZREMRANGEBYRANK", KEYS.due, "0", string.format("%d", count - 1))
end

-- Returns when the next task may start, or nil if none is waiting.
function order.nextAt()
  return tonumber(redis.call("ZRANGE", KEYS.due, "0", "0", "WITHSCORES")[2])
end

-- The runs of these tasks are over, whether the tasks have ended or are about to wait again.
function order.runsEnded(_)
end

-- A worker hands back a task whose handler never began. Gets its id and the time of its claim.
function order.neverBegan(_, _)
end

-- A task is about to die. Returns the state to keep of it.
function order.dying(_, record)
  return record
end

-- Returns why a task that is due may not start, or "".
function order.block(_)
  return ""
end

return order
