-- +goose Up

CREATE TABLE users (
    name    text COLLATE "C" PRIMARY KEY,
    created timestamptz NOT NULL DEFAULT now()
);

-- A role in an environment, on a name in the registry, or, with neither, over all.
CREATE TABLE grants (
    holder      text COLLATE "C" NOT NULL REFERENCES users ON DELETE CASCADE,
    environment bigint REFERENCES environments ON DELETE CASCADE,
    registered  text COLLATE "C",
    role        text NOT NULL CHECK (role IN ('viewer', 'operator', 'admin')),
    CHECK (environment IS NULL OR registered IS NULL),
    UNIQUE NULLS NOT DISTINCT (holder, environment, registered)
);

INSERT INTO users (name) VALUES ('admin');
INSERT INTO grants (holder, role) VALUES ('admin', 'admin');

ALTER TABLE credentials
    ADD holder text COLLATE "C" REFERENCES users ON DELETE CASCADE, -- the user who has it, or who made a join token
    ADD parent bytea REFERENCES credentials ON DELETE CASCADE, -- the token that a session or its ticket came from
    ADD note text NOT NULL DEFAULT '';
CREATE INDEX ON credentials (parent) WHERE parent IS NOT NULL;
CREATE INDEX ON credentials (holder) WHERE holder IS NOT NULL;
UPDATE credentials SET holder = name WHERE kind = 'user';

-- A row is written before its call runs, and outlives its user and its environment.
CREATE TABLE audit (
    id               bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    started          timestamptz NOT NULL DEFAULT now(),
    actor            text COLLATE "C" NOT NULL,
    token            text NOT NULL,
    peer             text NOT NULL,
    call             text NOT NULL,
    environment      bigint,
    environment_name text NOT NULL,
    details          jsonb NOT NULL,
    outcome          text -- NULL until the call ends
);
CREATE INDEX ON audit (environment, id);
CREATE INDEX ON audit (actor, id);
