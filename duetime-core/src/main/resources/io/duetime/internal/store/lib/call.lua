-- What every call shares: its envelope in ARGV[1], the time, and a budget of bytes.
-- Redis formats a Lua number as a float, which costs more than most commands. So busy paths pass numbers as digits.
local now, sequence, layout, callerAt = struct.unpack(">ddBc0", ARGV[1])

if now < 0 then
  local time = redis.call("TIME")
  now = time[1] * 1000000 + time[2]
end

return {
  now = now, sequence = sequence, layout = layout, caller = string.sub(ARGV[1], callerAt),
  -- What is left for copying payloads. A loop stops once it is spent, so its first item always fits.
  bytes = 4194304,
}
