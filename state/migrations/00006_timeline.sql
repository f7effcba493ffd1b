-- +goose Up

-- Why Reeve itself halted the environment; empty once an operator has resumed it.
ALTER TABLE environments ADD halt_reason text NOT NULL DEFAULT '';

-- The id of the backup that this database was restored from.
ALTER TABLE keyring ADD backup text NOT NULL DEFAULT '';

-- A term is one run of a scheduler. It holds the revisions after since, up to the next term's.
CREATE TABLE terms (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    since       bigint NOT NULL,
    id          text NOT NULL DEFAULT gen_random_uuid(),
    PRIMARY KEY (environment, since)
);
