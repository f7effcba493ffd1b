-- +goose Up

-- Times in which an environment takes no change. Whoever writes a row first locks the environment's.
CREATE TABLE freezes (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    id          bigint GENERATED ALWAYS AS IDENTITY,
    author      text NOT NULL,
    reason      text NOT NULL,
    starts      timestamptz NOT NULL,
    ends        timestamptz, -- NULL until it is lifted
    -- With a schedule it holds, between starts and ends, only for so many nanoseconds from each of the schedule's times.
    schedule    text NOT NULL,
    zone        text NOT NULL,
    length      bigint NOT NULL,
    PRIMARY KEY (environment, id)
);
