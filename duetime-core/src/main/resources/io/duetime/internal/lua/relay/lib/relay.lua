-- Posts messages for other partitions. They are stored by the script that posts them, and so exist if and only if
-- that script's own change does. A worker of this type then takes them with exchange.lua.
local call = require("common.call")

-- `WAIT` is the letter of the hint, and of the wait in a turn's answer. prepare.lua sets `turn`.
local relay = { WAIT = "r", turn = false }

local MAX_FIELDS = 1000

local names, posted = {}, {}

-- Returns whether the route has become due. It has not if it was leased, backing off or due already.
local function store(name, contents)
  local route = require("relay.route")
  local r, time, fields = route.load(name), struct.pack(">d", call.now), {}
  local wasEmpty = r.head == r.tail
  for i, content in ipairs(contents) do
    fields[#fields + 1] = route.field(r, r.tail)
    fields[#fields + 1] = time .. content
    r.tail = r.tail + 1
    if #fields == MAX_FIELDS or i == #contents then
      redis.call("HSET", KEYS.messages, unpack(fields))
      fields = {}
    end
  end
  route.save(r)
  require("common.partition").count("messages", #contents)
  if wasEmpty then
    redis.call("ZADD", KEYS.routeAges, call.now, name)
  end
  if wasEmpty and r.tries == 0 then
    route.plan(r, 0)
    return true
  end
end

local function storeAll()
  local isDue = false
  for _, name in ipairs(names) do
    isDue = store(name, posted[name]) or isDue
  end
  names, posted = {}, {}
  if isDue and relay.turn then
    -- The worker whose turn this is relays at once, so the others need no hint.
    relay.turn.comeBack(relay.WAIT, call.now)
  elseif isDue then
    require("common.wake").publish(relay.WAIT, call.now)
  end
end

-- `kind` is the letter of the Java courier that delivers it. The target names one partition, so that one which is
-- away holds up no other.
function relay.post(kind, target, content)
  local name = kind .. target
  if #names == 0 then
    atEnd(storeAll)
  end
  if not posted[name] then
    names[#names + 1], posted[name] = name, {}
  end
  table.insert(posted[name], content)
end

return relay
