-- +goose Up
-- The values of a release's ephemeral variables. The next release sets them to NULL.
ALTER TABLE releases ADD sealed_ephemeral bytea;
CREATE INDEX ON releases (environment) WHERE sealed_ephemeral IS NOT NULL;
