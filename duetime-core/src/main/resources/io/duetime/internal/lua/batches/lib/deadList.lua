-- Returns up to `count` entries of a share's dead members, after a dead key, and their dead keys.
return function(key, after, count)
  local entries = require("batches.range")(key, after, count, function(command, ...)
    return redis.pcall(command, KEYS.batchDead, ...)
  end)
  local deadKeys = {}
  for i, entry in ipairs(entries) do
    deadKeys[i] = string.sub(entry, #key + 1)
  end
  return entries, deadKeys
end
