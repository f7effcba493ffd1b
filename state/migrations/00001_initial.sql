-- +goose Up

-- The one row holds the data key, wrapped under the master key, and the CA, sealed
-- under the data key like every column named "sealed".
CREATE TABLE keyring (
    single   boolean PRIMARY KEY DEFAULT true CHECK (single),
    data_key bytea NOT NULL,
    ca       bytea NOT NULL
);

CREATE TABLE controllers (
    id        text PRIMARY KEY,
    addresses text[] NOT NULL,
    expires   timestamptz NOT NULL
);

-- Whatever numbers something within an environment updates this row first, so
-- numbers rise in the order of commits.
CREATE TABLE environments (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    uuid     uuid NOT NULL DEFAULT gen_random_uuid(),
    name     text COLLATE "C" NOT NULL UNIQUE,
    created  timestamptz NOT NULL DEFAULT now(),
    settings jsonb NOT NULL DEFAULT '{}',
    halted   boolean NOT NULL DEFAULT false,

    owner    text,
    epoch    bigint NOT NULL DEFAULT 0,
    revision bigint NOT NULL DEFAULT 0,

    last_release  bigint NOT NULL DEFAULT 0,
    last_request  bigint NOT NULL DEFAULT 0,
    last_import   bigint NOT NULL DEFAULT 0, -- the newest request that adopts a state file
    last_position bigint NOT NULL DEFAULT 0,

    -- The scheduler's progress.
    release   bigint NOT NULL DEFAULT 0,
    request   bigint NOT NULL DEFAULT 0,
    status    text NOT NULL DEFAULT '',
    reason    text NOT NULL DEFAULT '',
    counts    jsonb NOT NULL DEFAULT 'null',
    warnings  text[],
    destroyed bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 50);

CREATE TABLE credentials (
    hash        bytea PRIMARY KEY,
    kind        text NOT NULL,
    name        text NOT NULL, -- of a user or an agent, or a glob over agents' names
    environment bigint REFERENCES environments ON DELETE CASCADE,
    issuer      bytea, -- the credential with which this one was obtained
    created     timestamptz NOT NULL DEFAULT now(),
    expires     timestamptz
);
CREATE INDEX ON credentials (environment, name);
CREATE INDEX ON credentials (expires) WHERE expires IS NOT NULL;

CREATE TABLE agents (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    name        text COLLATE "C" NOT NULL,
    enrolled    boolean NOT NULL DEFAULT false,
    paused      boolean NOT NULL DEFAULT false,
    -- The glob token that claimed the name, until the agent first connects.
    claimant    bytea,
    PRIMARY KEY (environment, name)
);
CREATE INDEX ON agents (environment) WHERE paused;

-- What each agent last found on its host. None of it is sensitive.
CREATE TABLE discoveries (
    environment bigint NOT NULL,
    agent       text COLLATE "C" NOT NULL,
    id          text COLLATE "C" NOT NULL,
    type        text NOT NULL,
    import_id   text NOT NULL,
    arguments   json NOT NULL,
    seen        timestamptz NOT NULL,
    PRIMARY KEY (environment, agent, id),
    FOREIGN KEY (environment, agent) REFERENCES agents ON DELETE CASCADE
);

-- Files and parts of releases, each stored once under a keyed hash.
CREATE TABLE contents (
    hash   bytea PRIMARY KEY,
    sealed bytea NOT NULL
);
ALTER TABLE contents ALTER sealed SET STORAGE EXTERNAL;

-- An environment can use, and learn of, only content that was given to it.
CREATE TABLE holdings (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    content     bytea NOT NULL REFERENCES contents,
    expires     timestamptz, -- of an upload, until a release uses it
    PRIMARY KEY (content, environment)
);
CREATE INDEX ON holdings (expires) WHERE expires IS NOT NULL;

CREATE TABLE releases (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    number      bigint NOT NULL,
    created     timestamptz NOT NULL,
    author      text NOT NULL,
    message     text NOT NULL,
    providers   jsonb NOT NULL,
    sealed      bytea NOT NULL, -- the seed, the workspace and the approval
    status      text NOT NULL DEFAULT 'deploying',
    reason      text NOT NULL DEFAULT '',
    PRIMARY KEY (environment, number)
);
CREATE INDEX ON releases (environment, number) WHERE status IN ('deploying', 'waiting');

-- A part is one variable or one stretch of a manifest. It belongs to the releases
-- from since up to, but without, until; so a release adds rows only for its changes.
CREATE TABLE release_parts (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    content     bytea NOT NULL,
    since       bigint NOT NULL,
    until       bigint,
    PRIMARY KEY (environment, since, content)
);
CREATE UNIQUE INDEX ON release_parts (environment, content) WHERE until IS NULL;

CREATE TABLE requests (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    id          bigint NOT NULL,
    created     timestamptz NOT NULL DEFAULT now(),
    kind        text NOT NULL,
    address     text NOT NULL,
    agent       text NOT NULL,
    approve     boolean NOT NULL,
    actor       text NOT NULL,
    sealed      bytea, -- what it imports, until it is done with
    PRIMARY KEY (environment, id)
);
CREATE INDEX ON requests (environment, id) WHERE sealed IS NOT NULL;

CREATE TABLE builds (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    source      text NOT NULL,
    build       text NOT NULL,
    version     text NOT NULL,
    created     timestamptz NOT NULL DEFAULT now(),
    schema      bytea NOT NULL,
    PRIMARY KEY (environment, source, build)
);

-- How far each environment's actions have been copied to its log file.
CREATE TABLE log_marks (
    environment bigint PRIMARY KEY REFERENCES environments ON DELETE CASCADE,
    position    bigint NOT NULL
);

-- The scheduler alone writes the tables below, always under the lock on its
-- environment's row. That does a foreign key's work without a check for each row.

CREATE TABLE resources (
    environment bigint NOT NULL,
    id          uuid NOT NULL,
    address     text COLLATE "C" NOT NULL,
    sort_key    bytea NOT NULL,
    type        text NOT NULL,
    agent       text COLLATE "C" NOT NULL,
    status      text NOT NULL,
    reason      text NOT NULL,
    declared    boolean NOT NULL,
    paused      boolean NOT NULL,
    release     bigint NOT NULL,
    sealed      bytea NOT NULL,
    PRIMARY KEY (environment, id)
) WITH (fillfactor = 70, toast_tuple_target = 4080);
ALTER TABLE resources ALTER sealed SET STORAGE EXTERNAL;
-- No index covers what an action changes, so most updates touch none.
CREATE INDEX ON resources (environment, sort_key, id);

-- The sort key that a resource had until a revision. A list that was begun before
-- then keeps the resource in that place.
CREATE TABLE renames (
    environment bigint NOT NULL,
    resource    uuid NOT NULL,
    revision    bigint NOT NULL,
    former_key  bytea NOT NULL,
    PRIMARY KEY (environment, resource, revision)
);

-- A trigger, so that the commits which rename nothing have nothing more to plan.
-- +goose StatementBegin
CREATE FUNCTION record_rename() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO renames SELECT OLD.environment, OLD.id, revision, OLD.sort_key FROM environments WHERE id = OLD.environment;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER renamed AFTER UPDATE ON resources FOR EACH ROW
    WHEN (OLD.sort_key <> NEW.sort_key) EXECUTE FUNCTION record_rename();

-- A resource's object from one commit on. Its range of releases ends where the next
-- version's begins, so a row is never updated.
CREATE TABLE versions (
    environment bigint NOT NULL,
    resource    uuid NOT NULL,
    revision    bigint NOT NULL,
    release     bigint NOT NULL,
    address     text COLLATE "C" NOT NULL,
    sort_key    bytea NOT NULL,
    type        text NOT NULL,
    agent       text COLLATE "C" NOT NULL,
    created     timestamptz NOT NULL,
    action      text NOT NULL,
    sealed      bytea, -- its value; NULL once the object is gone
    PRIMARY KEY (environment, resource, revision)
);
ALTER TABLE versions ALTER sealed SET STORAGE EXTERNAL;
CREATE INDEX ON versions (environment, sort_key, resource);

CREATE TABLE actions (
    environment    bigint NOT NULL,
    id             uuid NOT NULL,
    start_position bigint NOT NULL,
    end_position   bigint,
    resource       uuid NOT NULL,
    address        text COLLATE "C" NOT NULL,
    sort_key       bytea NOT NULL,
    type           text NOT NULL,
    agent          text COLLATE "C" NOT NULL,
    kind           text NOT NULL,
    cause          text NOT NULL,
    actor          text NOT NULL,
    release        bigint NOT NULL,
    started        timestamptz NOT NULL,
    status         text NOT NULL,
    ended          timestamptz,
    change         text NOT NULL,
    message        text NOT NULL,
    diff           jsonb,
    logs           jsonb,
    sealed         bytea, -- the fingerprint, which would help to guess a result's secrets
    PRIMARY KEY (environment, id)
);
CREATE INDEX ON actions (environment, start_position);
CREATE INDEX ON actions (environment, end_position) WHERE end_position IS NOT NULL;
CREATE INDEX ON actions (environment, start_position) WHERE end_position IS NULL;
CREATE INDEX ON actions (environment, sort_key, start_position);
CREATE INDEX ON actions (environment, ended) WHERE ended IS NOT NULL;

CREATE TABLE providers (
    environment bigint NOT NULL,
    hash        bytea NOT NULL, -- of the name, which may be too long for an index
    sealed      bytea NOT NULL,
    PRIMARY KEY (environment, hash)
);

CREATE TABLE outputs (
    environment bigint PRIMARY KEY,
    sealed      bytea NOT NULL
);

CREATE TABLE presence (
    environment bigint NOT NULL,
    agent       text COLLATE "C" NOT NULL,
    connected   boolean NOT NULL,
    draining    boolean NOT NULL,
    journal     text NOT NULL,
    hostname    text NOT NULL,
    version     text NOT NULL,
    PRIMARY KEY (environment, agent)
);
