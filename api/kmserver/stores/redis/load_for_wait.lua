-- Read a room, so that a WAIT that follows covers what was read. WAIT counts only from its own
-- connection's last write, so this writes too: it sets the TTL that the room already has.
local key = KEYS[1]

local found = redis.call("GET", key)
local ttl_ms = redis.call("PTTL", key)
if ttl_ms > 0 then redis.call("PEXPIRE", key, ttl_ms) end
return found
