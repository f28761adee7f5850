-- In:  batches' keys.
-- Out: per key: its share, which is empty if there is none.
local shares = require("batches.shares")
require("common.partition")

local reply = {}
for at = 2, #ARGV do
  reply[at - 1] = shares.describe(shares.load(ARGV[at]) or shares.fresh())
end
return reply
