-- What every call shares: its envelope in ARGV[1], the time, and a budget of bytes.
-- Redis formats a Lua number as a float, which costs more than most commands. So busy paths pass numbers as digits.
local now, sequence, layout, caller = struct.unpack(">ddBc0Bc0", ARGV[1])

if now < 0 then
  local time = redis.call("TIME")
  now = time[1] * 1000000 + time[2]
end

return {
  now = now, sequence = sequence, layout = layout,
  -- An @ and the caller's name, which is also the field of its receipt.
  caller = caller,
  -- What is left for copying payloads. A loop stops once it is spent, so its first item always fits.
  bytes = 4194304,
}
