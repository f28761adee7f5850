-- Reads a batch, after applying its deadline or the end of its retention. Safe to run twice.
-- In:  "key" or "id", and that.
-- Out: the batch.
local record = require("batches.record")

return record.describe((ARGV[2] == "key" and record.load or record.loadById)(ARGV[3]))
