-- Runs several calls, one after the other. A call that fails does not stop the calls after it.
--
-- ARGV[1]  JSON: [[step, plan]], where the step is 'open', 'commit' or 'release'
--
-- Returns the reply or the error of each call.
local replies = {}
for i, call in ipairs(cjson.decode(ARGV[1])) do
  local isDone, reply = pcall(steps[call[1]], call[2])
  -- Some stores throw an error as a table, and others as its text.
  replies[i] = isDone and reply or { err = type(reply) == 'table' and reply.err or reply }
end
return replies
