-- Counts each member that ends. See exit.lua.
return require("batches.tally").add
