-- Releases locks and idempotency keys without committing. A key that now has another holder is left alone.
--
-- plan  [[key, token]]. A `key` is an index into KEYS.
for _, lease in ipairs(plan) do
  if redis.call('GET', KEYS[lease[1]]) == lease[2] then redis.call('DEL', KEYS[lease[1]]) end
end
return 0
