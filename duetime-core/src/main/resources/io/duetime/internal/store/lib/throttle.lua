-- This partition's share of the type's limits. The rate is a log of claims, so no window ever exceeds it.
local call = require("call")
local throttle = {}

local permits, period, concurrency, used = 0, 0, 0, 0

local function forgetOldClaims()
  local entries, old = redis.call("LRANGE", KEYS.permits, 0, 199), 0
  for _, entry in ipairs(entries) do
    local time, count = struct.unpack(">dI4", entry)
    if time + period > call.now then
      break
    end
    old, used = old + 1, used - count
  end
  if old > 0 then
    redis.call("LTRIM", KEYS.permits, old, -1)
    redis.call("HSET", KEYS.meta, "permitsUsed", used)
  end
end

local function vacancies()
  return concurrency > 0 and concurrency - redis.call("ZCARD", KEYS.leases) or math.huge
end

-- Returns how many of the wanted tasks may start.
function throttle.allow(wanted, limits, permitsUsed)
  permits, period, concurrency = struct.unpack(">I4dI4", limits)
  used = permitsUsed
  if permits > 0 then
    if used + wanted > permits then
      forgetOldClaims()
    end
    wanted = math.min(wanted, permits - used)
  end
  return math.min(wanted, vacancies())
end

function throttle.spend(count)
  if permits > 0 and count > 0 then
    used = used + count
    redis.call("RPUSH", KEYS.permits, struct.pack(">dI4", call.now, count))
    redis.call("HSET", KEYS.meta, "permitsUsed", used)
  end
end

-- Returns when the next task may start. Under the concurrency limit that is unknown, and a hint will tell.
function throttle.opensAt()
  if vacancies() <= 0 then
    return math.huge
  end
  local oldest = permits > 0 and used >= permits and redis.call("LINDEX", KEYS.permits, 0)
  return oldest and struct.unpack(">d", oldest) + period or 0
end

function throttle.limitsConcurrency()
  return concurrency > 0
end

return throttle
