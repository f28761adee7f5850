-- In:  the batch's key, the dead key after which to go on (or an empty text), a count.
-- Out: dead keys.
require("common.partition")

local _, deadKeys = require("batches.deadList")(ARGV[2], ARGV[3], ARGV[4])
return deadKeys
