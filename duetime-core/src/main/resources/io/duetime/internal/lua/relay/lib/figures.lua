-- The relay's counts, for stats.lua.
return function(add)
  add("messages", tonumber(redis.call("HGET", KEYS.meta, "messages")) or 0)
  local oldest = redis.call("ZRANGE", KEYS.routeAges, 0, 0, "WITHSCORES")[2]
  if oldest then
    add("oldestMessage", tonumber(oldest))
  end
end
