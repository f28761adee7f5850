-- A relayer reports on its last delivery, and leases routes that are due. Safe to run twice.
-- In:  settings (claim id, how many routes it wants); if it reports, the route and the report (claim id and token
--      of its lease, the outcome, how many messages it had, the lowest token that the target accepts).
-- Out: per route: its name, its token, its tries, the number of its first message, its messages.
local call = require("common.call")
local partition = require("common.partition")
local route = require("relay.route")

local FAILED, DELIVERED_AND_MARKED = 0, 2
local FIRST_LEASE, FIRST_BACK_OFF, LONGEST_BACK_OFF = 5e6, 0.25e6, 30e6
-- A target remembers only a route's last delivery. So a repeated one must hold no fewer messages than the first did,
-- and these two must never be lowered.
local MAX_MESSAGES, MAX_BYTES = 250, 262144

local claim, wanted = struct.unpack(">c8B", ARGV[2])
partition.proceedIfFull()
local token, lastTaken = unpack(redis.call("HMGET", KEYS.meta, "relayToken", "relayTaken"))
token = tonumber(token) or 0

local function doubled(first, tries, most)
  return math.min(first * 2 ^ (tries - 1), most)
end

local function dropMessages(r, count)
  local fields = {}
  for i = 1, count do
    fields[i] = route.field(r, r.head + i - 1)
  end
  redis.call("HDEL", KEYS.messages, unpack(fields))
  redis.call("HINCRBY", KEYS.meta, "messages", -count)
  r.head = r.head + count
  if r.head == r.tail then
    redis.call("ZREM", KEYS.routeAges, r.name)
  else
    local first = redis.call("HGET", KEYS.messages, route.field(r, r.head)) or ""
    redis.call("ZADD", KEYS.routeAges, #first >= 8 and struct.unpack(">d", first) or call.now, r.name)
  end
end

local function settle(r, leasedBy, leaseToken, outcome, count, lowestToken)
  if r.claim ~= leasedBy or r.token ~= leaseToken then
    return
  end
  r.claim, token = route.NO_CLAIM, math.max(token, lowestToken)
  if outcome == FAILED then
    route.plan(r, doubled(FIRST_BACK_OFF, r.tries, LONGEST_BACK_OFF))
    return route.save(r)
  end
  r.tries = 0
  if count > 0 then
    dropMessages(r, count)
  end
  if r.head < r.tail then
    route.plan(r, 0)
  elseif outcome == DELIVERED_AND_MARKED then
    -- If no message comes meanwhile, an empty delivery then tells the target to drop its marks.
    route.plan(r, route.LONGEST_WAIT)
  else
    return route.remove(r)
  end
  route.save(r)
end

local function deliveryOf(r)
  local messages, bytes = {}, 0
  while r.head + #messages < r.tail and #messages < MAX_MESSAGES and bytes < MAX_BYTES do
    local message = redis.call("HGET", KEYS.messages, route.field(r, r.head + #messages)) or ""
    messages[#messages + 1], bytes = message, bytes + #message
  end
  call.bytes = call.bytes - bytes
  return { r.name, r.token, r.tries, r.head, messages }
end

local function dueRoutes()
  local due = redis.call("ZRANGEBYSCORE", KEYS.routes, "-inf", call.now, "LIMIT", 0, wanted)
  return #due > 0 and due
    or redis.call("ZRANGEBYSCORE", KEYS.routes, call.now + route.LONGEST_WAIT + 1, "+inf", "LIMIT", 0, wanted)
end

if ARGV[3] then
  settle(route.load(ARGV[3]), struct.unpack(">c8dBHd", ARGV[4]))
end

-- If this call has run before, it gets the same routes. If another relayer came between, their leases must run out.
local isRepeat = lastTaken and string.sub(lastTaken, 1, 8) == claim
local names = isRepeat and cmsgpack.unpack(string.sub(lastTaken, 9)) or wanted > 0 and dueRoutes() or {}
-- Starting from the time keeps tokens growing even if Redis has lost the last one.
token = math.max(token + 1, call.now)
local reply, taken = {}, {}
for _, name in ipairs(names) do
  local r = route.load(name)
  if not isRepeat and call.bytes > 0 then
    r.claim, r.token, r.tries = claim, token, r.tries + 1
    -- The lease grows with each try, so that a delivery which is merely slow gets through in the end.
    route.plan(r, doubled(FIRST_LEASE, r.tries, route.LONGEST_WAIT))
    route.save(r)
  end
  if r.claim == claim then
    taken[#taken + 1], reply[#reply + 1] = name, deliveryOf(r)
  end
end
redis.call("HSET", KEYS.meta, "relayToken", string.format("%d", token),
  "relayTaken", #taken > 0 and claim .. cmsgpack.pack(taken) or lastTaken or "")
return reply
