-- +goose Up

-- What a join token gives to a name that joins with it for the first time.
ALTER TABLE credentials ADD labels jsonb, ADD forget_after interval;

ALTER TABLE agents
    ADD labels       jsonb NOT NULL DEFAULT '{}',
    ADD forget_after interval, -- it is removed once it has been away so long
    ADD joined       timestamptz; -- null if that was not recorded
CREATE INDEX ON agents (environment) WHERE forget_after IS NOT NULL;

-- When the agent last connected or disconnected; null if that was not recorded.
ALTER TABLE presence ADD changed timestamptz;
