-- The lobby's index. `entries` is sorted by text, and `expiries` has the same members by time.
local entries, expiries, ticket = KEYS[1], KEYS[2], KEYS[3]
local action, now, call = ARGV[1], tonumber(ARGV[2]), cjson.decode(ARGV[3])

local PRUNED_AT_ONCE = 500 -- so that no call holds Redis for long
local MORE_TO_PRUNE = 0

local function remove(members)
  if #members > 0 then
    redis.call("ZREM", entries, unpack(members))
    redis.call("ZREM", expiries, unpack(members))
  end
end

local function add(members, expires_at)
  if #members == 0 or expires_at <= now then return end
  for _, member in ipairs(members) do
    redis.call("ZADD", entries, 0, member)
    redis.call("ZADD", expiries, expires_at, member)
  end
  -- The keys live as long as their last entry.
  local lifetime_ms = string.format("%d", math.max(expires_at - now, redis.call("PTTL", entries)))
  redis.call("PEXPIRE", entries, lifetime_ms)
  redis.call("PEXPIRE", expiries, lifetime_ms)
end

local function range(prefix, after, count)
  return redis.call("ZRANGEBYLEX", entries, "(" .. after, "(" .. prefix .. "~", "LIMIT", 0, count)
end

local expired = redis.call("ZRANGEBYSCORE", expiries, "-inf", now, "LIMIT", 0, PRUNED_AT_ONCE)
remove(expired)

if action == "update" then
  remove(call.remove)
  add(call.add, call.expires_at)
  return 1
end
if #expired == PRUNED_AT_ONCE then return MORE_TO_PRUNE end
if action == "read" then return range(call.prefix, call.after, call.count) end

local kept = redis.call("GET", ticket)
if kept and kept ~= call.record .. " " .. call.rejected then
  -- Written again, so that a WAIT that follows covers it.
  redis.call("PEXPIRE", ticket, string.format("%d", call.ticket_ms))
  return kept
end
local entry = range(call.prefix, call.prefix, 1)[1]
if entry then
  remove({ entry })
elseif #call.offer > 0 then
  add(call.offer, call.offer_expires_at)
  entry = call.offer[#call.offer]
else
  return false
end
kept = call.record .. " " .. entry
redis.call("SET", ticket, kept, "PX", string.format("%d", call.ticket_ms))
return kept
