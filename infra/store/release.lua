-- Gives up locks and idempotency keys without committing. One that has since passed to another holder stays.
--
-- ARGV[i]  our token for KEYS[i]
for i, key in ipairs(KEYS) do
  if redis.call('GET', key) == ARGV[i] then redis.call('DEL', key) end
end
return 0
