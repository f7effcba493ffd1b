-- +goose Up

-- The branch of a git repository that an environment follows. Whoever writes a row here first locks the environment's.
CREATE TABLE sources (
    environment bigint PRIMARY KEY REFERENCES environments ON DELETE CASCADE,
    settings    jsonb NOT NULL,
    sealed      bytea NOT NULL, -- the repository's token and the incoming webhook's secret

    -- It is new after each change of the source or a variable, and after each answer to a commit.
    turn    uuid NOT NULL DEFAULT gen_random_uuid(),
    due     boolean NOT NULL DEFAULT true, -- the source or a variable has changed since the last answer
    authors text[] NOT NULL, -- who made such changes, as far as no proposal or release has them yet

    -- The last commit that was answered, and what it became.
    commit_id     text NOT NULL DEFAULT '',
    commit_author text NOT NULL DEFAULT '',
    proposal      bigint NOT NULL DEFAULT 0,
    release       bigint NOT NULL DEFAULT 0,

    checked       timestamptz,
    error         text NOT NULL DEFAULT '',
    failing_since timestamptz
);

CREATE TABLE variables (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    name        text COLLATE "C" NOT NULL,
    author      text NOT NULL,
    changed     timestamptz NOT NULL DEFAULT now(),
    sealed      bytea NOT NULL,
    PRIMARY KEY (environment, name)
);

ALTER TABLE releases ADD commit_id text NOT NULL DEFAULT '', ADD commit_author text NOT NULL DEFAULT '';
ALTER TABLE proposals ADD coauthors text[];
