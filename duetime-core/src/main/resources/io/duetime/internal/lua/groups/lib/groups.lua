-- The groups' records. A script changes them in memory, and `save` stores them and their places in the queue together.
--
-- `groups` has a record for each group that has tasks, rules or a rate that has not lapsed. `groupNames` lists those
-- for people.
local call = require("common.call")
local limits = require("groups.limits")
local queue = require("groups.queue")
local record = require("groups.record")

local NEVER, now = math.huge, call.now

local groups = {
  isOrdered = string.find(call.marks, "o", 1, true) ~= nil,
  -- Set when each free slot went to another group, so that more are likely to be in turn.
  areQueueing = false,
  defaultLimits = redis.call("HGET", KEYS.meta, "groupLimits"),
  -- By name. Their stored records may be out of date.
  loaded = {},
}
local defaults, kind
local loaded, changed, oldTurns, earliestGiven = groups.loaded, {}, {}, NEVER

local function run(command, key, arguments)
  if #arguments > 0 then
    redis.call(command, key, unpack(arguments))
  end
end

-- Call when a group's override has changed. A rate may then be less far ahead than under the earlier limits.
function groups.applyLimits(group)
  local own = group.override and limits.decode(group.override, groups.isOrdered) or defaults
  group.limits, group.rateAt = own, math.min(group.rateAt, now + own.burst * own.interval)
end

local function decode(name, stored)
  if name == "" then
    -- Tasks without a group take turns as one group, which has no limits and no strict order.
    return record.decode(name, stored, require("groups.fair"), limits.NONE)
  end
  local group = record.decode(name, stored, kind, defaults)
  if group.override or group.rateAt > now then
    groups.applyLimits(group)
  end
  return group
end

-- Returns the order within a group, and the limits of one that has none of its own.
function groups.usual()
  if not kind then
    kind = groups.isOrdered and require("groups.ordered") or require("groups.fair")
    defaults = limits.decode(groups.defaultLimits or "", groups.isOrdered)
  end
  return kind, defaults
end

-- Returns the groups of these names, in order. Names may repeat.
function groups.load(names)
  groups.usual()
  local all, records = {}, nil
  for i = 1, #names do
    local name = names[i]
    if not loaded[name] then
      records = records or redis.call("HMGET", KEYS.groups, unpack(names))
      loaded[name] = decode(name, records[i])
    end
    all[i] = loaded[name]
  end
  return all
end

-- Like `load`, for groups that the caller goes on to change.
function groups.change(names)
  local all = groups.load(names)
  for i = 1, #all do
    local group = all[i]
    if not group.isChanged then
      group.isChanged, changed[#changed + 1] = true, group
    end
  end
  return all
end

-- Counts the ends of runs, given by their groups' names. Names may repeat.
function groups.endRuns(names)
  local stored, afterRun = redis.call("HMGET", KEYS.groups, unpack(names)), record.afterRun
  local latest, records, count, gone, others = {}, require("common.list")(2 * #names), 0, {}, {}
  for i = 1, #names do
    local name = names[i]
    local after = not loaded[name] and afterRun(latest[name] or stored[i])
    if after == "" then
      gone[#gone + 1] = name
    elseif after then
      count, latest[name] = count + 2, after
      records[count - 1], records[count] = name, after
    else
      others[#others + 1] = name
    end
  end
  run("HSET", KEYS.groups, records)
  run("HDEL", KEYS.groups, gone)
  run("ZREM", KEYS.groupNames, gone)
  for _, group in ipairs(groups.change(others)) do
    -- A run that began before the type had groups was never counted.
    group.running = math.max(0, group.running - 1)
  end
end

local function headOf(group)
  if group.waiting <= 0 then
    group.headAt = NEVER
  elseif not group.headAt then
    group.headAt = group.kind.findHead(group)
  end
  return group.headAt
end

-- Returns from when on the group may start its next task, or infinity if that waits for something else than time.
function groups.startOf(group)
  local start = headOf(group)
  if group.pausedBy or group.running >= group.limits.concurrency then
    return NEVER
  elseif group.limits.interval > 0 then
    start = math.max(start, limits.rateAllowsAt(group))
  end
  return group.pausedUntil and math.max(start, group.pausedUntil) or start
end

-- Returns when a worker must next look at the group: to start a task, or to remove a pause or a rate that has lapsed.
local function turnOf(group)
  local start = groups.startOf(group)
  if start <= now then
    group.freedAt = group.turnAt == NEVER and now or group.freedAt
    return now
  elseif group.hadTurn and groups.areQueueing and group.headAt <= now and group.running >= group.limits.concurrency then
    -- Its run is likely to end before its turn comes. If not, it leaves the queue then.
    return now
  elseif group.waiting <= 0 and group.rateAt > now then
    start = group.rateAt
  end
  return group.pausedUntil and math.min(start, group.pausedUntil) or start
end

function groups.save()
  local records, gone, listed, newTurns, stored, given = {}, {}, {}, {}, 0, 0
  local lastTime, lastScore
  for i = 1, #changed do
    local group = changed[i]
    local name, before, turnAt = group.name, group.turnAt, turnOf(group)
    local keepsTurn = not group.hadTurn and (turnAt == before or turnAt == now and before < now)
    if not keepsTurn then
      if before < NEVER then
        oldTurns[#oldTurns + 1] = group.turn or queue.member(group.turnNumber, name)
      end
      if turnAt < NEVER then
        if turnAt ~= lastTime then
          lastTime, lastScore, earliestGiven = turnAt, string.format("%d", turnAt), math.min(earliestGiven, turnAt)
        end
        group.turnNumber, given = queue.nextNumber(), given + 2
        group.turn = queue.member(group.turnNumber, name)
        newTurns[given - 1], newTurns[given] = lastScore, group.turn
      end
      group.turnAt = turnAt
    end
    group.isChanged, group.hadTurn = false, false

    local standing = record.standingOf(group)
    if group.waiting <= 0 and group.running <= 0 and group.rateAt <= now and standing == record.USUAL then
      gone[#gone + 1], standing = name, false
    else
      stored = stored + 2
      records[stored - 1], records[stored] = name, record.encode(group, standing)
      if standing ~= group.listedAs and name ~= "" then
        listed[#listed + 1] = standing
        listed[#listed + 1] = name
      end
    end
    group.listedAs = standing
  end
  run("HSET", KEYS.groups, records)
  run("HDEL", KEYS.groups, gone)
  run("ZADD", KEYS.groupNames, listed)
  run("ZREM", KEYS.groupNames, gone)
  queue.remove(oldTurns)
  queue.add(newTurns)
  changed, oldTurns = {}, {}
end

-- Returns the groups whose turn has come, for changing, and how many members of the queue it has read.
function groups.takeTurns(skip, count)
  local names, members = queue.read(string.format("%d", now), skip, count)
  local all = groups.change(names)
  for i = #all, 1, -1 do
    if all[i].turnAt < NEVER and all[i].turnNumber == queue.numberOf(members[i]) then
      all[i].turn = members[i]
    else
      -- The group's record was damaged and has forgotten this member. The next `save` gives it a new one.
      oldTurns[#oldTurns + 1] = members[i]
      table.remove(all, i)
    end
  end
  return all, #members
end

-- Saves, and returns when the next group has its turn. If this call has brought that forward, it wakes the workers.
function groups.saveAndLookAhead()
  groups.save()
  local first = queue.firstTime()
  if first and earliestGiven < require("common.partition").wakeAt then
    require("common.wake").forTask(first)
  end
  earliestGiven = NEVER
  return first
end

atEnd(function()
  if #changed > 0 then
    groups.saveAndLookAhead()
  end
end)

return groups
