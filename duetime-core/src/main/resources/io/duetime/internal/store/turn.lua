-- A worker's turn: settles its runs, recovers expired leases, and claims due tasks.
-- In:  settings (slots, lease, most losses, claim id), the worker's limits, history, then id and report per run.
-- Out: a verdict per report; microseconds until a task may start, upkeep is needed and a schedule fires (-1: unknown);
--      then id, state, body and steps per claim.
local call = require("call")
local partition = require("partition")
local receipt = require("receipt")
local recover = require("recover")
local settle = require("settle")

local LAST_HISTORY_INDEX, DEFAULT_KEEP_DEAD, DEFAULT_MAX_DEAD = "99", 30 * 86400e6, 100000
local NO_LIMITS = "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

local slots, lease, maxLosses, claimId = struct.unpack(">HdBc8", ARGV[2])
local declaredLimits, history = ARGV[3], ARGV[4]
local leaseEnd = string.format("%d", call.now + lease)

if receipt.earlier then
  local verdicts, ids = cmsgpack.unpack(receipt.earlier)
  local reply = { verdicts, 0, 0, -1 }
  require("claim").again(reply, ids, claimId, leaseEnd)
  return reply
end

local paused, override, storedLimits, permitsUsed, lastTurn, hold, token, large, keepCompleted, keepDead, maxDead =
  unpack(redis.call("HMGET", KEYS.meta, "paused", "override", "limits", "permitsUsed", "lastTurn", "hold", "token",
    "large", "keepCompleted", "keepDead", "maxDead"))
keepCompleted, token = tonumber(keepCompleted) or 0, tonumber(token) or 0

partition.proceedIfFull()
if storedLimits ~= declaredLimits then
  redis.call("HSET", KEYS.meta, "limits", declaredLimits)
end

local verdicts = settle(5, leaseEnd, keepCompleted > 0)
if history ~= "" then
  redis.call("LPUSH", KEYS.history, struct.pack(">BHc0", 1, #verdicts, verdicts) .. history)
  redis.call("LTRIM", KEYS.history, "0", LAST_HISTORY_INDEX)
end
local upkeepAt = recover(lease, maxLosses, tonumber(lastTurn) or 0, tonumber(hold))

local reply, claimed, firstDue = { verdicts, -1, -1, -1 }, {}, nil
local function setWait(index, time)
  reply[index] = time == math.huge and -1 or math.max(0, time - call.now)
end

local limits = override or declaredLimits
local throttle = limits ~= NO_LIMITS and require("throttle")
if not paused then
  local allowed = throttle and throttle.allow(slots, limits, tonumber(permitsUsed) or 0) or slots
  if allowed > 0 then
    claimed, token = require("claim").due(reply, allowed, claimId, leaseEnd, token, large)
  end
  firstDue = tonumber(redis.call("ZRANGE", KEYS.due, "0", "0", "WITHSCORES")[2])
  local startAt = firstDue or math.huge
  if throttle then
    throttle.spend(#claimed)
    startAt = math.max(startAt, throttle.opensAt())
    if throttle.limitsConcurrency() and startAt < math.huge and string.find(verdicts, "[^NKL]") then
      local wake = require("wake")
      wake.publish(wake.DUE, startAt)
    end
  end
  setWait(2, startAt)
  setWait(4, tonumber(redis.call("ZRANGE", KEYS.timetable, "0", "0", "WITHSCORES")[2]) or math.huge)
end

local more = redis.call("EXISTS", KEYS.kept, KEYS.dead) > 0 and require("prune")(
  keepCompleted, tonumber(keepDead) or DEFAULT_KEEP_DEAD, tonumber(maxDead) or DEFAULT_MAX_DEAD, large)
setWait(3, more and call.now or upkeepAt)

receipt.keep(cmsgpack.pack(verdicts, claimed), "lastTurn", string.format("%d", call.now),
  "token", string.format("%d", token), "wakeAt", firstDue and string.format("%d", firstDue) or "")
return reply
