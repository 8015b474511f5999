-- Format 1. Its first release has only `rooms`, and leaves the other tables alone.
BEGIN IMMEDIATE;

CREATE TABLE IF NOT EXISTS rooms (
    id TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, room BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS rooms_by_expiry ON rooms (expires_at);

CREATE TABLE IF NOT EXISTS archive (
    id TEXT NOT NULL, slot INTEGER NOT NULL, content BLOB NOT NULL, PRIMARY KEY (id, slot)
);
-- Not a foreign key, whose cascade would also follow each INSERT OR REPLACE of a room.
CREATE TRIGGER IF NOT EXISTS archive_goes_with_room AFTER DELETE ON rooms BEGIN
    DELETE FROM archive WHERE id = old.id;
END;

CREATE TABLE IF NOT EXISTS lobby (entry TEXT PRIMARY KEY, expires_at INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS lobby_by_expiry ON lobby (expires_at);

CREATE TABLE IF NOT EXISTS tickets (
    name TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, record TEXT NOT NULL, entry TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS tickets_by_expiry ON tickets (expires_at);

PRAGMA user_version = 1;
COMMIT;
