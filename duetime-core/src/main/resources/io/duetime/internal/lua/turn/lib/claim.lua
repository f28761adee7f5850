-- Phase: leases to the worker the tasks that run next. Those that have expired or are unreadable go to the dead.
local call = require("common.call")

local BODY_MIN_BYTES, BODY_EXPIRES, MANY = 12, 1, 4
-- A dummy member for `addLeases`. It is not UTF-8, so no task has it as its id.
local NO_ID = "\255................................................................"

local function withinByteBudget(ids)
  local left = call.bytes
  for i, id in ipairs(ids) do
    if left <= 0 then
      return { unpack(ids, 1, i - 1) }
    end
    left = left - redis.call("HSTRLEN", KEYS.bodies, id)
  end
  return ids
end

-- Redis keeps a small sorted set as a list, which it scans for every member added or removed. Adding a member of over
-- 64 bytes turns the set into a skip list until it is empty, which makes a busy turn a quarter cheaper.
local function addLeases(entries)
  if #entries < 2 * MANY then
    return redis.call("ZADD", KEYS.leases, unpack(entries))
  end
  redis.call("ZADD", KEYS.leases, "0", NO_ID, unpack(entries))
  redis.call("ZREM", KEYS.leases, NO_ID)
end

-- Leases the picked tasks in order. Returns how many it has dealt with, those of them that must be rejected, and the
-- suspects that must wait: a suspect may be what kills its workers, so an instance runs only one at a time.
local function lease(turn, ids, times)
  local state = require("tasks.state")
  local bodies = redis.call("HMGET", KEYS.bodies, unpack(ids))
  local records = redis.call("HMGET", KEYS.states, unpack(ids))
  local list, now, claimId, leaseEnd = require("common.list"), call.now, turn.claimId, turn.leaseEnd
  local claimed, states, leases, reply = list(#ids), list(2 * #ids), list(2 * #ids), list(2 + 4 * #ids)
  reply[1], reply[2], turn.reply, turn.claimed = "", turn.reply[2], reply, claimed
  local rejected, suspects, taken, n, at, lateness = {}, {}, 0, 0, 2, 0
  local owner, pack, byte = turn.owner, struct.pack, string.byte
  -- The states of tasks at their first run differ only in their times and tokens.
  local head, tail = pack(">BBBBc8I4", 1, 0, state.RUNNING, 0, claimId, 0), pack(">Hc0", #owner, owner)
  -- Starting from the time keeps tokens growing even if Redis has lost the last one.
  local token = math.max(tonumber(turn.meta.token) or 0, now - 1)

  local lastText, lastTime
  for i = 1, #ids do
    if times[i] ~= lastText then
      -- Tasks that were scheduled together share their time, which is slow to parse.
      lastText, lastTime = times[i], tonumber(times[i])
    end
    local id, body, record, ready = ids[i], bodies[i] or "", records[i], lastTime
    local task = record and state.decode(record)
    local isSuspect = task and state.has(task, state.SUSPECT)
    if n > 0 and call.bytes <= 0 then
      break
    end
    taken = i
    local version, flags = byte(body, 1, 2)
    local expires = flags and flags % 2 == BODY_EXPIRES
    if version ~= 1 or #body < BODY_MIN_BYTES + (expires and 8 or 0) then
      rejected[#rejected + 1] = { id, record, ready, "payload" }
    elseif record and not task then
      rejected[#rejected + 1] = { id, record, ready, "state" }
    elseif expires and struct.unpack(">d", body, 11) < now and not (task and state.has(task, state.NO_EXPIRY)) then
      rejected[#rejected + 1] = { id, record, ready }
    elseif isSuspect and not turn.takesSuspect then
      suspects[#suspects + 1] = id
    else
      if isSuspect then
        turn.takesSuspect, ready = false, math.min(ready, task.ready)
      end
      n, token, lateness = n + 1, token + 1, lateness + now - ready
      local steps = ""
      if task then
        task.status, task.claim, task.owner = state.RUNNING, claimId, owner
        task.ready, task.started, task.token = ready, now, token
        record, steps = state.encode(task), state.has(task, state.STEPS) and redis.call("HGET", KEYS.steps, id) or ""
        call.bytes = call.bytes - #steps
      else
        record = pack(">c0ddddc0", head, ready, ready, now, token, tail)
      end
      claimed[n] = id
      states[2 * n - 1], states[2 * n] = id, record
      leases[2 * n - 1], leases[2 * n] = leaseEnd, id
      reply[at + 1], reply[at + 2], reply[at + 3], reply[at + 4] = id, record, body, steps
      at = at + 4
    end
  end

  turn.meta.token = token
  if n > 0 then
    redis.call("HSET", KEYS.states, unpack(states))
    addLeases(leases)
    turn.meta.started, turn.meta.lateness = turn.meta.started + n, turn.meta.lateness + lateness
  end
  return taken, rejected, suspects
end

return function(turn)
  if turn.slots <= 0 then
    return
  end
  local order = plugin("tasks.order")
  local ids, times = order.pick(turn.slots)
  for _, picked in ipairs(plugins("picked")) do
    ids = picked(turn, ids)
  end
  if #ids > 0 and call.bytes > 0 then
    local taken, rejected, suspects = lease(turn, turn.meta.large and withinByteBudget(ids) or ids, times)
    order.take(ids, taken, turn.claimed)
    for _, rejection in ipairs(rejected) do
      require("turn.reject")(unpack(rejection, 1, 4))
    end
    for _, id in ipairs(suspects) do
      require("turn.putOff")(id)
    end
  end
end
