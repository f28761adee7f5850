-- The dead tasks. Each lies under a key made of its incarnation and id, so its id is free for a new task at once.
local call = require("common.call")
local partition = require("common.partition")
local dead = {
  -- version, reason, state, error, steps
  FORMAT = ">Bc1I4c0I4c0I4c0",
}

-- A feature that must know before a dead task comes or goes has a lib/deadWatcher.lua.
local function tellWatchers(change, ...)
  for _, watcher in ipairs(plugins("deadWatcher")) do
    watcher[change](...)
  end
end

function dead.idOf(key)
  return string.sub(key, 18)
end

-- Copies a live task to the dead. `record` is its state, which may be unreadable.
function dead.add(id, record, reason, message)
  local body = redis.call("HGET", KEYS.bodies, id) or ""
  local steps = redis.call("HGET", KEYS.steps, id) or ""
  local incarnation = reason == VERDICT.UNREADABLE and struct.pack(">d", call.now) or string.sub(body, 3, 10)
  local key = string.sub(redis.sha1hex(incarnation), 1, 16) .. ":" .. id
  call.bytes = call.bytes - #body - #steps
  tellWatchers("adding", key, reason, message)
  redis.call("HSET", KEYS.deadStates, key,
    struct.pack(dead.FORMAT, 1, reason, #record, record, #message, message, #steps, steps))
  redis.call("HSET", KEYS.deadBodies, key, body)
  redis.call("HSET", KEYS.lastDead, id, key)
  redis.call("ZADD", KEYS.dead, call.now, key)
  partition.count("died", 1)
end

function dead.remove(keys)
  tellWatchers("removing", keys)
  local ids, stale = {}, {}
  for i, key in ipairs(keys) do
    ids[i] = dead.idOf(key)
  end
  for i, latest in ipairs(redis.call("HMGET", KEYS.lastDead, unpack(ids))) do
    if latest == keys[i] then
      stale[#stale + 1] = ids[i]
    end
  end
  if #stale > 0 then
    redis.call("HDEL", KEYS.lastDead, unpack(stale))
  end
  redis.call("HDEL", KEYS.deadStates, unpack(keys))
  redis.call("HDEL", KEYS.deadBodies, unpack(keys))
  return redis.call("ZREM", KEYS.dead, unpack(keys))
end

return dead
