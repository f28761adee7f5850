-- Lets groups take turns: a free slot goes to the next group that has a task which may start. Each waiting task is in
-- `due` as usual, and also in its group's line. `places` has its place there, by which it can be removed.
local byTime = require("tasks.order")
local call = require("common.call")
local groups = require("groups.groups")
local limits = require("groups.limits")
local line = require("groups.line")
local list = require("common.list")

local MAX_GROUPS_PER_PICK = 250
local hasPriorities = string.find(call.marks, "p", 1, true)

local order = { nextAt = groups.saveAndLookAhead }

-- What `pick` has offered, for `take`: each task's group and its member of `lines`. The first ones may come from
-- busy.lua, which has not loaded their groups.
local pickedGroups, pickedMembers, pickedAsBusy

local function groupOf(id)
  return groups.change({ line.groupOf(id) })[1]
end

local function namesOf(items, step)
  local names, groupNameOf = list(#items / step), line.groupOf
  for i = 1, #items / step do
    names[i] = groupNameOf(items[i * step])
  end
  return names
end

local function leaveLine(id)
  local place = redis.call("HGET", KEYS.places, id)
  if place then
    local group = groupOf(id)
    redis.call("ZREM", KEYS.lines, group.prefix .. place .. id)
    redis.call("HDEL", KEYS.places, id)
    group.waiting, group.headAt = group.waiting - 1, false
  end
end

-- Puts a task that is in `due` into its group's line.
function order.enterLine(id, ready, task)
  local body, group = require("tasks.body"), groupOf(id)
  local place = group.kind.place(group, id, ready, task, hasPriorities and body.priority(body.load(id)) or 0)
  group.waiting = group.waiting + 1
  redis.call("ZADD", KEYS.lines, "0", group.prefix .. place .. id)
  redis.call("HSET", KEYS.places, id, place)
end

function order.add(id, ready)
  if redis.call("ZADD", KEYS.due, ready, id) == 0 then
    leaveLine(id)
  end
  order.enterLine(id, ready, require("tasks.state").load(id))
end

function order.addAll(entries, bodies)
  local priorityOf, members, places = require("tasks.body").priority, list(#entries), list(#entries)
  for i, group in ipairs(groups.change(namesOf(entries, 2))) do
    local id = entries[2 * i]
    local place = group.kind.place(group, id, tonumber(entries[2 * i - 1]), nil, priorityOf(bodies[2 * i]))
    group.waiting = group.waiting + 1
    members[2 * i - 1], members[2 * i] = "0", group.prefix .. place .. id
    places[2 * i - 1], places[2 * i] = id, place
  end
  redis.call("ZADD", KEYS.due, unpack(entries))
  redis.call("ZADD", KEYS.lines, unpack(members))
  redis.call("HSET", KEYS.places, unpack(places))
end

function order.remove(id)
  byTime.remove(id)
  leaveLine(id)
end

function order.runsEnded(ids)
  groups.endRuns(namesOf(ids, 1))
end

-- Gives back only the part of the claim's interval that is still ahead. Later starts may have counted on the rest.
function order.neverBegan(id, claimedAt)
  local group = groupOf(id)
  group.rateAt = group.rateAt - math.max(0, group.limits.interval - math.max(0, call.now - claimedAt))
end

function order.dying(id, record)
  local group = groupOf(id)
  if not groups.isOrdered or group.name == "" then
    return record
  end
  group.pausedBy = group.pausedBy or groups.pausesOnDeath and id or nil
  return require("groups.ordered").withPlace(group, record)
end

function order.pick(count)
  groups.save()
  local ids, times = list(count), list(count)
  pickedGroups, pickedMembers = {}, list(count)
  pickedAsBusy = require("groups.busy").pick(count, ids, times, pickedMembers)
  local n = pickedAsBusy
  local function offer(group, member, time)
    n, group.offered = n + 1, group.offered + 1
    ids[n], times[n] = string.sub(member, #group.prefix + line.PLACE_BYTES + 1), time
    pickedGroups[n], pickedMembers[n] = group, member
  end
  -- Gives each group up to `share` tasks, and adds to `more` those that could use more.
  local function serve(candidates, share, more)
    for i = 1, #candidates do
      local group, before = candidates[i], n
      local wanted = math.min(share, count - n, limits.allowance(group) - group.offered)
      if wanted > 0 and groups.startOf(group) <= call.now then
        group.following = group.kind.pick(group, wanted, offer)
        -- If the line had less than the record promised, the next `save` looks at it again.
        group.headAt = n > before and group.headAt
        if n - before == share and (group.following or 0) <= call.now then
          more[#more + 1] = group
        end
      end
    end
    return more
  end

  -- First one task for each group in turn. If that leaves slots free, the groups that have more share them.
  local more, seen, hasMoreGroups = {}, n, true
  while n < count and hasMoreGroups and seen < MAX_GROUPS_PER_PICK do
    local wanted = count - n
    local candidates, read = groups.takeTurns(seen, wanted)
    serve(candidates, 1, more)
    seen, hasMoreGroups = seen + read, read == wanted
  end
  groups.areQueueing = n == count
  while n < count and #more > 0 do
    more = serve(more, math.max(1, math.floor((count - n) / #more)), {})
  end
  return ids, times
end

function order.take(ids, count, started)
  local from = 1
  -- `ids` may be only the first of those that were picked, as when a shard is left to another worker.
  if pickedAsBusy > 0 and count >= pickedAsBusy and started[pickedAsBusy] == ids[pickedAsBusy] then
    require("groups.busy").take(pickedAsBusy)
    from = pickedAsBusy + 1
  end
  local nextStarted = from
  for i = from, count do
    local group = pickedGroups[i] or groupOf(ids[i])
    group.waiting, group.offered, group.hadTurn = group.waiting - 1, math.max(0, group.offered - 1), true
    group.headAt = group.offered == 0 and group.following or false
    if groups.isOrdered then
      group.started = string.sub(pickedMembers[i], #group.prefix + 2, #group.prefix + line.PLACE_BYTES)
    end
    if started[nextStarted] == ids[i] then
      nextStarted, group.running = nextStarted + 1, group.running + 1
      if group.limits.interval > 0 then
        group.rateAt = math.max(group.rateAt, call.now) + group.limits.interval
      end
    end
  end
  if count > 0 then
    redis.call("ZREM", KEYS.due, unpack(ids, 1, count))
    redis.call("ZREM", KEYS.lines, unpack(pickedMembers, 1, count))
    redis.call("HDEL", KEYS.places, unpack(ids, 1, count))
  end
end

function order.block(id)
  return require("groups.block")(groups.load({ line.groupOf(id) })[1], id)
end

return order
