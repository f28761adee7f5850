-- A shortcut for the usual call of `schedule`: one task with a free id, from a caller with a recent receipt. It stores
-- the same in half the time, since it takes few keys and as a rule loads no module.
-- In:  as for `schedule`, which the caller sends next, in the same envelope, if this does nothing.
-- Out: as for `schedule`, or nothing.
local TOUCH_EVERY, LARGE = 60e6, 4096

local command, id, body = redis.call, ARGV[2], ARGV[4]
local now, sequence, layout, caller = struct.unpack(">ddBc0Bc0", ARGV[1])
local _, isDelay, time = struct.unpack(">BBd", ARGV[3])
if now < 0 then
  local clock = command("TIME")
  now = clock[1] * 1000000 + clock[2]
end
local due = isDelay == 1 and now + time or time
local ready = due > now and due or now

local storedLayout, receipt, wakeAt, scheduled, died =
  unpack(command("HMGET", KEYS.meta, "layout", caller, "wakeAt", "scheduled", "died"))
if storedLayout ~= layout or not receipt then
  return {}
end
local lastSequence, touched = struct.unpack(">dd", receipt)
if lastSequence == sequence then
  return string.sub(receipt, 17)
elseif lastSequence > sequence or now - touched >= TOUCH_EVERY or command("HEXISTS", KEYS.states, id) == 1
  or command("ZADD", KEYS.due, "NX", string.format("%d", ready), id) == 0 then
  return {}
end

command("HSET", KEYS.bodies, id, body)
if died then
  command("HDEL", KEYS.lastDead, id)
end
command("HSET", KEYS.meta,
  caller, struct.pack(">ddc1", sequence, touched, "C"), "scheduled", string.format("%d", (scheduled or 0) + 1))
if due < ready then
  command("HSET", KEYS.states, id, require("state").encodeLate(due, ready))
end
if #body > LARGE then
  require("large")(body)
end
if ready < (tonumber(wakeAt) or math.huge) then
  require("wake").forTask(ready)
end
return "C"
