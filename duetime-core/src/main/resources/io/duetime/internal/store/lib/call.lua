-- What every call shares: its envelope in ARGV[1], the time, and a budget of bytes.
local call = {}

local testClock, callerAt
call.format, call.hash, call.partitions, testClock, call.sequence, callerAt = struct.unpack(">BBHdd", ARGV[1])
call.caller = string.sub(ARGV[1], callerAt)

if testClock >= 0 then
  call.now = testClock
else
  local time = redis.call("TIME")
  call.now = time[1] * 1000000 + time[2]
end

-- What is left for copying payloads. A loop stops once it is spent, so its first item always fits.
call.bytes = 4194304

return call
