-- +goose Up

-- An OpenID Connect issuer that vouches either for people or for CI jobs.
CREATE TABLE issuers (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text COLLATE "C" NOT NULL UNIQUE,
    url        text NOT NULL,
    for_jobs   boolean NOT NULL,
    audience   text NOT NULL,
    scopes     text[],
    name_claim text NOT NULL,
    lifetime   interval NOT NULL, -- of the tokens that a sign-in gives
    sealed     bytea NOT NULL, -- the client's secret
    UNIQUE (url, for_jobs)
);

-- A role for whoever signs in with some claims: in an environment or, without one, over all.
CREATE TABLE issuer_rules (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    issuer_id   bigint NOT NULL REFERENCES issuers ON DELETE CASCADE,
    condition   jsonb NOT NULL,
    environment bigint REFERENCES environments ON DELETE CASCADE,
    role        text NOT NULL,
    UNIQUE NULLS NOT DISTINCT (issuer_id, condition, environment)
);

-- Which user a person is. A row outlives its issuer, so that people stay who they were if that is added again.
CREATE TABLE identities (
    url     text NOT NULL,
    subject text NOT NULL,
    holder  text COLLATE "C" NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (url, subject)
);
CREATE INDEX ON identities (holder);

-- These are set for a token that a sign-in gave. It has the roles of those of its rules that still exist.
ALTER TABLE credentials
    ADD issuer_id bigint REFERENCES issuers ON DELETE CASCADE,
    ADD subject   text,
    ADD rules     bigint[];
CREATE INDEX ON credentials (issuer_id, subject) WHERE issuer_id IS NOT NULL;
