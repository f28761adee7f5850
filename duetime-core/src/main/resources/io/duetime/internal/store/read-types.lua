-- In:  a scan cursor.
-- Out: the next cursor, and some type names.
return redis.call("SSCAN", KEYS.types, ARGV[2], "COUNT", 1000)
