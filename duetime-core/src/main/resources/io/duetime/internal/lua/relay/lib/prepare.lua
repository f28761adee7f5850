-- Lets the messages that this turn posts call on its own worker.
return function(turn)
  require("relay.relay").turn = turn
end
