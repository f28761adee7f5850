-- Marks a queue as being imported, so that a scan finds it again even if only its plain destination list is left.
-- In:  "set" or "clear".
if ARGV[1] == "set" then
  redis.call("HSET", KEYS.inbox, "importing", 1)
else
  redis.call("HDEL", KEYS.inbox, "importing")
end
return {}
