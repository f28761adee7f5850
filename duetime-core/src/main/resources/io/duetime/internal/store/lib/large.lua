-- Call for each new body. Claims measure bodies first only in a partition that has ever held a large one.
return function(body)
  if #body > 4096 then
    redis.call("HSET", KEYS.meta, "large", "1")
  end
end
