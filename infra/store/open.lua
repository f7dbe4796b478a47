-- Claims a command's idempotency key, takes its lock and makes its reads, all atomically.
--
-- ARGV[1]  JSON. A `key` is an index into KEYS.
--   claim  {key, token, ms}     an idempotency key; may be taken again with the same token
--   lock   {key, token, ms}     a party's lock
--   reads  [[verb, key, ...]]   a read that fails returns its error as its value
--
-- Two verbs are our own:
--   GETOTHER key digest         like GET, but returns 1 instead of the value if the value has this SHA-1
--   TALLY key                   for an index: each distinct start of two fields, and how many entries have that start
--
-- Returns {'taken', holder}, {'busy'} or {'ok', {seconds, microseconds}, values}.
local plan = cjson.decode(ARGV[1])
local claim, lock = plan.claim, plan.lock

if claim then
  local holder = redis.call('GET', KEYS[claim.key])
  if holder and holder ~= claim.token then return { 'taken', holder } end
  redis.call('SET', KEYS[claim.key], claim.token, 'PX', claim.ms)
end

if lock and not redis.call('SET', KEYS[lock.key], lock.token, 'NX', 'PX', lock.ms) then
  return { 'busy' }
end

local function tally(key)
  local counts, from = {}, '-'
  while true do
    local first = redis.pcall('ZRANGEBYLEX', key, from, '+', 'LIMIT', 0, 1)[1]
    if not first then return counts end
    local start = first:match('^[^\t]*\t[^\t]*') or first
    from = '(' .. start .. '\n'
    counts[#counts + 1] = start .. '\t' .. redis.call('ZLEXCOUNT', key, '[' .. start, from)
  end
end

local values = {}
for i, read in ipairs(plan.reads) do
  if read[1] == 'GETOTHER' then
    local text = redis.pcall('GET', KEYS[read[2]])
    values[i] = type(text) == 'string' and redis.sha1hex(text) == read[3] and 1 or text
  elseif read[1] == 'TALLY' then
    values[i] = tally(KEYS[read[2]])
  else
    values[i] = redis.pcall(read[1], KEYS[read[2]], unpack(read, 3))
  end
end
return { 'ok', redis.call('TIME'), values }
