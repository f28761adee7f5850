-- Reads entries of the audit log, latest first, as far as the byte budget goes.
-- In:  the number that they must be below, how many.
-- Out: 1 if there are more or else 0, then per entry: { number, record }.
local call = require("common.call")

local count = tonumber(ARGV[3])
local found = redis.call("ZRANGE", KEYS.order, "(" .. ARGV[2], "-inf", "BYSCORE", "REV", "LIMIT", 0, count + 1,
  "WITHSCORES")

local reply = { 0 }
for at = 1, #found, 2 do
  if #reply > count or call.bytes <= 0 then
    reply[1] = 1
    break
  end
  local record = redis.call("HGET", KEYS.entries, found[at]) or ""
  call.bytes = call.bytes - #record
  reply[#reply + 1] = { tonumber(found[at + 1]), record }
end
return reply
