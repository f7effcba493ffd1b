-- +goose Up

CREATE TABLE webhooks (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    name        text COLLATE "C" NOT NULL,
    created     timestamptz NOT NULL DEFAULT now(),
    format      text NOT NULL,
    types       text[], -- of the events that it wants; NULL for all
    sealed      bytea NOT NULL, -- its URL and its key
    delivered   timestamptz, -- when it last took a message

    -- The one message that is on its way, and how the attempts to deliver it have failed.
    message       jsonb,
    failures      integer NOT NULL DEFAULT 0,
    error         text NOT NULL DEFAULT '',
    failing_since timestamptz,
    retry_at      timestamptz,
    UNIQUE (environment, name)
);

-- What is in no message yet. A row is written with the change that it tells of.
CREATE TABLE webhook_events (
    webhook  bigint NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    type     text NOT NULL,
    subject  text NOT NULL,
    detail   text NOT NULL,
    happened timestamptz NOT NULL DEFAULT now(),
    due      timestamptz NOT NULL -- no message takes it earlier
);
CREATE INDEX ON webhook_events (webhook, due);

-- The release's latest status other than 'deploying', to which it returns with each retry or request.
ALTER TABLE releases ADD result text NOT NULL DEFAULT '';
UPDATE releases r SET result = r.status FROM environments e
WHERE (r.environment, r.number) = (e.id, e.release) AND r.status <> 'deploying';
