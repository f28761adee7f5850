-- A worker's turn at one partition: it reports on its runs, and gets due tasks for its free slots.
-- In:  settings (free slots, lease, most lost workers, claim id, whether it can take a suspect, the length of the
--      worker's id within the caller, those for groups), the worker's limits, its recent runs, their records for the
--      history (empty without one), then id and report per run.
-- Out: a verdict per report; the waits (per kind a letter, and microseconds until the worker should come back for it);
--      then id, state, body and steps per claimed task.
local call = require("common.call")
local partition = require("common.partition")
local receipt = require("common.receipt")

local slots, lease, maxLosses, claimId, takesSuspect, ownerBytes, groupsAt = struct.unpack(">HdBc8BB", ARGV[2])

-- What the phases share.
local turn = {
  slots = slots, lease = lease, maxLosses = maxLosses, claimId = claimId, takesSuspect = takesSuspect == 1,
  leaseEnd = string.format("%d", call.now + lease), workerLimits = ARGV[3], recentRuns = ARGV[4], firstReport = 6,
  runRecords = ARGV[5], groupSettings = string.sub(ARGV[2], groupsAt),
  owner = string.sub(call.caller, 2, 1 + ownerBytes),
  -- The phases fill these in. Claims are appended to the reply.
  reply = { "", "" }, verdicts = "", claimed = {}, nextTaskAt = false, limits = false, meta = false,
  unstarted = false, time = call.now,
  -- The kinds of wait: for a task to start, for leases or retention to need a turn, for a schedule to fire.
  TASK = "t", UPKEEP = "u", SCHEDULE = "s",
}

-- Asks the worker to come back at this time, if there is one.
function turn.comeBack(kind, time)
  if time and time < math.huge then
    turn.reply[2] = turn.reply[2] .. struct.pack(">c1d", kind, math.max(0, time - call.now))
  end
end

if receipt.earlier then
  require("turn.again")(turn, cmsgpack.unpack(receipt.earlier))
  return turn.reply
end

local stored = redis.call("HMGET", KEYS.meta, "paused", "override", "limits", "permitsUsed", "lastTurn", "hold",
  "token", "large", "keepDead", "maxDead", "completed", "started", "lateness")
local meta = {
  paused = stored[1], override = stored[2], limits = stored[3], permitsUsed = stored[4], lastTurn = stored[5],
  hold = stored[6], token = stored[7], large = stored[8], keepDead = stored[9], maxDead = stored[10],
  -- The phases add to these totals, which are stored with the receipt.
  completed = tonumber(stored[11]) or 0, started = tonumber(stored[12]) or 0, lateness = tonumber(stored[13]) or 0,
}
turn.meta = meta

-- A full Redis gets only the start of each error, and less history. A turn that has either must find out whether
-- Redis is full.
local arguments, firstWrite = ARGV, turn.runRecords == "" and partition.proceedIfFull or partition.checkIfFull
for at = turn.firstReport + 1, #arguments, 2 do
  if #arguments[at] > 64 then
    firstWrite = partition.checkIfFull
  end
end
firstWrite()

for _, prepare in ipairs(plugins("prepare")) do
  prepare(turn)
end
local phases = {
  require("turn.settle"),
  require("turn.recover"),
  require("turn.admit"),
  require("turn.claim"),
  require("turn.lookAhead"),
  require("turn.prune"),
  -- A feature with work of its own in each turn has a lib/phase.lua, and a lib/prepare.lua for what goes first.
  unpack(plugins("phase")),
}
for _, phase in ipairs(phases) do
  phase(turn)
end

turn.reply[1] = turn.verdicts
local format = string.format
receipt.keep(cmsgpack.pack(turn.verdicts, turn.claimed), "lastTurn", format("%d", turn.time),
  "token", format("%d", meta.token or 0), "wakeAt", turn.nextTaskAt and format("%d", turn.nextTaskAt) or "",
  "completed", format("%d", meta.completed), "started", format("%d", meta.started),
  -- The sum of latenesses may outgrow an integer.
  "lateness", format(meta.lateness < 2 ^ 62 and "%d" or "%.0f", meta.lateness))
return turn.reply
