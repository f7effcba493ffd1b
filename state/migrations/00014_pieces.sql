-- +goose Up

-- A large file's row of contents has its size, and no bytes. Those are in pieces.
ALTER TABLE contents ADD size bigint;

CREATE TABLE pieces (
    content bytea NOT NULL REFERENCES contents ON DELETE CASCADE,
    number  integer NOT NULL, -- from 0
    sealed  bytea NOT NULL,
    PRIMARY KEY (content, number)
);
ALTER TABLE pieces ALTER sealed SET STORAGE EXTERNAL;
