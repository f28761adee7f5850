-- Before a turn's phases: leaves the endings of the reported runs to settled.lua.
return function(turn)
  require("history.recorder").isSettling = #ARGV >= turn.firstReport
end
