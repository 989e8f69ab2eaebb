-- The snapshot migration. It only adds, and it can run any number of times.

CREATE TABLE IF NOT EXISTS workspace_artifacts (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    current_path TEXT, -- null once deleted
    kind TEXT NOT NULL,
    mime TEXT NOT NULL,
    current_digest TEXT,
    current_size INTEGER,
    current_mtime INTEGER,
    fingerprint TEXT, -- of the file when current_digest was taken
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    deleted_at INTEGER,
    UNIQUE (project_id, current_path)
);

CREATE TABLE IF NOT EXISTS chat_artifact_blobs (
    digest TEXT PRIMARY KEY,
    storage_key TEXT NOT NULL,
    byte_size INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    last_verified_at INTEGER,
    unreferenced_since INTEGER
);

CREATE TABLE IF NOT EXISTS chat_artifact_snapshots (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    workspace_artifact_id TEXT,
    source_path_at_capture TEXT NOT NULL,
    kind TEXT NOT NULL,
    mime TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('content', 'thumbnail')),
    -- The type belongs here and not to the blob: one blob may be a.png and a.svg at once.
    blob_mime TEXT NOT NULL,
    -- Set before the install, so that a pending row holds its blob against GC.
    digest TEXT REFERENCES chat_artifact_blobs,
    byte_size INTEGER,
    content_digest TEXT AS (CASE role WHEN 'content' THEN digest END),
    thumbnail_digest TEXT AS (CASE role WHEN 'thumbnail' THEN digest END),
    source_fingerprint TEXT, -- null when the bytes came from a provider
    run_id TEXT,
    media_task_id TEXT,
    capture_state TEXT NOT NULL CHECK (capture_state IN ('pending', 'ready', 'failed')),
    failure_code TEXT,
    created_at INTEGER NOT NULL,
    ready_at INTEGER,
    unreferenced_since INTEGER
);
CREATE INDEX IF NOT EXISTS snapshots_by_digest ON chat_artifact_snapshots (digest, project_id);
CREATE INDEX IF NOT EXISTS snapshots_by_project ON chat_artifact_snapshots (project_id);

CREATE TABLE IF NOT EXISTS message_artifacts (
    message_id TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    id TEXT NOT NULL,
    snapshot_id TEXT REFERENCES chat_artifact_snapshots ON DELETE SET NULL,
    workspace_artifact_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    display_policy TEXT NOT NULL,
    label_at_capture TEXT NOT NULL,
    html_version_id TEXT,
    PRIMARY KEY (message_id, ordinal),
    UNIQUE (message_id, label_at_capture)
);
CREATE INDEX IF NOT EXISTS refs_by_snapshot ON message_artifacts (snapshot_id);

-- Running totals, so that a quota costs one look-up. The scope is a project's id, or '' for the store.
CREATE TABLE IF NOT EXISTS chat_artifact_usage (scope TEXT PRIMARY KEY, bytes INTEGER NOT NULL);

CREATE TRIGGER IF NOT EXISTS blob_added AFTER INSERT ON chat_artifact_blobs BEGIN
    INSERT INTO chat_artifact_usage VALUES ('', new.byte_size)
    ON CONFLICT DO UPDATE SET bytes = bytes + new.byte_size;
END;

CREATE TRIGGER IF NOT EXISTS blob_removed AFTER DELETE ON chat_artifact_blobs BEGIN
    UPDATE chat_artifact_usage SET bytes = bytes - old.byte_size WHERE scope = '';
END;

CREATE TRIGGER IF NOT EXISTS blob_claimed BEFORE UPDATE OF digest ON chat_artifact_snapshots
WHEN new.digest IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM chat_artifact_snapshots WHERE digest = new.digest AND project_id = new.project_id
) BEGIN
    INSERT INTO chat_artifact_usage VALUES (new.project_id, new.byte_size)
    ON CONFLICT DO UPDATE SET bytes = bytes + new.byte_size;
END;

CREATE TRIGGER IF NOT EXISTS blob_released AFTER UPDATE OF digest ON chat_artifact_snapshots
WHEN old.digest IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM chat_artifact_snapshots WHERE digest = old.digest AND project_id = old.project_id
) BEGIN
    UPDATE chat_artifact_usage SET bytes = bytes - old.byte_size WHERE scope = old.project_id;
END;

CREATE TRIGGER IF NOT EXISTS snapshot_removed AFTER DELETE ON chat_artifact_snapshots
WHEN old.digest IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM chat_artifact_snapshots WHERE digest = old.digest AND project_id = old.project_id
) BEGIN
    UPDATE chat_artifact_usage SET bytes = bytes - old.byte_size WHERE scope = old.project_id;
END;

CREATE TRIGGER IF NOT EXISTS project_removed AFTER DELETE ON projects BEGIN
    DELETE FROM chat_artifact_usage WHERE scope = old.id;
END;
