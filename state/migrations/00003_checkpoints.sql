-- +goose Up

-- A checkpoint outlives its environment, so no foreign key leads there.
CREATE TABLE checkpoints (
    id               text COLLATE "C" PRIMARY KEY,
    sequence         bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    environment      bigint NOT NULL,
    environment_name text COLLATE "C" NOT NULL,
    created          timestamptz NOT NULL DEFAULT now(),
    touched          timestamptz NOT NULL DEFAULT now(), -- when its writer last stored something, or it was deleted
    actor            text NOT NULL,
    cause            text NOT NULL,
    state            text NOT NULL DEFAULT 'active',
    reason           text NOT NULL DEFAULT '',
    release          bigint NOT NULL DEFAULT 0,
    deployed         boolean NOT NULL DEFAULT false,
    mark             text NOT NULL DEFAULT '', -- differs once the environment has changed
    sealed           bytea, -- its files and metadata; NULL unless it has any
    -- The count of its registrations. It is in this row so that a deletion which has
    -- waited for the row's lock sees it.
    registered       integer NOT NULL DEFAULT 0 CHECK (registered = 0 OR state = 'completed'),
    -- The count of deletions whose pins the janitor has yet to drop.
    deletions        integer NOT NULL DEFAULT 0
);
CREATE INDEX ON checkpoints (environment, sequence);
CREATE INDEX ON checkpoints (environment_name, sequence);
CREATE INDEX ON checkpoints (sequence) WHERE deletions > 0;
CREATE INDEX ON checkpoints (touched) WHERE state IN ('active', 'deleted');

-- Content is freed once it has neither a holding nor a pin.
CREATE TABLE pins (
    content    bytea NOT NULL REFERENCES contents,
    checkpoint text COLLATE "C" NOT NULL REFERENCES checkpoints,
    PRIMARY KEY (content, checkpoint)
);
CREATE INDEX ON pins (checkpoint);

-- A name's row stays when its versions are gone, so that no number is used twice.
CREATE TABLE registry_names (
    name         text COLLATE "C" PRIMARY KEY,
    last_version bigint NOT NULL,
    environment  bigint NOT NULL -- that the last version came from
);

CREATE TABLE registrations (
    name       text COLLATE "C" NOT NULL REFERENCES registry_names,
    version    bigint NOT NULL,
    checkpoint text COLLATE "C" NOT NULL REFERENCES checkpoints,
    created    timestamptz NOT NULL DEFAULT now(),
    actor      text NOT NULL,
    PRIMARY KEY (name, version)
);
CREATE INDEX ON registrations (checkpoint);

-- A release that was made from a checkpoint. The row outlives that release's actions
-- and its environment.
CREATE TABLE checkpoint_releases (
    environment      bigint NOT NULL,
    release          bigint NOT NULL,
    sequence         bigint GENERATED ALWAYS AS IDENTITY,
    checkpoint       text COLLATE "C" NOT NULL,
    environment_name text COLLATE "C" NOT NULL,
    author           text NOT NULL,
    position         bigint NOT NULL, -- after which its actions stand
    created          timestamptz NOT NULL DEFAULT clock_timestamp(),
    result           text NOT NULL DEFAULT 'deploying',
    ended            timestamptz,
    counts           jsonb NOT NULL DEFAULT '{}',
    PRIMARY KEY (environment, release)
);
CREATE INDEX ON checkpoint_releases (checkpoint, sequence);

-- A trigger runs after the whole of a scheduler's commit, and so sees its actions. Once
-- a release was deployed, later repairs are not its doing; and one that failed stays
-- failed unless a retry deploys it.
-- +goose StatementBegin
CREATE FUNCTION record_result() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE checkpoint_releases r SET result = NEW.status, ended = clock_timestamp(), counts = (
        SELECT coalesce(jsonb_object_agg(what, n), '{}') FROM (
            SELECT what, count(DISTINCT resource) AS n FROM actions a, LATERAL (VALUES
                (CASE WHEN a.kind <> 'read' AND a.change NOT IN ('', 'none') THEN a.change END),
                (CASE WHEN a.status IN ('failed', 'unavailable') THEN 'failed' END)) counted (what)
            WHERE a.environment = r.environment AND a.start_position > r.position AND a.release = r.release AND what IS NOT NULL
            GROUP BY what) tally)
    WHERE r.environment = NEW.environment AND r.release = NEW.number AND r.result NOT IN ('deployed', NEW.status)
        AND (r.result <> 'failed' OR NEW.status = 'deployed');
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER judged AFTER UPDATE OF status ON releases FOR EACH ROW
    WHEN (NEW.status <> 'deploying' AND NEW.status <> OLD.status) EXECUTE FUNCTION record_result();
