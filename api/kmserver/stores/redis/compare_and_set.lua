-- Store and publish a room if nobody else has written it. Returns 1, or else what is stored.
-- An empty `old` means that the room is new. Further arguments are for its archive, a hash.
local archive = KEYS[2]
local key, old, new, lifetime_ms, channel = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4]

-- The rest of the memory is kept for the games under way, which grow with every move.
local SHARE_FOR_NEW_ROOMS = 0.85

local function is_nearly_full()
  local info = redis.pcall("INFO", "memory") -- an access list may forbid it
  if type(info) ~= "string" then return false end
  local used = tonumber(info:match("used_memory:(%d+)"))
  local limit = tonumber(info:match("maxmemory:(%d+)") or 0)
  return limit > 0 and used > limit * SHARE_FOR_NEW_ROOMS
end

-- A script that fails is not rolled back, so this is asked before anything is stored.
local function may_publish()
  if redis.acl_check_cmd then return redis.acl_check_cmd("PUBLISH", channel, "") end
  return type(redis.pcall("PUBLISH", channel .. ":probe", "")) == "number" -- Redis 6
end

local found = redis.call("GET", key)
if found ~= (old ~= "" and old) then return found end
if not found and is_nearly_full() then
  return redis.error_reply("ERR Redis is near its maxmemory, so new rooms are refused")
end
if not may_publish() then
  return redis.error_reply("NOPERM the access list must allow PUBLISH on the channels km:room:*")
end
if archive then
  if #ARGV > 4 then redis.call("HSET", archive, unpack(ARGV, 5)) end
  redis.call("PEXPIRE", archive, lifetime_ms)
end
redis.call("SET", key, new, "PX", lifetime_ms)
redis.call("PUBLISH", channel, new)
return 1
