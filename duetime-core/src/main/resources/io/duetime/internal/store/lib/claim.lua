-- Leases due tasks to the caller. Each claim adds id, state, body and steps to the reply.
local call = require("call")
local partition = require("partition")
local state = require("state")
local claim = {}

local BODY_MIN_BYTES, BODY_EXPIRES, MANY = 12, 1, 4
-- Over 64 bytes, and not UTF-8.
local NO_ID = "\255................................................................"

local function withinBudget(ids)
  local left = call.bytes
  for i, id in ipairs(ids) do
    if left <= 0 then
      return { unpack(ids, 1, i - 1) }
    end
    left = left - redis.call("HSTRLEN", KEYS.bodies, id)
  end
  return ids
end

local function stepsOf(id, task)
  local steps = state.has(task, state.STEPS) and redis.call("HGET", KEYS.steps, id) or ""
  call.bytes = call.bytes - #steps
  return steps
end

local function reject(id, record, ready, what)
  local ending = require("ending")
  if what then
    return ending.quarantine(id, record, what)
  end
  local lastError = redis.call("HGET", KEYS.errors, id)
  ending.bury(id, record or state.encode(state.fresh(ready)), require("dead").EXPIRED,
    "Expired before it could start" .. (lastError and " again, after: " .. lastError or ""))
end

-- Redis keeps a small sorted set as a list, which it scans for every member added or removed. One long member turns it
-- into a skip list until it is empty, which makes a busy turn a quarter cheaper.
local function lease(entries)
  if #entries < 2 * MANY then
    return redis.call("ZADD", KEYS.leases, unpack(entries))
  end
  redis.call("ZADD", KEYS.leases, "0", NO_ID, unpack(entries))
  redis.call("ZREM", KEYS.leases, NO_ID)
end

-- Returns the claimed ids and the last fencing token given out.
function claim.due(reply, count, claimId, leaseEnd, token, hasLarge)
  local now, format = call.now, string.format
  local found =
    redis.call("ZRANGEBYSCORE", KEYS.due, "-inf", format("%d", now), "WITHSCORES", "LIMIT", "0", format("%d", count))
  local ids, claimed = {}, {}
  if #found == 0 or call.bytes <= 0 then
    return claimed, token
  end
  for i = 1, #found / 2 do
    ids[i] = found[2 * i - 1]
  end
  if hasLarge then
    ids = withinBudget(ids)
  end
  local bodies = redis.call("HMGET", KEYS.bodies, unpack(ids))
  local records = redis.call("HMGET", KEYS.states, unpack(ids))
  local states, leases, rejected, taken, n, at, lateness = {}, {}, {}, 0, 0, #reply, 0
  local owner, pack, byte = string.sub(call.caller, 2), struct.pack, string.byte
  -- Fresh tasks differ only in their times and tokens.
  local head, tail = pack(">BBBBc8I4", 1, 0, state.RUNNING, 0, claimId, 0), pack(">Hc0", #owner, owner)
  token = math.max(token, now - 1)

  for i = 1, #ids do
    local id, body, record, ready = ids[i], bodies[i] or "", records[i], tonumber(found[2 * i])
    local task = record and state.decode(record)
    local alone = task and state.has(task, state.SUSPECT)
    if n > 0 and (alone or call.bytes <= 0) then
      break
    end
    taken = i
    local version, flags = byte(body, 1, 2)
    local expires = flags and flags % 2 == BODY_EXPIRES
    if version ~= 1 or #body < BODY_MIN_BYTES + (expires and 8 or 0) then
      rejected[#rejected + 1] = { id, record or state.encode(state.fresh(ready)), ready, "payload" }
    elseif record and not task then
      rejected[#rejected + 1] = { id, record, ready, "state" }
    elseif expires and struct.unpack(">d", body, 11) < now and not (task and state.has(task, state.NO_EXPIRY)) then
      rejected[#rejected + 1] = { id, record, ready }
    else
      n, token, lateness = n + 1, token + 1, lateness + now - ready
      local steps = ""
      if task then
        task.status, task.claim, task.owner = state.RUNNING, claimId, owner
        task.ready, task.started, task.token = ready, now, token
        record, steps = state.encode(task), stepsOf(id, task)
      else
        record = head .. pack(">dddd", ready, ready, now, token) .. tail
      end
      claimed[n] = id
      states[2 * n - 1], states[2 * n] = id, record
      leases[2 * n - 1], leases[2 * n] = leaseEnd, id
      reply[at + 1], reply[at + 2], reply[at + 3], reply[at + 4] = id, record, body, steps
      at = at + 4
      if alone then
        break
      end
    end
  end

  redis.call("ZREMRANGEBYRANK", KEYS.due, "0", format("%d", taken - 1))
  if n > 0 then
    redis.call("HSET", KEYS.states, unpack(states))
    lease(leases)
    partition.count("started", n)
    -- As a float, which cannot overflow and fail the script halfway.
    redis.call("HINCRBYFLOAT", KEYS.meta, "lateness", format("%d", lateness))
  end
  for _, rejection in ipairs(rejected) do
    reject(unpack(rejection))
  end
  return claimed, token
end

-- For a resent turn: those of its claims that still hold.
function claim.again(reply, ids, claimId, leaseEnd)
  for _, id in ipairs(ids) do
    local record = redis.call("HGET", KEYS.states, id)
    local task = state.decode(record)
    if state.isOwned(task, claimId) then
      redis.call("ZADD", KEYS.leases, leaseEnd, id)
      for _, part in ipairs({ id, record, redis.call("HGET", KEYS.bodies, id) or "", stepsOf(id, task) }) do
        reply[#reply + 1] = part
      end
    end
  end
end

return claim
