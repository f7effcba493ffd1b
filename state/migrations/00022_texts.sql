-- +goose Up

-- The long strings of an environment's resources and versions, once each. Older rows have theirs inside.
CREATE TABLE texts (
    environment bigint NOT NULL,
    hash        text COLLATE "C" NOT NULL,
    revision    bigint NOT NULL,  -- of the last commit that wrote it
    in_history  boolean NOT NULL, -- a version names it, so it stays for as long as the environment does
    sealed      bytea NOT NULL,
    PRIMARY KEY (environment, hash)
);
ALTER TABLE texts ALTER sealed SET STORAGE EXTERNAL;
CREATE INDEX ON texts (environment) WHERE NOT in_history;

-- The hashes of the texts that a row's sealed column lacks, or NULL.
ALTER TABLE resources ADD texts text[] COLLATE "C";
ALTER TABLE versions ADD texts text[] COLLATE "C";
CREATE INDEX ON resources (environment) WHERE texts IS NOT NULL;
