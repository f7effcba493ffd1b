-- +goose Up

ALTER TABLE controllers
    -- Random for each run. It ends the application_name of that run's connections.
    ADD process  text NOT NULL DEFAULT '',
    ADD hostname text NOT NULL DEFAULT '',
    ADD version  text NOT NULL DEFAULT '',
    ADD since    timestamptz NOT NULL DEFAULT now(), -- it has renewed without a gap
    ADD resumed  boolean NOT NULL DEFAULT false,     -- since is the end of a gap, and not its first start
    ADD leaving  boolean NOT NULL DEFAULT false;

-- Rises with each change of owner. The epoch also does with each start of a scheduler.
ALTER TABLE environments ADD tenure bigint NOT NULL DEFAULT 0;
