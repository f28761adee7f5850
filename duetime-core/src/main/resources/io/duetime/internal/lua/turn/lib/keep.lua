-- For `keepCompleted`: stores the tasks of these ids as completed, but for those that `except` marks.
-- `records` has their states as running tasks, which it changes without decoding them.
local call = require("common.call")

-- A state: version, flags and status; 45 bytes that stay; the owner; the tail.
local COMPLETED, STAYING = "\1\0\3", ">xxxc45Hc0"
-- Stands in for the rest of a damaged state.
local FRESH = string.rep("\0", 47)

return function(ids, records, except)
  local now, states, kept, n = string.format("%d", call.now), {}, {}, 0
  for i = 1, #ids do
    if not except[i] then
      local isWhole, staying, _, tailAt = pcall(struct.unpack, STAYING, records[i])
      n = n + 2
      states[n - 1] = ids[i]
      states[n] = COMPLETED .. (isWhole and staying .. "\0\0" .. string.sub(records[i], tailAt) or FRESH)
      kept[n - 1], kept[n] = now, ids[i]
    end
  end
  redis.call("HSET", KEYS.states, unpack(states))
  redis.call("ZADD", KEYS.kept, unpack(kept))
end
