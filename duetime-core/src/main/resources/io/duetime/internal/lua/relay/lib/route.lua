-- A route: the queue of this partition's messages for one target. Its name is the kind's letter and the target.
local call = require("common.call")

local route = { NO_CLAIM = "\0\0\0\0\0\0\0\0" }

-- No route is ever put off for longer. A later time in `routes` means that Redis's clock has gone back.
route.LONGEST_WAIT = 60e6

-- The numbers of its first message and of the next one to be posted, its tries since the last success, and the
-- claim id and token of its lease.
local FORMAT = ">ddI4c8d"

-- A route that does not exist is an empty one.
function route.load(name)
  local record = redis.call("HGET", KEYS.routeStates, name) or ""
  local ok, head, tail, tries, claim, token = pcall(struct.unpack, FORMAT, record)
  return ok and { name = name, head = head, tail = tail, tries = tries, claim = claim, token = token }
    or { name = name, head = 0, tail = 0, tries = 0, claim = route.NO_CLAIM, token = 0 }
end

function route.save(r)
  redis.call("HSET", KEYS.routeStates, r.name, struct.pack(FORMAT, r.head, r.tail, r.tries, r.claim, r.token))
end

-- Says when a worker should next take it.
function route.plan(r, wait)
  redis.call("ZADD", KEYS.routes, call.now + wait, r.name)
end

function route.remove(r)
  redis.call("HDEL", KEYS.routeStates, r.name)
  redis.call("ZREM", KEYS.routes, r.name)
end

-- Returns the field of `messages` that holds this message: the time of its post, and its content.
function route.field(r, number)
  return r.name .. struct.pack(">d", number)
end

return route
