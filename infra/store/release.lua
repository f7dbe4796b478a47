-- Releases locks and idempotency keys without committing. A key that now has another holder is left alone.
--
-- ARGV[i]  our token for KEYS[i]
for i, key in ipairs(KEYS) do
  if redis.call('GET', key) == ARGV[i] then redis.call('DEL', key) end
end
return 0
