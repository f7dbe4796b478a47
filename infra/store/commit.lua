-- Makes all of a command's writes, or none.
--
-- ARGV[1]  JSON. A `key` is an index into KEYS, and a number among a command's arguments is an index into ARGV.
--   fences   [[key, token]]               the lock and the idempotency key, which must still be ours
--   expects  [[[verb, key, ...], value]]  reads that must still give this value; '' stands for none
--   writes   [[verb, key, ...]]
--   log      {key, length, channel}
--   entries  [[field, value, ...]]        for the log; one that starts with an `event` is also published
--
-- Returns {'fenced'}, {'changed'} or {'committed', the indexes of the entries that could not be published}.
local plan = cjson.decode(ARGV[1])

local function from(first, list)
  for i = first, #list do
    if type(list[i]) == 'number' then list[i] = ARGV[list[i]] end
  end
  return unpack(list, first)
end

local function run(command)
  return redis.call(command[1], KEYS[command[2]], from(3, command))
end

for _, fence in ipairs(plan.fences) do
  if redis.call('GET', KEYS[fence[1]]) ~= fence[2] then return { 'fenced' } end
end
for _, expected in ipairs(plan.expects) do
  if tostring(run(expected[1]) or '') ~= from(2, expected) then return { 'changed' } end
end

for _, write in ipairs(plan.writes) do run(write) end

local unpublished = {}
for i, entry in ipairs(plan.entries) do
  redis.call('XADD', KEYS[plan.log.key], 'MAXLEN', '~', plan.log.length, '*', from(1, entry))
  -- A script is not rolled back, so a channel that the store's ACL forbids must not stop it half way.
  if entry[1] == 'event' and type(redis.pcall('PUBLISH', plan.log.channel, entry[2])) == 'table' then
    unpublished[#unpublished + 1] = i - 1
  end
end
return { 'committed', unpublished }
