-- The order within a fair group: the due task of the highest priority, and among those the earliest.
-- A place's class is 9 less the priority. `group.classes` lists the classes that may be in use, a byte each.
local call = require("common.call")
local line = require("groups.line")

local fair = {}

local function useClass(group, class)
  if not string.find(group.classes, string.char(class), 1, true) then
    local classes = { class, string.byte(group.classes, 1, -1) }
    table.sort(classes)
    group.classes = string.char(unpack(classes))
  end
end

-- Returns the place of a task that begins to wait. One that has started before goes ahead of others of its time.
function fair.place(group, _, ready, task, priority)
  useClass(group, 9 - priority)
  group.sequence = group.sequence + 1
  group.headAt = group.headAt and math.min(group.headAt, ready)
  return struct.pack(line.PLACE, 9 - priority, ready, task and task.started > 0 and 0 or group.sequence)
end

function fair.timeOf(member, placeAt)
  return (struct.unpack(">d", member, placeAt + 1))
end

-- Returns the time of the group's earliest task.
function fair.findHead(group)
  local earliest, inUse = math.huge, ""
  for at = 1, #group.classes do
    local class = string.sub(group.classes, at, at)
    local first = line.read(group.prefix .. class, 1)[1]
    if first then
      earliest, inUse = math.min(earliest, fair.timeOf(first, #group.prefix + 1)), inUse .. class
    end
  end
  group.classes = inUse
  return earliest
end

-- Calls `offer` with the group's next due tasks, up to `count` of them, after the `group.offered` that it has offered.
-- Returns the time of the task that comes after those, if that is known without another look.
function fair.pick(group, count, offer)
  local classes, timeAt, skip, metEmptyClass = group.classes, #group.prefix + 2, group.offered, false
  for at = 1, #classes do
    local members = line.read(group.prefix .. string.sub(classes, at, at), skip + count + 1)
    metEmptyClass = metEmptyClass or #members == 0
    for i = 1, #members do
      local time = struct.unpack(">d", members[i], timeAt)
      if time > call.now then
        if #classes == 1 then
          return time
        end
        break
      elseif skip > 0 then
        skip = skip - 1
      elseif count == 0 then
        return not metEmptyClass and time
      else
        count = count - 1
        offer(group, members[i], time)
      end
    end
  end
end

return fair
