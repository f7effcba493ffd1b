-- +goose Up

-- An open pull request into the branch that an environment follows.
CREATE TABLE pulls (
    environment bigint NOT NULL REFERENCES sources ON DELETE CASCADE,
    number      bigint NOT NULL,
    head        text NOT NULL, -- its newest commit
    allowed     text NOT NULL DEFAULT '', -- the commit that an operator last allowed to be planned
    allowances  bigint NOT NULL DEFAULT 0,
    shown       jsonb NOT NULL, -- the proposal and the revision that its comment showed while it was open
    sealed      bytea NOT NULL, -- its status and the text of its plan
    PRIMARY KEY (environment, number)
);

ALTER TABLE sources ADD forge_error text NOT NULL DEFAULT '';

-- The pull request whose merge applies the proposal, or 0.
ALTER TABLE proposals ADD pull bigint NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX ON proposals (environment, pull) WHERE status = 'open' AND pull <> 0;
