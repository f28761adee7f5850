-- What every script gets from its caller in ARGV[1], the envelope. It may end with an actor, for the history.
-- Redis formats a Lua number as a float, which costs more than most commands. So busy paths pass numbers as digits.
local now, sequence, layout, marks, caller = struct.unpack(">ddBc0Bc0Bc0", ARGV[1])
if now < 0 then
  local time = redis.call("TIME")
  now = time[1] * 1000000 + time[2]
end

return {
  now = now,
  -- Grows with each new call of this caller. A call that is sent again keeps its number.
  sequence = sequence,
  -- The layout and marks that the caller assumes to be stored in `meta`. It chose this script's variant by them.
  layout = layout, marks = marks,
  -- The field of `meta` with the caller's receipt: "#" and its name. Release 0.1.0 writes "@" instead.
  caller = caller,
  -- How many more bytes of payloads this call may copy. Loops check it before each item, so the first always fits.
  bytes = 4194304,
}
