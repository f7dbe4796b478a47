-- Claims a command's idempotency key, takes its locks and makes its reads, all atomically.
--
-- plan  A `key` is an index into KEYS.
--   claim  {key, token, ms}     an idempotency key; may be taken again with the same token
--   locks  [{key, token, ms}]   all are taken, or none; if the busy one `isOptional`, the reads are still made
--   reads  [[verb, key, ...]]   a read that fails returns its error as its value
--
-- Three verbs are our own:
--   GETOTHER key digest         like GET, but returns 1 instead of the value if the value has this SHA-1
--   TALLY key prefix            for an index: for each distinct start of two fields, the first entry and their number
--   LBETWEEN key from to limit  for a list whose entries start with rising numbers: the last entries in that range
--
-- Returns {'taken', holder}, {'busy'} or {the time in microseconds, values, 1 if an optional lock was busy}.
local claim = plan.claim

if claim then
  local holder = redis.call('GET', KEYS[claim.key])
  if holder and holder ~= claim.token then return { 'taken', holder } end
  redis.call('SET', KEYS[claim.key], claim.token, 'PX', claim.ms)
end

-- Returns the first lock that is busy, if there is one.
local function takeAll(locks)
  for i, lock in ipairs(locks) do
    if not redis.call('SET', KEYS[lock.key], lock.token, 'NX', 'PX', lock.ms) then
      for taken = 1, i - 1 do redis.call('DEL', KEYS[locks[taken].key]) end
      return lock
    end
  end
end

local busy = takeAll(plan.locks)
if busy and not busy.isOptional then return { 'busy' } end

local function tally(key, prefix)
  local counts, from = {}, '[' .. prefix
  while true do
    local first = redis.pcall('ZRANGEBYLEX', key, from, '+', 'LIMIT', 0, 1)[1]
    if not first or first:sub(1, #prefix) ~= prefix then return counts end
    from = '(' .. (first:match('^[^\t]*\t[^\t]*') or first) .. '\n'
    counts[#counts + 1] = first .. '\t' .. redis.call('ZLEXCOUNT', key, '[' .. first, from)
  end
end

-- A binary search for how many entries start with a number below `number`.
local function countBelow(key, length, number)
  local low, high = 0, length
  while low < high do
    local middle = math.floor((low + high) / 2)
    local found = tonumber(redis.call('LINDEX', key, middle):match('^%d+') or 0)
    if found < number then low = middle + 1 else high = middle end
  end
  return low
end

local function between(key, from, to, limit)
  local length = redis.pcall('LLEN', key)
  if type(length) ~= 'number' then return length end
  local past = countBelow(key, length, tonumber(to) + 1)
  local first = math.max(countBelow(key, past, tonumber(from)), past - tonumber(limit))
  return first < past and redis.call('LRANGE', key, first, past - 1) or {}
end

local values = {}
for i, read in ipairs(plan.reads) do
  if read[1] == 'GETOTHER' then
    local text = redis.pcall('GET', KEYS[read[2]])
    values[i] = type(text) == 'string' and redis.sha1hex(text) == read[3] and 1 or text
  elseif read[1] == 'TALLY' then
    values[i] = tally(KEYS[read[2]], read[3])
  elseif read[1] == 'LBETWEEN' then
    values[i] = between(KEYS[read[2]], unpack(read, 3))
  else
    values[i] = redis.pcall(read[1], KEYS[read[2]], unpack(read, 3))
  end
end
local time = redis.call('TIME')
return { tonumber(time[1]) * 1000000 + tonumber(time[2]), values, busy and 1 or 0 }
