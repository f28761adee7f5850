-- The partition's caps on history, and the size that it had when this call began.
local DEFAULT_MAX_EVENTS, DEFAULT_MAX_BYTES = 50, 536870912

local keep, maxEvents, maxBytes, bytes =
  unpack(redis.call("HMGET", KEYS.meta, "keepHistory", "maxHistoryEvents", "maxHistoryBytes", "historyBytes"))
keep = tonumber(keep) or 0

return {
  isOn = keep > 0, keep = keep,
  -- The history of a task that ended by this time is too old.
  endedBy = require("common.call").now - keep,
  maxEvents = tonumber(maxEvents) or DEFAULT_MAX_EVENTS, maxBytes = tonumber(maxBytes) or DEFAULT_MAX_BYTES,
  bytes = tonumber(bytes) or 0,
}
