-- The chat product as it was before snapshots.

CREATE TABLE IF NOT EXISTS projects (
    id TEXT PRIMARY KEY,
    -- A member's copy of somebody else's project: its files came by sync, its blobs did not.
    mirrored INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE IF NOT EXISTS members (
    token_digest TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS members_by_project ON members (project_id);

CREATE TABLE IF NOT EXISTS conversations (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    title TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS conversations_by_project ON conversations (project_id);

CREATE TABLE IF NOT EXISTS messages (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    run_id TEXT,
    text TEXT NOT NULL,
    produced_files_json TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX IF NOT EXISTS messages_by_conversation ON messages (conversation_id, position);

CREATE TABLE IF NOT EXISTS html_versions (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    path TEXT NOT NULL,
    source BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS html_versions_by_project ON html_versions (project_id);
