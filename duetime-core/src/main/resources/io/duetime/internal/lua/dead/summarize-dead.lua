-- Reads why dead tasks died, as far as the byte budget goes. It leaves their payloads alone.
-- In:  dead keys.
-- Out: per key: { time of death or -1, reason, the error's first line, the line of its last cause }.
local call = require("common.call")
local dead = require("dead.dead")

local CAUSE, MAX_LINE_BYTES = "\nCaused by: ", 500

local function lineAt(text, start)
  local lineEnd = string.find(text, "\n", start, true) or #text + 1
  return string.sub(text, start, math.min(lineEnd, start + MAX_LINE_BYTES) - 1)
end

local function lastCause(text)
  local last
  local found = string.find(text, CAUSE, 1, true)
  while found do
    last, found = found, string.find(text, CAUSE, found + 1, true)
  end
  return last and lineAt(text, last + 1) or ""
end

local reply = {}
for at = 2, #ARGV do
  if call.bytes <= 0 then
    break
  end
  local record = redis.call("HGET", KEYS.deadStates, ARGV[at]) or ""
  call.bytes = call.bytes - #record
  local ok, _, reason, _, text = pcall(struct.unpack, dead.FORMAT, record)
  if not ok then
    reason, text = VERDICT.UNREADABLE, "The dead task's record is damaged"
  end
  local diedAt = tonumber(redis.call("ZSCORE", KEYS.dead, ARGV[at])) or -1
  reply[at - 1] = { diedAt, reason, lineAt(text, 1), lastCause(text) }
end
return reply
