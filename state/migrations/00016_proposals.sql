-- +goose Up
ALTER TABLE grants DROP CONSTRAINT grants_role_check, ADD CHECK (role IN ('viewer', 'planner', 'operator', 'admin'));

-- A change that waits for people. Whoever writes a row here or in reviews first locks the environment's.
CREATE TABLE proposals (
    environment    bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    number         bigint NOT NULL,
    created        timestamptz NOT NULL DEFAULT now(),
    author         text COLLATE "C" NOT NULL,
    title          text NOT NULL,
    message        text NOT NULL,
    status         text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'applied', 'rejected')),
    revision       bigint NOT NULL DEFAULT 1, -- rises when it is planned again and its changes differ
    base           jsonb, -- the release and the state import that its plan rests on; NULL for settings
    release        bigint NOT NULL DEFAULT 0, -- the one that it became
    sealed_effects bytea NOT NULL,
    -- These two are NULL once it is no longer open.
    sealed_change  bytea,
    files          bytea[], -- the uploads that it keeps from being purged
    PRIMARY KEY (environment, number)
);
CREATE INDEX ON proposals (environment, number) WHERE status = 'open';

-- An approval counts only for the revision that it was given for. A review outlives its user.
CREATE TABLE reviews (
    environment bigint NOT NULL,
    proposal    bigint NOT NULL,
    revision    bigint NOT NULL,
    reviewer    text COLLATE "C" NOT NULL,
    approves    boolean NOT NULL,
    comment     text NOT NULL,
    by_grant    boolean NOT NULL, -- the reviewer's role came from a row of grants, and not only with their token
    created     timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (environment, proposal, revision, reviewer, approves),
    FOREIGN KEY (environment, proposal) REFERENCES proposals ON DELETE CASCADE
);
