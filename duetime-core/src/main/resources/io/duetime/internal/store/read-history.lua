-- Reads the latest turns' runs. Each turn has at least one, and the loop stops at a byte budget.
-- Out: a record per turn, latest first.
require("meta")

local turns, bytes = {}, 0
repeat
  local turn = redis.call("LINDEX", KEYS.history, #turns)
  turns[#turns + 1] = turn or nil
  bytes = bytes + #(turn or "")
until not turn or bytes > 131072
return turns
