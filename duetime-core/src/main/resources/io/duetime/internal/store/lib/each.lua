-- Applies `change` once to each item of `width` arguments, and returns their one-letter verdicts.
-- Items past the byte budget get none, and the caller sends them again.
local call = require("call")
local receipt = require("receipt")

return function(width, firstWrite, change)
  if receipt.earlier then
    return receipt.earlier
  end
  firstWrite()
  local verdicts = {}
  for at = 2, #ARGV, width do
    if call.bytes <= 0 then
      break
    end
    verdicts[#verdicts + 1] = change(unpack(ARGV, at, at + width - 1))
  end
  return receipt.keep(table.concat(verdicts))
end
