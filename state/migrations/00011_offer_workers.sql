-- +goose Up
-- Identifies the latest run of the offer's worker, which alone may write the offer's health.
ALTER TABLE offers ADD worker_run bigint NOT NULL DEFAULT 0;
