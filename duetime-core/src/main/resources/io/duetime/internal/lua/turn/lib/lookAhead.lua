-- Phase: tells the worker when the next task may start and the next schedule fires. A paused type does neither.
return function(turn)
  if turn.meta.paused then
    return
  end
  turn.nextTaskAt = plugin("tasks.order").nextAt()
  local start = math.max(turn.nextTaskAt or math.huge, turn.tasksNotBefore or 0)
  if turn.limits then
    turn.limits.spend(#turn.claimed)
    start = turn.limits.startOf(start, turn.verdicts)
  end
  turn.comeBack(turn.TASK, start)
  turn.comeBack(turn.SCHEDULE, tonumber(redis.call("ZRANGE", KEYS.timetable, "0", "0", "WITHSCORES")[2]))
end
