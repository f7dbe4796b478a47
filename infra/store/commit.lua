-- Applies a command's writes, if it still holds its locks and the values that it read are unchanged.
--
-- plan  A `key` is an index into KEYS, and a number among a command's arguments is an index into ARGV.
--   fences   [[key, token]]               the lock and the idempotency key, which must still be ours
--   expects  [[[verb, key, ...], value]]  reads that must still give this value; '' stands for none
--   writes   [[verb, key, ...]]           the writes, including the event log's entries
--
-- Four verbs are our own:
--   SHA1 key                              returns the SHA-1 of the key's value
--   SPLICE key head tail middle           keeps the value's first `head` and last `tail` bytes, with `middle` between
--   LDROPUPTO key number                  removes a list's first entries, while they start with at most that number
--   HNOTE key field text now end mode     sets a hash's field to `end`, a tab and `text`, and removes the fields whose
--                                         end has passed; in mode GT, a text that is a greater number stays
--
-- Returns 'fenced', 'changed', 'committed' or, if a command has failed, {the number of writes made, the store's error}.
-- No store rolls a script back, so a write that fails leaves the earlier writes in place.

local function from(first, list)
  for i = first, #list do
    if type(list[i]) == 'number' then list[i] = ARGV[list[i]] end
  end
  return unpack(list, first)
end

local function dropUpTo(key, number)
  while true do
    local first = redis.pcall('LINDEX', key, 0)
    if type(first) ~= 'string' or tonumber(first:match('^%d+') or 0) > tonumber(number) then return first end
    redis.call('LPOP', key)
  end
end

local function note(key, field, text, now, endsAt, mode)
  local all = redis.pcall('HGETALL', key)
  if all.err then return all end
  for i = 1, #all, 2 do
    local oldEnd, oldText = all[i + 1]:match('^(%d+)\t(.*)')
    if tonumber(oldEnd or 0) <= tonumber(now) then
      redis.call('HDEL', key, all[i])
    elseif all[i] == field and mode == 'GT' and (tonumber(oldText) or 0) > tonumber(text) then
      text = oldText
    end
  end
  return redis.pcall('HSET', key, field, endsAt .. '\t' .. text)
end

local function call(verb, key, ...)
  if verb == 'LDROPUPTO' then return dropUpTo(key, ...) end
  if verb == 'HNOTE' then return note(key, ...) end
  if verb ~= 'SHA1' and verb ~= 'SPLICE' then return redis.pcall(verb, key, ...) end
  local text = redis.pcall('GET', key)
  if type(text) ~= 'string' then return text end
  if verb == 'SHA1' then return redis.sha1hex(text) end
  local head, tail, middle = ...
  return redis.pcall('SET', key, text:sub(1, tonumber(head)) .. middle .. text:sub(#text - tonumber(tail) + 1))
end

local function run(command)
  local reply = call(command[1], KEYS[command[2]], from(3, command))
  return reply, type(reply) == 'table' and reply.err
end

for _, fence in ipairs(plan.fences) do
  if redis.call('GET', KEYS[fence[1]]) ~= fence[2] then return 'fenced' end
end
for _, expected in ipairs(plan.expects) do
  local value, err = run(expected[1])
  if err then return { 0, err } end
  if tostring(value or '') ~= from(2, expected) then return 'changed' end
end
for i, write in ipairs(plan.writes) do
  local _, err = run(write)
  if err then return { i - 1, err } end
end
return 'committed'
