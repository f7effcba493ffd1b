-- +goose Up
-- Who halted or paused something, and when. Each is empty, or NULL, unless an operator did and it still is so.
ALTER TABLE environments ADD halted_by text NOT NULL DEFAULT '', ADD halted_at timestamptz;
ALTER TABLE agents ADD paused_by text NOT NULL DEFAULT '', ADD paused_at timestamptz;

-- The status that a resource had before its running action; see model.Run.Was.
ALTER TABLE resources ADD was text NOT NULL DEFAULT '';
CREATE INDEX ON resources (environment) WHERE paused OR was <> '';

-- The release that asked for a version, if that is an earlier one than it came about in.
ALTER TABLE versions ADD asked_in bigint NOT NULL DEFAULT 0;

ALTER TABLE requests ADD only_shown boolean NOT NULL DEFAULT false;
