-- Reads the sorted sets whose members all have the score 0, and so sort by their bytes.
-- `read` runs a command on the caller's set, whose key must stand there as a literal, with `redis.pcall`.
-- Returns up to `count` members that begin with `prefix` and come after `prefix .. after`.
return function(prefix, after, count, read)
  local from, to = "(" .. prefix .. after, "(" .. prefix .. "\255"
  local members = read("ZRANGE", from, to, "BYLEX", "LIMIT", "0", count)
  if members.err then
    -- Redis 6.0 has only the older command, which the least ACL lacks.
    members = read("ZRANGEBYLEX", from, to, "LIMIT", "0", count)
  end
  return members.err and error(members) or members
end
