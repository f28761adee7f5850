-- An occurrence of a schedule with shards is one task per shard. Other schedules of the partition stay as they are.
local call = require("common.call")
local shards = require("shards.shards")
local single = require("schedules.occurrence")

-- The only field of such a schedule's template: the count, and then the final step if there is one.
local SHARDING, FIELDS_AT = 4, 11
-- A small shard counts as this large, so that the byte budget also bounds how many tasks a script creates.
local MIN_SHARD_COST = 16384

local occurrence = {}

local function countOf(template)
  local field = require("tasks.body").field(template or "", SHARDING)
  return field and #field >= 2 and struct.unpack(">H", field), field
end

function occurrence.create(id, instant, template)
  local count, field = countOf(template)
  if not count then
    return single.create(id, instant, template)
  end
  local _, payloadAt = struct.unpack(">Hc0", template, FIELDS_AT)
  local body = string.sub(template, 1, FIELDS_AT - 1) .. "\0\0" .. string.sub(template, payloadAt)
  for index = 0, count - 1 do
    single.create(shards.idOf(id, index, count), instant, body)
  end
  require("tasks.events")(id, VERDICT.CREATED, instant)
  call.bytes = call.bytes - count * math.max(0, MIN_SHARD_COST - #body)
  shards.save(id, { instant = instant, endings = string.rep(shards.UNFINISHED, count), step = string.sub(field, 3) })
end

function occurrence.unfinishedTasks(id)
  local record = shards.load(id)
  return record and shards.unfinished(id, record) or single.unfinishedTasks(id)
end

function occurrence.cancelIfUnstarted(id)
  local record = shards.load(id)
  if not record then
    return single.cancelIfUnstarted(id)
  end
  local ids, count = shards.unfinished(id, record), #record.endings
  call.bytes = call.bytes - count * MIN_SHARD_COST
  local hasStarted = #ids < count
  for _, shard in ipairs(ids) do
    local task = require("tasks.state").load(shard)
    hasStarted = hasStarted or not task or task.started > 0
  end
  if not hasStarted then
    -- Without the record, the last shard's end does not start a queued occurrence.
    redis.call("HDEL", KEYS.shards, id)
    for _, shard in ipairs(ids) do
      single.cancelIfUnstarted(shard)
    end
    require("tasks.events")(id, VERDICT.CANCELLED)
  end
end

function occurrence.cost(name)
  local template = redis.call("HGET", KEYS.templates, name) or ""
  local count = countOf(template)
  call.bytes = call.bytes - #template
  return count and count * math.max(#template, MIN_SHARD_COST) or #template
end

return occurrence
