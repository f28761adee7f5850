-- The order within an ordered group. Only the first of its line may start: the task that has started already, else
-- the replayed ones, else the others by the time at which they became due and then by their scheduling.
local call = require("common.call")
local line = require("groups.line")

local STARTED, REPLAYED, NEW = 0, 1, 2
-- The tag, in the tail of a dead task's state, of the time and number of its first place.
local FIRST_PLACE = 1
local NO_PLACE = struct.pack(">dd", 0, 0)

local ordered = {}

-- The place of a started or replayed task only orders it. When it may start is in `due`. The same holds for a new task
-- whose place is later than its time, because the clock has stepped back.
function ordered.timeOf(member, placeAt)
  local class, time = struct.unpack(">Bd", member, placeAt)
  if class == NEW and time <= call.now then
    return time
  end
  return tonumber(redis.call("ZSCORE", KEYS.due, string.sub(member, placeAt + line.PLACE_BYTES))) or 0
end

local function timeOf(group, member)
  return ordered.timeOf(member, #group.prefix + 1)
end

local function isReplay(task)
  local state = require("tasks.state")
  return state.has(task, state.NO_EXPIRY)
end

-- Returns the place of a task that begins to wait.
function ordered.place(group, id, ready, task)
  group.headAt, group.latest = false, group.waiting > 0 and group.latest or 0
  if task and task.started > 0 then
    return string.char(STARTED) .. (group.started ~= "" and group.started or NO_PLACE)
  elseif task and isReplay(task) then
    group.pausedBy = group.pausedBy ~= id and group.pausedBy or nil
    local first = require("common.fields").find(task.tail, FIRST_PLACE)
    return string.char(REPLAYED) .. (first and #first == #NO_PLACE and first or NO_PLACE)
  elseif ready <= call.now then
    -- If the clock has stepped back, a task that is due at once must still follow those scheduled before it.
    group.latest = math.max(group.latest, ready)
    ready = group.latest
  end
  group.sequence = group.sequence + 1
  return struct.pack(line.PLACE, NEW, ready, group.sequence)
end

function ordered.findHead(group)
  local first = line.read(group.prefix, 1)[1]
  return first and timeOf(group, first) or math.huge
end

-- Offers the first task if it is due, and returns the time of the second.
function ordered.pick(group, _, offer)
  local members = line.read(group.prefix, 2)
  local time = members[1] and timeOf(group, members[1])
  if time and time <= call.now then
    offer(group, members[1], time)
    return members[2] and timeOf(group, members[2])
  end
end

-- Returns the state of a dying task with its place added, so that replays can keep their first order.
function ordered.withPlace(group, record)
  local fields = require("common.fields")
  local task = require("tasks.state").decode(record)
  local hasPlace = not task or fields.find(task.tail, FIRST_PLACE)
  return hasPlace and record or record .. fields.encode(FIRST_PLACE, group.started)
end

return ordered
