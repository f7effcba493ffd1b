-- +goose Up

-- Numbers the changes to what an environment has from others. Whatever changes its
-- offers, their grants and consumers, or its relations locks the environment's row first.
ALTER TABLE environments ADD last_exchange bigint NOT NULL DEFAULT 0;

CREATE TABLE offers (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    name        text COLLATE "C" NOT NULL,
    suspended   boolean NOT NULL DEFAULT false,
    -- The status and message of the environment's release, as consumers are told them.
    health      text NOT NULL DEFAULT '',
    message     text NOT NULL DEFAULT '',
    sealed      bytea NOT NULL,
    PRIMARY KEY (environment, name)
);

CREATE TABLE offer_replies (
    environment bigint NOT NULL,
    offer       text COLLATE "C" NOT NULL,
    key         text COLLATE "C" NOT NULL,
    sealed      bytea NOT NULL,
    PRIMARY KEY (environment, offer, key),
    FOREIGN KEY (environment, offer) REFERENCES offers ON DELETE CASCADE
);

-- A request that has left keeps its row, without a value, until the next scheduler starts.
CREATE TABLE offer_requests (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    offer       text COLLATE "C" NOT NULL,
    key         text COLLATE "C" NOT NULL,
    revision    bigint NOT NULL,
    sealed      bytea,
    PRIMARY KEY (environment, offer, key)
);
CREATE INDEX ON offer_requests (environment, revision);

-- A macaroon names a grant by its id, so it opens nothing that is made later under the same names.
CREATE TABLE offer_grants (
    id          uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    environment bigint NOT NULL,
    offer       text COLLATE "C" NOT NULL,
    consumer    text COLLATE "C" NOT NULL,
    grantee     bigint REFERENCES environments ON DELETE CASCADE, -- NULL for the holder of a token
    generation  bigint NOT NULL DEFAULT 1, -- rises when a token replaces revoked ones
    revoked     boolean NOT NULL DEFAULT false,
    suspended   boolean NOT NULL DEFAULT false,
    UNIQUE (environment, offer, consumer),
    FOREIGN KEY (environment, offer) REFERENCES offers ON DELETE CASCADE
);
CREATE INDEX ON offer_grants (grantee) WHERE grantee IS NOT NULL;

-- The relations that have registered under a grant.
CREATE TABLE offer_members (
    grant_id   uuid NOT NULL REFERENCES offer_grants ON DELETE CASCADE,
    name       text COLLATE "C" NOT NULL,
    relation   uuid NOT NULL,
    origin     uuid NOT NULL, -- the consumer's environment
    generation bigint NOT NULL,
    session    bigint NOT NULL DEFAULT 1, -- rises with each registration, and fences the calls of earlier ones
    expires    timestamptz NOT NULL, -- as its macaroon does
    watching   boolean NOT NULL DEFAULT true,
    refusal    text NOT NULL DEFAULT '', -- of its latest request
    PRIMARY KEY (grant_id, name),
    UNIQUE (grant_id, relation)
);

-- The relations that ended lately. A registration that was overtaken by its own
-- goodbye is refused by these, and operators see what became of a consumer.
CREATE TABLE offer_departures (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    grant_id    uuid NOT NULL,
    relation    uuid NOT NULL,
    offer       text COLLATE "C" NOT NULL,
    consumer    text COLLATE "C" NOT NULL,
    name        text COLLATE "C" NOT NULL, -- empty if it had not registered
    termination text NOT NULL, -- why the offering side ended it; empty if it left
    expires     timestamptz NOT NULL DEFAULT now() + interval '10 minutes',
    PRIMARY KEY (grant_id, relation)
);
CREATE INDEX ON offer_departures (environment, expires);

-- The tokens of other controllers' offers.
CREATE TABLE accepted_offers (
    environment bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    name        text COLLATE "C" NOT NULL,
    sealed      bytea NOT NULL,
    PRIMARY KEY (environment, name)
);

CREATE TABLE relations (
    id              uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    environment     bigint NOT NULL REFERENCES environments ON DELETE CASCADE,
    name            text COLLATE "C" NOT NULL,
    offer           text COLLATE "C" NOT NULL,
    sealed          bytea NOT NULL, -- its block, as the scheduler published it
    -- These are set before it first registers, so that its goodbye is never forgotten.
    grant_id        uuid,
    sealed_token    bytea,
    status          text NOT NULL DEFAULT 'joining',
    reason          text NOT NULL DEFAULT 'it has not registered with the offer yet',
    expected        boolean NOT NULL DEFAULT true, -- what it lacks is on its way
    health          text NOT NULL DEFAULT '',
    message         text NOT NULL DEFAULT '',
    revision        bigint NOT NULL,
    sealed_received bytea
);
CREATE UNIQUE INDEX ON relations (environment, name) WHERE status <> 'dying';
CREATE INDEX ON relations (environment, name);
CREATE INDEX ON relations (environment, revision);

-- end_grants ends the grants of an offer, to one consumer or to all, with their relations.
-- The caller has locked the environment's row and raised its last_exchange.
-- +goose StatementBegin
CREATE FUNCTION end_grants(env bigint, offer_name text, only_consumer text, why text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    ended uuid[] := ARRAY(
        SELECT id FROM offer_grants WHERE environment = env AND offer = offer_name AND consumer = coalesce(only_consumer, consumer));
BEGIN
    DELETE FROM offer_departures WHERE environment = env AND expires < now();
    INSERT INTO offer_departures (environment, grant_id, relation, offer, consumer, name, termination)
    SELECT env, g.id, m.relation, g.offer, g.consumer, m.name, why
    FROM offer_grants g JOIN offer_members m ON m.grant_id = g.id WHERE g.id = ANY (ended)
    ON CONFLICT (grant_id, relation) DO UPDATE SET termination = excluded.termination, expires = excluded.expires;

    UPDATE offer_requests SET sealed = NULL, revision = (SELECT last_exchange FROM environments WHERE id = env)
    WHERE environment = env AND offer = offer_name AND sealed IS NOT NULL
        AND (only_consumer IS NULL OR starts_with(key, only_consumer || '.'));

    DELETE FROM offer_grants WHERE id = ANY (ended);
    PERFORM pg_notify('reeve', 'grant/' || id) FROM unnest(ended) id;
    PERFORM pg_notify('reeve', 'exchange/' || env);
END $$;
-- +goose StatementEnd

-- save_published is the part of a scheduler's commit that others see. As a function, each of
-- its steps sees the one before, and all that was committed while the commit waited for its lock.
-- +goose StatementBegin
CREATE FUNCTION save_published(
    env bigint, exchange bigint, removed_offers text[], removed_relations text[],
    offer_names text[], offer_values bytea[],
    reply_offers text[], reply_keys text[], reply_values bytea[],
    relation_names text[], relation_offers text[], relation_values bytea[]
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    names_changed boolean := cardinality(removed_offers) + cardinality(removed_relations) > 0;
BEGIN
    IF cardinality(removed_offers) > 0 THEN
        PERFORM end_grants(env, name, NULL, 'the offer was removed') FROM unnest(removed_offers) name;
        DELETE FROM offers WHERE environment = env AND name = ANY (removed_offers);
    END IF;

    IF cardinality(removed_relations) > 0 THEN
        DELETE FROM relations
        WHERE environment = env AND name = ANY (removed_relations) AND (grant_id IS NULL OR status = 'terminated');
        UPDATE relations SET status = 'dying', reason = format('waiting for %s to drop its request', offer), sealed_received = NULL
        WHERE environment = env AND name = ANY (removed_relations) AND status <> 'dying';
    END IF;

    IF cardinality(offer_names) > 0 THEN
        UPDATE offers o SET sealed = given.sealed FROM unnest(offer_names, offer_values) given (name, sealed)
        WHERE o.environment = env AND o.name = given.name;
        INSERT INTO offers (environment, name, sealed) SELECT env, given.* FROM unnest(offer_names, offer_values) given
        ON CONFLICT DO NOTHING;
        names_changed := names_changed OR FOUND;
        PERFORM pg_notify('reeve', format('offer/%s/%s', name, env)) FROM unnest(offer_names) name;
    END IF;

    IF cardinality(reply_keys) > 0 THEN
        DELETE FROM offer_replies r USING unnest(reply_offers, reply_keys, reply_values) given (offer, key, sealed)
        WHERE r.environment = env AND r.offer = given.offer AND r.key = given.key AND given.sealed IS NULL;
        INSERT INTO offer_replies (environment, offer, key, sealed)
        SELECT env, given.* FROM unnest(reply_offers, reply_keys, reply_values) given (offer, key, sealed)
        WHERE given.sealed IS NOT NULL AND EXISTS (SELECT FROM offers o WHERE o.environment = env AND o.name = given.offer)
        ON CONFLICT (environment, offer, key) DO UPDATE SET sealed = excluded.sealed;
        PERFORM pg_notify('reeve', format('member/%s/%s/%s', offer, key, env)) FROM unnest(reply_offers, reply_keys) given (offer, key);
    END IF;

    IF cardinality(relation_names) > 0 THEN
        UPDATE relations r SET sealed = given.sealed FROM unnest(relation_names, relation_values) given (name, sealed)
        WHERE r.environment = env AND r.name = given.name AND r.status <> 'dying';
        INSERT INTO relations (environment, revision, name, offer, sealed)
        SELECT env, exchange, given.* FROM unnest(relation_names, relation_offers, relation_values) given
        ON CONFLICT DO NOTHING;
        names_changed := names_changed OR FOUND;
    END IF;
    PERFORM pg_notify('reeve', format('relation/%s/%s', name, env)) FROM unnest(removed_relations || relation_names) name;

    IF names_changed THEN
        PERFORM pg_notify('reeve', 'parties/' || env), pg_notify('reeve', 'exchange/' || env);
    END IF;
END $$;
-- +goose StatementEnd
