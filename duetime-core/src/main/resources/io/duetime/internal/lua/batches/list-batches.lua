-- In:  "all" or "unfinished", the entry after which to go on (or an empty text), a count.
-- Out: the last entry if there are more, or else an empty text; then the batches, as far as the budget goes.
local call = require("common.call")
local record = require("batches.record")

local KEY_AT, MAX_BYTES = 9, 131072

local count = tonumber(ARGV[4])
local entries = require("batches.range")("", ARGV[3], count + 1, function(command, ...)
  if ARGV[2] == "all" then
    return redis.pcall(command, KEYS.list, ...)
  end
  return redis.pcall(command, KEYS.unfinished, ...)
end)

-- Records cost more to read than payloads, as each is unpacked.
call.bytes = MAX_BYTES
local reply = { "" }
for i, entry in ipairs(entries) do
  if i > count or call.bytes <= 0 then
    reply[1] = entries[i - 1]
    break
  end
  reply[i + 1] = record.describe(record.read(string.sub(entry, KEY_AT)))
end
return reply
