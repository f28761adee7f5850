-- Keeps the names of the types that have had outbox rows, so that any node can find the markers that another left.
-- In:  a scan cursor, or empty to read nothing; a name to add, or empty.
-- Out: the next cursor, and some names.
if ARGV[3] ~= "" then
  redis.call("SADD", KEYS.outboxTypes, ARGV[3])
end
return ARGV[2] ~= "" and redis.call("SSCAN", KEYS.outboxTypes, ARGV[2], "COUNT", 1000) or {}
