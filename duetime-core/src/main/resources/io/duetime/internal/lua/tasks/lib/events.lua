-- Announces a change of a task that is not its end, for which see exit.lua. A feature that must know has a
-- lib/event.lua. It gets the id, a verdict that names the change, and perhaps a detail: the new due time, a text for
-- the reader, or the state of a run.
local watchers = plugins("event")

return function(id, verdict, detail)
  for i = 1, #watchers do
    watchers[i](id, verdict, detail)
  end
end
