-- A worker's turn: settles its runs, recovers expired leases, and claims due tasks.
-- In:  settings (slots, lease, most losses, claim id), the worker's limits, history, then id and report per run.
-- Out: a verdict per report; microseconds until a task may start, upkeep is needed and a schedule fires (-1: unknown);
--      then id, state, body and steps per claim.
local call = require("call")
local claim = require("claim")
local partition = require("partition")
local prune = require("prune")
local receipt = require("receipt")
local recover = require("recover")
local settle = require("settle")
local throttle = require("throttle")
local wake = require("wake")

local HISTORY_TURNS, DEFAULT_KEEP_DEAD, DEFAULT_MAX_DEAD = 100, 30 * 86400e6, 100000

local slots, lease, maxLosses, claimId = struct.unpack(">HdBc8", ARGV[2])
local declaredLimits, history = ARGV[3], ARGV[4]
local leaseEnd = string.format("%.0f", call.now + lease)

local earlier = receipt.earlier()
if earlier then
  local verdicts, ids = cmsgpack.unpack(earlier)
  local reply = { verdicts, 0, 0, -1 }
  claim.again(reply, ids, claimId, leaseEnd)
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
  redis.call("LTRIM", KEYS.history, 0, HISTORY_TURNS - 1)
end
local upkeepAt = recover(lease, maxLosses, tonumber(lastTurn) or 0, tonumber(hold))

local reply, claimed = { verdicts, -1, -1, -1 }, {}
local function setWait(index, time)
  reply[index] = time == math.huge and -1 or math.max(0, time - call.now)
end

if not paused then
  local allowed = throttle.allow(slots, override or declaredLimits, tonumber(permitsUsed) or 0)
  if allowed > 0 then
    claimed, token = claim.due(reply, allowed, claimId, leaseEnd, token, large)
    throttle.spend(#claimed)
  end
  local startAt = math.max(wake.firstDue(), throttle.opensAt())
  if throttle.limitsConcurrency() and startAt < math.huge and string.find(verdicts, "[^NKL]") then
    wake.publish(wake.DUE, startAt)
  end
  setWait(2, startAt)
  setWait(4, tonumber(redis.call("ZRANGE", KEYS.timetable, 0, 0, "WITHSCORES")[2]) or math.huge)
end

local more = prune(keepCompleted, tonumber(keepDead) or DEFAULT_KEEP_DEAD, tonumber(maxDead) or DEFAULT_MAX_DEAD)
setWait(3, more and call.now or upkeepAt)

redis.call("HSET", KEYS.meta, "lastTurn", call.now, "token", token)
receipt.keep(cmsgpack.pack(verdicts, claimed))
return reply
