--
-- PostgreSQL database dump
--

\restrict t6ADFuWF6gGAHVjWNuUFSW3E1tletDcbAtPJ0wEaIDhtzrpiE6T6EAHSKWDESM0

-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: end_grants(bigint, text, text, text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.end_grants(env bigint, offer_name text, only_consumer text, why text) RETURNS void
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: record_rename(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.record_rename() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO renames SELECT OLD.environment, OLD.id, revision, OLD.sort_key FROM environments WHERE id = OLD.environment;
    RETURN NULL;
END $$;


--
-- Name: record_result(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.record_result() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE checkpoint_releases r SET result = NEW.status, ended = clock_timestamp(), counts = (
        SELECT coalesce(jsonb_object_agg(what, n), '{}') FROM (
            SELECT what, count(DISTINCT resource) AS n FROM actions a, LATERAL (VALUES
                (CASE WHEN a.kind <> 'read' AND a.change NOT IN ('', 'none') THEN a.change END),
                (CASE WHEN a.status IN ('failed', 'unavailable') THEN 'failed' END)) counted (what)
            WHERE a.environment = r.environment AND a.start_position > r.position AND a.release = r.release AND what IS NOT NULL
            GROUP BY what) tally)
    WHERE r.environment = NEW.environment AND r.release = NEW.number AND r.result NOT IN ('deployed', NEW.status)
        AND (r.result <> 'failed' OR NEW.status = 'deployed');
    RETURN NULL;
END $$;


--
-- Name: save_published(bigint, bigint, text[], text[], text[], bytea[], text[], text[], bytea[], text[], text[], bytea[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.save_published(env bigint, exchange bigint, removed_offers text[], removed_relations text[], offer_names text[], offer_values bytea[], reply_offers text[], reply_keys text[], reply_values bytea[], relation_names text[], relation_offers text[], relation_values bytea[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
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


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accepted_offers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accepted_offers (
    environment bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    sealed bytea NOT NULL
);


--
-- Name: actions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.actions (
    environment bigint NOT NULL,
    id uuid NOT NULL,
    start_position bigint NOT NULL,
    end_position bigint,
    resource uuid NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    sort_key bytea NOT NULL,
    type text NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    cause text NOT NULL,
    actor text NOT NULL,
    release bigint NOT NULL,
    started timestamp with time zone NOT NULL,
    status text NOT NULL,
    ended timestamp with time zone,
    change text NOT NULL,
    message text NOT NULL,
    diff jsonb,
    logs jsonb,
    sealed bytea
);


--
-- Name: agents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.agents (
    environment bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    enrolled boolean DEFAULT false NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    claimant bytea
);


--
-- Name: audit; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit (
    id bigint NOT NULL,
    started timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL,
    peer text NOT NULL,
    call text NOT NULL,
    environment bigint,
    environment_name text NOT NULL,
    details jsonb NOT NULL,
    outcome text
);


--
-- Name: audit_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: builds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.builds (
    environment bigint NOT NULL,
    source text NOT NULL,
    build text NOT NULL,
    version text NOT NULL,
    created timestamp with time zone DEFAULT now() NOT NULL,
    schema bytea NOT NULL
);


--
-- Name: checkpoint_releases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.checkpoint_releases (
    environment bigint NOT NULL,
    release bigint NOT NULL,
    sequence bigint NOT NULL,
    checkpoint text NOT NULL COLLATE pg_catalog."C",
    environment_name text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL,
    "position" bigint NOT NULL,
    created timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    result text DEFAULT 'deploying'::text NOT NULL,
    ended timestamp with time zone,
    counts jsonb DEFAULT '{}'::jsonb NOT NULL
);


--
-- Name: checkpoint_releases_sequence_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.checkpoint_releases ALTER COLUMN sequence ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.checkpoint_releases_sequence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: checkpoints; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.checkpoints (
    id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    environment bigint NOT NULL,
    environment_name text NOT NULL COLLATE pg_catalog."C",
    created timestamp with time zone DEFAULT now() NOT NULL,
    touched timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    cause text NOT NULL,
    state text DEFAULT 'active'::text NOT NULL,
    reason text DEFAULT ''::text NOT NULL,
    release bigint DEFAULT 0 NOT NULL,
    deployed boolean DEFAULT false NOT NULL,
    mark text DEFAULT ''::text NOT NULL,
    sealed bytea,
    registered integer DEFAULT 0 NOT NULL,
    deletions integer DEFAULT 0 NOT NULL,
    CONSTRAINT checkpoints_check CHECK (((registered = 0) OR (state = 'completed'::text)))
);


--
-- Name: checkpoints_sequence_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.checkpoints ALTER COLUMN sequence ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.checkpoints_sequence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: contents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.contents (
    hash bytea NOT NULL,
    sealed bytea NOT NULL
);
ALTER TABLE ONLY public.contents ALTER COLUMN sealed SET STORAGE EXTERNAL;


--
-- Name: controllers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.controllers (
    id text NOT NULL,
    addresses text[] NOT NULL,
    expires timestamp with time zone NOT NULL,
    process text DEFAULT ''::text NOT NULL,
    hostname text DEFAULT ''::text NOT NULL,
    version text DEFAULT ''::text NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL,
    resumed boolean DEFAULT false NOT NULL,
    leaving boolean DEFAULT false NOT NULL
);


--
-- Name: credentials; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.credentials (
    hash bytea NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    environment bigint,
    issuer bytea,
    created timestamp with time zone DEFAULT now() NOT NULL,
    expires timestamp with time zone,
    holder text COLLATE pg_catalog."C",
    parent bytea,
    note text DEFAULT ''::text NOT NULL
);


--
-- Name: discoveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.discoveries (
    environment bigint NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    import_id text NOT NULL,
    arguments json NOT NULL,
    seen timestamp with time zone NOT NULL
);


--
-- Name: environments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.environments (
    id bigint NOT NULL,
    uuid uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    created timestamp with time zone DEFAULT now() NOT NULL,
    settings jsonb DEFAULT '{}'::jsonb NOT NULL,
    halted boolean DEFAULT false NOT NULL,
    owner text,
    epoch bigint DEFAULT 0 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    last_release bigint DEFAULT 0 NOT NULL,
    last_request bigint DEFAULT 0 NOT NULL,
    last_import bigint DEFAULT 0 NOT NULL,
    last_position bigint DEFAULT 0 NOT NULL,
    release bigint DEFAULT 0 NOT NULL,
    request bigint DEFAULT 0 NOT NULL,
    status text DEFAULT ''::text NOT NULL,
    reason text DEFAULT ''::text NOT NULL,
    counts jsonb DEFAULT 'null'::jsonb NOT NULL,
    warnings text[],
    destroyed bigint DEFAULT 0 NOT NULL,
    last_exchange bigint DEFAULT 0 NOT NULL,
    tenure bigint DEFAULT 0 NOT NULL,
    halt_reason text DEFAULT ''::text NOT NULL
)
WITH (fillfactor='50');


--
-- Name: environments_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.environments ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.environments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: grants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.grants (
    holder text NOT NULL COLLATE pg_catalog."C",
    environment bigint,
    registered text COLLATE pg_catalog."C",
    role text NOT NULL,
    CONSTRAINT grants_check CHECK (((environment IS NULL) OR (registered IS NULL))),
    CONSTRAINT grants_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'operator'::text, 'admin'::text])))
);


--
-- Name: holdings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.holdings (
    environment bigint NOT NULL,
    content bytea NOT NULL,
    expires timestamp with time zone
);


--
-- Name: keyring; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.keyring (
    single boolean DEFAULT true NOT NULL,
    data_key bytea NOT NULL,
    ca bytea NOT NULL,
    backup text DEFAULT ''::text NOT NULL,
    CONSTRAINT keyring_single_check CHECK (single)
);


--
-- Name: log_marks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.log_marks (
    environment bigint NOT NULL,
    "position" bigint NOT NULL
);


--
-- Name: offer_departures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.offer_departures (
    environment bigint NOT NULL,
    grant_id uuid NOT NULL,
    relation uuid NOT NULL,
    offer text NOT NULL COLLATE pg_catalog."C",
    consumer text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    termination text NOT NULL,
    expires timestamp with time zone DEFAULT (now() + '00:10:00'::interval) NOT NULL
);


--
-- Name: offer_grants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.offer_grants (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    environment bigint NOT NULL,
    offer text NOT NULL COLLATE pg_catalog."C",
    consumer text NOT NULL COLLATE pg_catalog."C",
    grantee bigint,
    generation bigint DEFAULT 1 NOT NULL,
    revoked boolean DEFAULT false NOT NULL,
    suspended boolean DEFAULT false NOT NULL
);


--
-- Name: offer_members; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.offer_members (
    grant_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    relation uuid NOT NULL,
    origin uuid NOT NULL,
    generation bigint NOT NULL,
    session bigint DEFAULT 1 NOT NULL,
    expires timestamp with time zone NOT NULL,
    watching boolean DEFAULT true NOT NULL,
    refusal text DEFAULT ''::text NOT NULL
);


--
-- Name: offer_replies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.offer_replies (
    environment bigint NOT NULL,
    offer text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    sealed bytea NOT NULL
);


--
-- Name: offer_requests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.offer_requests (
    environment bigint NOT NULL,
    offer text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    sealed bytea
);


--
-- Name: offers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.offers (
    environment bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    suspended boolean DEFAULT false NOT NULL,
    health text DEFAULT ''::text NOT NULL,
    message text DEFAULT ''::text NOT NULL,
    sealed bytea NOT NULL
);


--
-- Name: outputs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.outputs (
    environment bigint NOT NULL,
    sealed bytea NOT NULL
);


--
-- Name: pins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pins (
    content bytea NOT NULL,
    checkpoint text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: presence; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.presence (
    environment bigint NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    connected boolean NOT NULL,
    draining boolean NOT NULL,
    journal text NOT NULL,
    hostname text NOT NULL,
    version text NOT NULL
);


--
-- Name: providers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.providers (
    environment bigint NOT NULL,
    hash bytea NOT NULL,
    sealed bytea NOT NULL
);


--
-- Name: reeve_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.reeve_migrations (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);


--
-- Name: reeve_migrations_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.reeve_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.reeve_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: registrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.registrations (
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    checkpoint text NOT NULL COLLATE pg_catalog."C",
    created timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL
);


--
-- Name: registry_names; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.registry_names (
    name text NOT NULL COLLATE pg_catalog."C",
    last_version bigint NOT NULL,
    environment bigint NOT NULL
);


--
-- Name: relations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.relations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    environment bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    offer text NOT NULL COLLATE pg_catalog."C",
    sealed bytea NOT NULL,
    grant_id uuid,
    sealed_token bytea,
    status text DEFAULT 'joining'::text NOT NULL,
    reason text DEFAULT 'it has not registered with the offer yet'::text NOT NULL,
    expected boolean DEFAULT true NOT NULL,
    health text DEFAULT ''::text NOT NULL,
    message text DEFAULT ''::text NOT NULL,
    revision bigint NOT NULL,
    sealed_received bytea
);


--
-- Name: release_parts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.release_parts (
    environment bigint NOT NULL,
    content bytea NOT NULL,
    since bigint NOT NULL,
    until bigint
);


--
-- Name: releases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.releases (
    environment bigint NOT NULL,
    number bigint NOT NULL,
    created timestamp with time zone NOT NULL,
    author text NOT NULL,
    message text NOT NULL,
    providers jsonb NOT NULL,
    sealed bytea NOT NULL,
    status text DEFAULT 'deploying'::text NOT NULL,
    reason text DEFAULT ''::text NOT NULL
);


--
-- Name: renames; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.renames (
    environment bigint NOT NULL,
    resource uuid NOT NULL,
    revision bigint NOT NULL,
    former_key bytea NOT NULL
);


--
-- Name: requests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.requests (
    environment bigint NOT NULL,
    id bigint NOT NULL,
    created timestamp with time zone DEFAULT now() NOT NULL,
    kind text NOT NULL,
    address text NOT NULL,
    agent text NOT NULL,
    approve boolean NOT NULL,
    actor text NOT NULL,
    sealed bytea
);


--
-- Name: resources; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.resources (
    environment bigint NOT NULL,
    id uuid NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    sort_key bytea NOT NULL,
    type text NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL,
    reason text NOT NULL,
    declared boolean NOT NULL,
    paused boolean NOT NULL,
    release bigint NOT NULL,
    sealed bytea NOT NULL
)
WITH (fillfactor='70', toast_tuple_target='4080');
ALTER TABLE ONLY public.resources ALTER COLUMN sealed SET STORAGE EXTERNAL;


--
-- Name: terms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.terms (
    environment bigint NOT NULL,
    since bigint NOT NULL,
    id text DEFAULT gen_random_uuid() NOT NULL
);


--
-- Name: users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.users (
    name text NOT NULL COLLATE pg_catalog."C",
    created timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.versions (
    environment bigint NOT NULL,
    resource uuid NOT NULL,
    revision bigint NOT NULL,
    release bigint NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    sort_key bytea NOT NULL,
    type text NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    created timestamp with time zone NOT NULL,
    action text NOT NULL,
    sealed bytea
);
ALTER TABLE ONLY public.versions ALTER COLUMN sealed SET STORAGE EXTERNAL;


--
-- Data for Name: accepted_offers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.accepted_offers VALUES (3, 'elsewhere', '\x01a50a95bab786830cb58e5c28b6cfc4d296ac71fe6f961cc6f6835a71ba0937db1755c3f09f456f33b92af1dbce4e955507ce6235c22096a677341c6b2f11890cca12581d42acefafd35c57382d59387d638d7cd1cacc4b00544c893114645badae645c62c4ad5296168dd4348f584c17085bd90200ed7bd9ee4c86b60fab2729e24023dc3faab1afcb5a3fd7b8d40937affe8f1bd165ff4f48f4ce7c4d2387c0d39544d3c8820f2345d9aee5d92178979292a937b4b9cd7e3eb2693f9a9b4a7e8ae4f51c3f2d4f776483e2ff0a97d6f3bf06f68366d6f4bc10b3d6059d470c8947d71d8e89b062880ea9fe8a82c6d8730add54bb8fbb5556da2ce3679e7b7cb5efed26d8696c943ba83fd68caddd6d66060f9cf239f7d2bed5cf3f0969f4be14bfa0ead8e8bd4a9d3de1ef5aad3494c63af3c6c31f74feecbf818ed8f68e');


--
-- Data for Name: actions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.actions VALUES (1, 'b733f260-bb31-46f1-9ba2-eb64f29ba27c', 1, 9, '54fb7c28-6a44-4adf-ac59-c73c34ec1f60', 'host_directory.www', '\x686f73745f6469726563746f72792e777777', 'host_directory', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:29.955086+00', 'deployed', '2026-12-25 09:39:30.154915+00', 'created', '', '[{"path": "mode", "after": "\"0750\"", "before": "null"}, {"path": "path", "after": "\"/tmp/reeve-baseline/www\"", "before": "null"}]', '[{"time": "2026-12-25T09:39:30.085653287Z", "level": "info", "message": "made /tmp/reeve-baseline/www"}, {"time": "2026-12-25T09:39:30.08577607Z", "level": "info", "message": "created"}]', '\x019afb7a07cd30d41d97b30d4d2a7a24b96e12a5e826bf6bc29eb27428c0dfb20ae2234cdc863336fc4c01e9a5ab52562d4054b23a578929d3615e6244f206013c58b272c94bec75d6e729a9755f');
INSERT INTO public.actions VALUES (1, '0e87edc1-92ff-4be6-8498-3d8760ab526b', 7, 10, '5cdda16c-a064-40e7-bf8b-aadf6343f2ce', 'terraform_data.kept', '\x7465727261666f726d5f646174612e6b657074', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:29.955086+00', 'deployed', '2026-12-25 09:39:30.189319+00', 'created', '', '[{"path": "id", "after": "\"e27abf54-4a82-4870-9ae1-aa61894d3cfa\"", "before": "null"}]', '[{"time": "2026-12-25T09:39:30.104530286Z", "level": "info", "message": "created"}]', '\x01630cb0f30f8f42d8d6d85ff9996799ce9b9dff54aaefd7d02fa7c61b501a19e27f1d71b45ef0954202e018a7fa896bf2021320f5acdab634cc4755b3550591c620eec05a08b59e258112fef474');
INSERT INTO public.actions VALUES (1, '17d1762e-e199-4605-a6e4-1e5a6cdd2453', 6, 11, '5d70e70d-560f-4e54-b568-7e1ccff00002', 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:29.955086+00', 'deployed', '2026-12-25 09:39:30.189336+00', 'created', '', '[{"path": "id", "after": "\"c5568d35-dd30-40b3-a33c-ed63317efcd4\"", "before": "null"}]', '[{"time": "2026-12-25T09:39:30.104635513Z", "level": "info", "message": "created"}]', '\x013f0ff9003ab9645a617ed233dbb69fdabce1084563faa55f65a97101db13979d48d8d8ded7294d2b9f9aa1b952abe0a864689e93ca2587858800b2b1a6bd754800c8796e9934c5f043fc88f2a9');
INSERT INTO public.actions VALUES (1, 'c30d1753-c4d3-4cf3-a8ad-91f7b69d5bc9', 5, 12, 'ac66f642-8eff-443e-b622-2a47c892c975', 'terraform_data.before', '\x7465727261666f726d5f646174612e6265666f7265', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:29.955086+00', 'deployed', '2026-12-25 09:39:30.189346+00', 'created', '', '[{"path": "id", "after": "\"5475948b-25f8-4580-ba1e-d06bc3600a1d\"", "before": "null"}, {"path": "input[0]", "after": "1.5", "before": "null"}, {"path": "input[1]", "after": "true", "before": "null"}, {"path": "output[0]", "after": "1.5", "before": "null"}, {"path": "output[1]", "after": "true", "before": "null"}]', '[{"time": "2026-12-25T09:39:30.104823224Z", "level": "info", "message": "created"}]', '\x0140ad3c60859a7b5215cb8825faf4686e96d2de6b1f95023b355b09c700515af03d5cf71cd940ff190c22e4fa84b37fa756ce4dbb19a616c5a8641c41f92c623080ac5faa9a2b9a6d704fc89b6a');
INSERT INTO public.actions VALUES (1, '3be2340f-2f92-43a7-a88d-506a851baec3', 8, 13, '15b19a8f-5e72-4d83-8d6b-ab8fd8faf604', 'module.page["café"].host_file.this', '\x6d6f64756c652e706167655b0022636166c3a9225d2e686f73745f66696c652e74686973', 'host_file', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:30.15504+00', 'deployed', '2026-12-25 09:39:30.3547+00', 'created', '', '[{"path": "content", "after": "\"blue cefce014009ab7671bc29ce911d55de87a552158f43b90b044c37b5cd0da118f bfdeaeb08cffb6a36438bcd12dda25417e3cdd36f1e7e482a2849d539225288b\"", "before": "null"}, {"path": "path", "after": "\"/tmp/reeve-baseline/www/café.txt\"", "before": "null"}, {"path": "sha256", "after": "\"88731e23d70abd3827660aff0795acc5f20de79f66c41068ce947e94b52aeb96\"", "before": "null"}]', '[{"time": "2026-12-25T09:39:30.29463401Z", "level": "info", "message": "wrote /tmp/reeve-baseline/www/café.txt"}, {"time": "2026-12-25T09:39:30.29847387Z", "level": "info", "message": "created"}]', '\x017cb2aafae814ee691cff9b5c92f8649424864374ed2a8003dee9aabc4d488940472c7ad2a4c0725aeb78e6615bbd7015e2713e2dcdeb010cfe69558d4edd4f4dc351971ef5e0e5f51d76d226de');
INSERT INTO public.actions VALUES (1, '431ac4ea-852d-4082-9a41-61158f98f7aa', 2, 14, 'bd7d2b8a-9a04-4050-af04-a78c98b4f50d', 'host_process.sleeper', '\x686f73745f70726f636573732e736c6565706572', 'host_process', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:29.955086+00', 'deployed', '2026-12-25 09:39:30.451128+00', 'created', '', '[{"path": "command[0]", "after": "\"/bin/sleep\"", "before": "null"}, {"path": "command[1]", "after": "\"600\"", "before": "null"}, {"path": "dir", "after": "\"/\"", "before": "null"}, {"path": "environment.MOOD", "after": "\"calm\"", "before": "null"}, {"path": "running", "after": "true", "before": "null"}]', '[{"time": "2026-12-25T09:39:30.130180864Z", "level": "info", "message": "started; its output goes to /tmp/reeve-baseline/agent/processes/bd7d2b8a-9a04-4050-af04-a78c98b4f50d.log"}, {"time": "2026-12-25T09:39:30.413622683Z", "level": "info", "message": "created"}]', '\x01b837f1054e7e11ba7462697c285e6f03ee46d7a76cb11f01a9b9d18270dfffcbdad4aeb52c0ae271d19a4ded7eed1a4912e6ba004eca26ba616d6cae1d2c12efa2db679820bb2430511fed5002');
INSERT INTO public.actions VALUES (1, '48d7d763-6dc3-4ca1-8c08-dbaa14876b80', 4, 16, 'c7e75018-eb38-40f7-a333-5363a48e3368', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:29.955086+00', 'deployed', '2026-12-25 09:39:30.584014+00', 'created', '', '[{"path": "id", "after": "\"kcp4hnthejck\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"old\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "size", "after": "1", "before": "null"}]', '[{"time": "2026-12-25T09:39:30.571017957Z", "level": "info", "message": "created"}]', '\x017ab3607009cc87dd4574ee6d8240d6ea75c4edc53693f7315a64b51589d46eab32b714e7f0fef63eafc1e145ee08209b2ff9213c5837bd3ddb3814b0b65607b8920fab890adfc21fef4889152a');
INSERT INTO public.actions VALUES (1, 'fa196e47-f78b-4053-adf8-e373cece5dd6', 3, 17, '1bcedbfd-29e4-4dc3-955a-67ade9ba7f80', 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:29.955086+00', 'deployed', '2026-12-25 09:39:30.600959+00', 'created', '', '[{"path": "id", "after": "\"k3rcpru4644u\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"full\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "rule[0].id", "after": "\"k3rcpru4644u\"", "before": "null"}, {"path": "rule[0].port", "after": "443", "before": "null"}, {"path": "secret", "after": "(sensitive)", "before": "null"}, {"path": "size", "after": "9007199254740993", "before": "null"}, {"path": "tags.tier", "after": "\"gold\"", "before": "null"}, {"path": "value", "after": "\"first\"", "before": "null"}]', '[{"time": "2026-12-25T09:39:30.594758945Z", "level": "info", "message": "created"}]', '\x01af0ff30bc18fa0833395c431a9a26b80fc35623a88c991aee9be2159c490929eb552007cd33d97d4e610ca47a875b521e61b092892fa031f9b10ca1c1e53d207bdfa100245ed5efe9ae41d56d1');
INSERT INTO public.actions VALUES (1, '71dadd38-e671-4104-9fed-8bcabe111abf', 15, 18, 'b23e21c2-3de1-41d9-a104-ab34193ff831', 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:30.600985+00', 'deployed', '2026-12-25 09:39:30.661286+00', 'created', '', '[{"path": "command[0]", "after": "\"./greet.sh\"", "before": "null"}, {"path": "destroy_command", "after": "\"echo goodbye\"", "before": "null"}, {"path": "stdout", "after": "\"hello\\n\"", "before": "null"}]', '[{"time": "2026-12-25T09:39:30.634575482Z", "level": "info", "message": "stdout: hello"}, {"time": "2026-12-25T09:39:30.638808909Z", "level": "info", "message": "created"}]', '\x01a3071556fb93dfd176caf37913a0f9d999fc6804171dbfa93a204e6491a0a60e7eaf320e79e0c89f7b1a1fde4aa71726ebd97fd8b2472803818a7c61ab7dc373c0739275615688d5c2fef194d6');
INSERT INTO public.actions VALUES (1, '5480e1b1-767a-4235-bedf-0d08a0b5a04c', 19, 20, '724d49a9-732e-44b1-82f1-183ce79f961f', 'terraform_data.account["shop.db"]', '\x7465727261666f726d5f646174612e6163636f756e745b002273686f702e6462225d', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:31.44075+00', 'deployed', '2026-12-25 09:39:31.556238+00', 'created', '', '[{"path": "id", "after": "\"5bf18434-f92a-4ac7-85ff-6146ad8858fc\"", "before": "null"}, {"path": "input", "after": "20", "before": "null"}, {"path": "output", "after": "20", "before": "null"}]', '[{"time": "2026-12-25T09:39:31.520938647Z", "level": "info", "message": "created"}]', '\x01c0ca44d344f95b24e8c3b8a28ddd6becc5e2d89a0bde26f0649e9d7fe4a3cf7acf1162f95b2edc48bc242b0df4dac06f9969912b6a9dfba3bc08d39905abc04954664e44221e08cf900c50fe8e');
INSERT INTO public.actions VALUES (1, '9b8121e5-3c9a-4a1e-b6af-fa6148de8245', 22, 24, '5d70e70d-560f-4e54-b568-7e1ccff00002', 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', 'destroy', 'release', 'admin', 2, '2026-12-25 09:39:32.062879+00', 'deployed', '2026-12-25 09:39:32.142551+00', 'destroyed', '', '[{"path": "id", "after": "null", "before": "\"c5568d35-dd30-40b3-a33c-ed63317efcd4\""}]', '[{"time": "2026-12-25T09:39:32.130899868Z", "level": "info", "message": "destroyed"}]', '\x019d810791bb313054ac33f8202dd70ec38089b1a9d6be4de3a58bf1784b1c613f9b2f1d041d94e9c913d0003caf9ede16192cec03dd68141dd45d079585fa3d27fdf15a9f7e9ebec0f1e0f4d839c4cd');
INSERT INTO public.actions VALUES (1, 'b688c4a6-f2e6-4893-844b-a261e4bd7a48', 21, 25, '1bcedbfd-29e4-4dc3-955a-67ade9ba7f80', 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', 'deploy', 'release', 'admin', 2, '2026-12-25 09:39:32.062879+00', 'deployed', '2026-12-25 09:39:32.211729+00', 'updated', '', '[{"path": "revision", "after": "2", "before": "1"}, {"path": "value", "after": "\"second\"", "before": "\"first\""}]', '[{"time": "2026-12-25T09:39:32.201881301Z", "level": "info", "message": "updated"}]', '\x012e3499a398e57d081a0267cd8651f261a76eb26e4ec5de33e7857ad33a7499ef1b207684bdd2e6f7f50243425684dd50885810478d08121fb5384518a246ec80527c7daa7088b565ef44b22945');
INSERT INTO public.actions VALUES (1, '3dad12f8-40c0-4f0c-9407-ad5fa560b92c', 27, 28, 'e2499854-0c45-4f81-99a2-3639dd38d7b0', 'test_object.uncertain', '\x746573745f6f626a6563742e756e6365727461696e', 'test_object', 'default', 'deploy', 'release', 'admin', 4, '2026-12-25 09:39:33.33508+00', 'uncertain', '2026-12-25 09:39:33.896427+00', 'none', 'the agent stopped while creating the object', NULL, '[{"time": "2026-12-25T09:39:33.401693103Z", "level": "info", "message": "began creating the object"}]', '\x01dbecb2867a9970d8b511008556c0cddc41b9eaeccc95b2a55193be0a2c43ebe56b5e4d4e0c73454989ee9136732e18932dfb63111f45cba7f5d3a80bb5cc4b8b53a0f4470aa6fdd4b4eaef9e');
INSERT INTO public.actions VALUES (1, 'a69d8943-1a38-4e67-9622-1d0f1d46d8be', 29, 32, 'c7e75018-eb38-40f7-a333-5363a48e3368', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'deploy', 'release', 'admin', 5, '2026-12-25 09:39:34.947587+00', 'pending', '2026-12-25 09:39:35.413234+00', 'none', 'the object must be replaced: name cannot be changed in place', '[{"path": "id", "after": "(known after apply)", "before": "\"kcp4hnthejck\""}, {"path": "key", "after": "(known after apply)", "before": "(sensitive)"}, {"path": "name", "after": "\"new\"", "before": "\"old\"", "replaces": true}, {"path": "revision", "after": "(known after apply)", "before": "1"}, {"path": "size", "after": "(known after apply)", "before": "1"}]', '[{"time": "2026-12-25T09:39:35.394262467Z", "level": "info", "message": "the object must be replaced: name cannot be changed in place"}]', '\x01f1cd2b0ad666a463d301d21ba13afc9ee8b02beadd571f2f4cf2cc7241ec7cb29be63c38161ebb153f3d6bd18ec394140f05f0cee09d649cb20f3ed9c3b87504b319e7ad710966fbaaefc14345');
INSERT INTO public.actions VALUES (1, 'a9c48d94-c18d-416f-b986-d472e64ed5fd', 30, 34, '7a72a8d2-52b9-403c-ac91-696349606012', 'test_object.tainted', '\x746573745f6f626a6563742e7461696e746564', 'test_object', 'default', 'deploy', 'release', 'admin', 5, '2026-12-25 09:39:34.947587+00', 'failed', '2026-12-25 09:39:35.438951+00', 'created', 'creating: Test provider: injected fault fail-partly', '[{"path": "id", "after": "\"owqnxlgg5mtj\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"tainted\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "size", "after": "1", "before": "null"}]', '[{"time": "2026-12-25T09:39:35.399981872Z", "level": "info", "message": "deploy failed after the object was created"}, {"time": "2026-12-25T09:39:35.399995522Z", "level": "error", "message": "creating: Test provider: injected fault fail-partly"}]', '\x0146553aa01fbd9a4583b442608dbe4e68d799d4572afb019300f3d0b7bc25f838165b8f45e330a89c539066995a5f7292c5b85389298e47e3a369bb1a800f856b9045af99b6931fd5f094e7');
INSERT INTO public.actions VALUES (1, 'ce919cd7-9e4e-4828-b46b-afafedf093cf', 23, 26, 'b23e21c2-3de1-41d9-a104-ab34193ff831', 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', 'deploy', 'event', '', 2, '2026-12-25 09:39:32.211751+00', 'deployed', '2026-12-25 09:39:32.259536+00', 'updated', '', NULL, '[{"time": "2026-12-25T09:39:32.248762961Z", "level": "info", "message": "stdout: hello"}, {"time": "2026-12-25T09:39:32.249949101Z", "level": "info", "message": "updated"}]', '\x0119351df6fb658a1d640c70769fd7e713a070aeb43b9d3e6f2ec99a4b5a971fe03281cb78dd6ca5374760bc032b25320359d8f08c6e2b9df6a44ad90e27f9ae831f76c357184a1217eeec345943');
INSERT INTO public.actions VALUES (1, 'b710e086-be3a-4967-bc06-1adaf814a7b3', 31, 35, 'c7e75018-eb38-40f7-a333-5363a48e3368', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'deploy', 'release', 'admin', 5, '2026-12-25 09:39:35.413265+00', 'deployed', '2026-12-25 09:39:35.511341+00', 'created', '', '[{"path": "id", "after": "\"nf4px2lpuhno\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"new\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "size", "after": "1", "before": "null"}]', '[{"time": "2026-12-25T09:39:35.498969908Z", "level": "info", "message": "created"}]', '\x01e606c7882589259fc3f245e62cd5baadc957fd450907f9e876e46353389e0dd2827124e29a1d3ab6eec1743971fcfc104a747a8a145800aa3612684bca4ab1639c63c1939b9b7e458b843d840e');
INSERT INTO public.actions VALUES (1, '25bca077-ee3c-49db-81f8-930cd4fe9b68', 33, 36, 'c7e75018-eb38-40f7-a333-5363a48e3368', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'destroy', 'release', 'admin', 5, '2026-12-25 09:39:35.51137+00', 'failed', '2026-12-25 09:39:35.579029+00', 'none', 'destroying: Test provider: injected fault fail', NULL, '[{"time": "2026-12-25T09:39:35.567621984Z", "level": "info", "message": "destroy failed"}, {"time": "2026-12-25T09:39:35.567631579Z", "level": "error", "message": "destroying: Test provider: injected fault fail"}]', '\x01348df39c6c8976c826359f2252bce6d4fba3e2327e305fde91d85adccdba7fe3031e2fb2aee3bbda30643f92c86321379c002b0d8a17e3b3618d495deac947d36983821217250869');
INSERT INTO public.actions VALUES (4, '30473d17-52e9-4064-946c-4cb39456aef8', 1, NULL, '8bc9755c-89d2-4d8a-9d65-bab372145793', 'test_object.cut_off', '\x746573745f6f626a6563742e6375745f6f6666', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:41.074864+00', 'deploying', NULL, 'none', '', NULL, NULL, NULL);
INSERT INTO public.actions VALUES (4, 'dad79a34-2cca-4346-bc29-c3ff3daeb3a3', 2, NULL, '063016db-457c-476c-8879-5b6fbefb840f', 'test_object.unreported', '\x746573745f6f626a6563742e756e7265706f72746564', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 09:39:41.074864+00', 'deploying', NULL, 'none', '', NULL, NULL, NULL);


--
-- Data for Name: agents; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.agents VALUES (1, 'default', true, false, NULL);
INSERT INTO public.agents VALUES (3, 'default', false, true, NULL);
INSERT INTO public.agents VALUES (4, 'default', true, false, NULL);


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-25 09:39:28.210873+00', '(controller)', '', '', 'CreateToken', NULL, '', '{"user": "admin", "token_id": "55ea7e9228fb"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (2, '2026-12-25 09:39:28.643315+00', 'admin', '55ea7e9228fb', '127.0.0.1:39724', 'CreateJoinToken', 1, 'default', '{"name": "default", "lifetime": "24h0m0s"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (3, '2026-12-25 09:39:28.899805+00', '(join default)', 'a3c2370d0dc1', '127.0.0.1:39738', 'Join', 1, 'default', '{"name": "default"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (4, '2026-12-25 09:39:29.309517+00', 'admin', '55ea7e9228fb', '127.0.0.1:39766', 'UpdateEnvironment', 1, 'default', '{"settings": "checkpoint_interval=0,destroy_limit=7,workspace=blue", "environment_id": "d8e81ff7-905a-49f4-a443-7c745c1eef0e"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (5, '2026-12-25 09:39:29.558733+00', 'admin', '55ea7e9228fb', '127.0.0.1:39782', 'CreateRelease', 1, 'default', '{"release": "1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (6, '2026-12-25 09:39:30.872746+00', 'admin', '55ea7e9228fb', '127.0.0.1:39784', 'CreateEnvironment', 2, 'shop', '{"environment_id": "1b7b0d44-ebb9-4c06-8d9f-9a0028bfad56"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (7, '2026-12-25 09:39:31.053843+00', 'admin', '55ea7e9228fb', '127.0.0.1:39796', 'GrantOffer', 1, 'default', '{"offer": "db", "consumer": "shop"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (8, '2026-12-25 09:39:31.202188+00', 'admin', '55ea7e9228fb', '127.0.0.1:39812', 'CreateRelease', 2, 'shop', '{"release": "1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (9, '2026-12-25 09:39:31.357548+00', 'admin', '55ea7e9228fb', '127.0.0.1:39838', 'GetOutputs', 2, 'shop', '{"show_sensitive": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (10, '2026-12-25 09:39:31.565237+00', 'admin', '55ea7e9228fb', '127.0.0.1:39854', 'GetOutputs', 2, 'shop', '{"show_sensitive": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (11, '2026-12-25 09:39:31.751502+00', 'admin', '55ea7e9228fb', '127.0.0.1:39862', 'GetOutputs', 2, 'shop', '{"show_sensitive": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (12, '2026-12-25 09:39:32.002504+00', 'admin', '55ea7e9228fb', '127.0.0.1:39868', 'CreateRelease', 1, 'default', '{"release": "2"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (13, '2026-12-25 09:39:32.413869+00', 'admin', '55ea7e9228fb', '127.0.0.1:39884', 'CreateCheckpoint', 1, 'default', '{"checkpoint_id": "aab92769cacdfb96"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (14, '2026-12-25 09:39:32.687272+00', 'admin', '55ea7e9228fb', '127.0.0.1:39892', 'RegisterCheckpoint', 1, 'default', '{"name": "site", "version": "1", "checkpoint": "aab92769cacdfb96"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (15, '2026-12-25 09:39:32.948639+00', 'admin', '55ea7e9228fb', '127.0.0.1:39904', 'CreateRelease', 1, 'default', '{"release": "3", "checkpoint": "site@1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (16, '2026-12-25 09:39:33.266679+00', 'admin', '55ea7e9228fb', '127.0.0.1:39912', 'CreateRelease', 1, 'default', '{"release": "4"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (17, '2026-12-25 09:39:34.767835+00', 'admin', '55ea7e9228fb', '127.0.0.1:51084', 'CreateRelease', 1, 'default', '{"release": "5"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (18, '2026-12-25 09:39:35.85062+00', 'admin', '55ea7e9228fb', '127.0.0.1:51094', 'SubmitRequest', 1, 'default', '{"kind": "pause", "address": "test_object.tainted", "request": "1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (19, '2026-12-25 09:39:36.136318+00', 'admin', '55ea7e9228fb', '127.0.0.1:51100', 'SubmitRequest', 1, 'default', '{"kind": "pause", "address": "test_object.server", "request": "2"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (20, '2026-12-25 09:39:36.350509+00', 'admin', '55ea7e9228fb', '127.0.0.1:51108', 'PlanRelease', 1, 'default', '{}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (21, '2026-12-25 09:39:37.078498+00', 'admin', '55ea7e9228fb', '127.0.0.1:51116', 'CreateCheckpoint', 1, 'default', '{"checkpoint_id": "922b8fd0ab3c4828"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (22, '2026-12-25 09:39:37.297873+00', 'admin', '55ea7e9228fb', '127.0.0.1:51124', 'DownloadCheckpoint', 1, 'default', '{"checkpoint": "922b8fd0ab3c4828"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (23, '2026-12-25 09:39:37.538448+00', 'admin', '55ea7e9228fb', '127.0.0.1:51138', 'CreateEnvironment', 3, 'imported', '{"environment_id": "91576974-88db-49e1-951d-83be0bdb6b1a"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (24, '2026-12-25 09:39:37.774294+00', 'admin', '55ea7e9228fb', '127.0.0.1:51144', 'ImportState', 3, 'imported', '{}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (25, '2026-12-25 09:39:38.010657+00', 'admin', '55ea7e9228fb', '127.0.0.1:51146', 'CreateCheckpoint', 3, 'imported', '{"checkpoint_id": "5545a98715b7629f"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (26, '2026-12-25 09:39:38.179996+00', 'admin', '55ea7e9228fb', '127.0.0.1:51150', 'DeleteCheckpoints', 3, 'imported', '{"ids": "5545a98715b7629f", "glob": "actions.jsonl"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (27, '2026-12-25 09:39:38.346684+00', 'admin', '55ea7e9228fb', '127.0.0.1:51160', 'CreateOfferToken', 1, 'default', '{"offer": "db", "consumer": "partner"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (28, '2026-12-25 09:39:38.523526+00', 'admin', '55ea7e9228fb', '127.0.0.1:51174', 'AcceptOffer', 3, 'imported', '{"name": "elsewhere"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (29, '2026-12-25 09:39:38.621424+00', 'admin', '55ea7e9228fb', '127.0.0.1:51176', 'UpdateAgent', 3, 'imported', '{"name": "default", "paused": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (30, '2026-12-25 09:39:38.735301+00', 'admin', '55ea7e9228fb', '127.0.0.1:51188', 'UpdateEnvironment', 3, 'imported', '{"halted": "true", "environment_id": "91576974-88db-49e1-951d-83be0bdb6b1a"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (31, '2026-12-25 09:39:38.868244+00', 'admin', '55ea7e9228fb', '127.0.0.1:51192', 'CreateUser', NULL, '', '{"user": "owner", "token_id": "b73091147b15"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (32, '2026-12-25 09:39:39.013727+00', 'admin', '55ea7e9228fb', '127.0.0.1:51208', 'SetGrant', NULL, '', '{"all": "true", "role": "admin", "user": "owner"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (33, '2026-12-25 09:39:39.208211+00', 'admin', '55ea7e9228fb', '127.0.0.1:51216', 'CreateUser', NULL, '', '{"user": "pipeline", "token_id": "47a05a3e2577"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (34, '2026-12-25 09:39:39.331932+00', 'admin', '55ea7e9228fb', '127.0.0.1:51228', 'SetGrant', 2, 'shop', '{"role": "operator", "user": "pipeline"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (35, '2026-12-25 09:39:39.444284+00', 'admin', '55ea7e9228fb', '127.0.0.1:51238', 'SetGrant', NULL, '', '{"role": "viewer", "user": "pipeline", "checkpoint": "site"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (36, '2026-12-25 09:39:39.562454+00', 'admin', '55ea7e9228fb', '127.0.0.1:51240', 'CreateJoinToken', 1, 'default', '{"name": "web-*", "lifetime": "24h0m0s"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (37, '2026-12-25 09:39:39.689911+00', 'admin', '55ea7e9228fb', '127.0.0.1:51254', 'RotateKey', NULL, '', '{"key_id": "68a2bd00"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (38, '2026-12-25 09:39:39.842294+00', 'admin', '55ea7e9228fb', '127.0.0.1:51268', 'CreateEnvironment', 4, 'edge', '{"environment_id": "424e2590-5a64-4f77-a22d-160a72f18f61"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (39, '2026-12-25 09:39:39.995859+00', 'admin', '55ea7e9228fb', '127.0.0.1:51276', 'CreateJoinToken', 4, 'edge', '{"name": "default", "lifetime": "24h0m0s"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (40, '2026-12-25 09:39:40.206875+00', '(join default)', '978ecf68fb8a', '127.0.0.1:51292', 'Join', 4, 'edge', '{"name": "default"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (41, '2026-12-25 09:39:40.669455+00', 'admin', '55ea7e9228fb', '127.0.0.1:51308', 'CreateRelease', 4, 'edge', '{"release": "1"}', 'ok');


--
-- Data for Name: builds; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.builds VALUES (1, 'reeve/test', '011bf0f76566e0f18e661b6061cae0c771d736436fa095839752fd86f3ff2f00', '1.0.0', '2026-12-25 09:39:29.904792+00', '\x017b22636f6e666967223a7b2261747472696275746573223a7b226c6564676572223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c22746f6b656e223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d7d7d2c227265736f7572636573223a7b22746573745f6f626a656374223a7b2276657273696f6e223a312c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275652c2273656e736974697665223a747275657d2c226d6f756e7473223a7b226e6573746564223a7b226e657374696e67223a226d6170222c2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c2270617468223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d2c226f7074696f6e616c223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2270617373776f7264223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2277726974655f6f6e6c79223a747275657d2c227265766973696f6e223a7b2274797065223a226e756d626572222c22636f6d7075746564223a747275657d2c22736563726574223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d2c2273697a65223a7b2274797065223a226e756d626572222c226f7074696f6e616c223a747275652c22636f6d7075746564223a747275657d2c2274616773223a7b2274797065223a5b226d6170222c22737472696e67225d2c226f7074696f6e616c223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d2c227a6f6e65223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d7d2c22626c6f636b73223a7b226c6162656c223a7b226e657374696e67223a22736574222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d7d2c2272756c65223a7b226e657374696e67223a226c697374222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c22706f7274223a7b2274797065223a226e756d626572222c227265717569726564223a747275657d7d7d7d7d7d7d7d2c22646174615f736f7572636573223a7b22746573745f6f626a656374223a7b22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d7d7d7d7d7d');
INSERT INTO public.builds VALUES (4, 'reeve/test', '011bf0f76566e0f18e661b6061cae0c771d736436fa095839752fd86f3ff2f00', '1.0.0', '2026-12-25 09:39:41.00449+00', '\x017b22636f6e666967223a7b2261747472696275746573223a7b226c6564676572223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c22746f6b656e223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d7d7d2c227265736f7572636573223a7b22746573745f6f626a656374223a7b2276657273696f6e223a312c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275652c2273656e736974697665223a747275657d2c226d6f756e7473223a7b226e6573746564223a7b226e657374696e67223a226d6170222c2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c2270617468223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d2c226f7074696f6e616c223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2270617373776f7264223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2277726974655f6f6e6c79223a747275657d2c227265766973696f6e223a7b2274797065223a226e756d626572222c22636f6d7075746564223a747275657d2c22736563726574223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d2c2273697a65223a7b2274797065223a226e756d626572222c226f7074696f6e616c223a747275652c22636f6d7075746564223a747275657d2c2274616773223a7b2274797065223a5b226d6170222c22737472696e67225d2c226f7074696f6e616c223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d2c227a6f6e65223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d7d2c22626c6f636b73223a7b226c6162656c223a7b226e657374696e67223a22736574222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d7d2c2272756c65223a7b226e657374696e67223a226c697374222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c22706f7274223a7b2274797065223a226e756d626572222c227265717569726564223a747275657d7d7d7d7d7d7d7d2c22646174615f736f7572636573223a7b22746573745f6f626a656374223a7b22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d7d7d7d7d7d');


--
-- Data for Name: checkpoint_releases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.checkpoint_releases OVERRIDING SYSTEM VALUE VALUES (1, 3, 1, 'aab92769cacdfb96', 'default', 'admin', 26, '2026-12-25 09:39:33.029487+00', 'deployed', '2026-12-25 09:39:33.035677+00', '{}');


--
-- Data for Name: checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('aab92769cacdfb96', 1, 1, 'default', '2026-12-25 09:39:32.421491+00', '2026-12-25 09:39:32.491669+00', 'admin', 'request', 'completed', '', 2, true, 'c10eed403fda5429aa75d09ea589c88881bfdde1350211b3572d3eaa25b22300', '\x01c13b5cead262db8b817559d9d8b037e8bbcaacf6bf974634bbbb97f5683ab182b69d6019d61fa9b4c85eac0c726d25f2ad0233539126c696d2ce789e5c0e4df611f4d4d8eabee070763335bee2bc601a336f1b25d1b6cc72c2b666654ca02dc1aed2e02145386b50a391aefd988c2c83503dc97f95ea96ddfb20477163bc6b5a22f87c626a9f0b2167dfed7e33673b6857c530631f9580dd10171b1aa0b199e872605fae917c99ff077bf4bd0d1d11820e085084ea1c1509b9c97a47531db2c3451f9c88cd84bf42ca93a5a04e80725c04576d75b9006ae56c8a737e1e19966f9f6c3ea6156cfb02f8ce16c06b74e6531d88e96ba988f08ba7a059c15a4aeadbc3cc515efdd74a7201e396c56990dbb14517a81900791ff5867f75294c856beb166b6c6d61bf4b3ac19e09b8abd6a4421a751df7e1e6b166a35fbda5caeed98e10870aa35449db3d7a9e29137160756173efad77075d00965cb94540988d0183dc86168eaf84aed2391f1d752d446d6387b1ba7c3e16d95fbfd46c23ff5b9d389acbb8ecd09d7d0380506a1f23c21574c5a89f98aa1df6f347a724b1b42b50168cdab4c1316e097b3d45c8c8f3c71be514665b49443a611f8f74340e28ccb549352484373e5ee795dc414d054e38d7694894a4bb6877a776c164e21a4e0ace2fbaa569e68715bbdc77f6163b86e6d657fbbbd722ce3cbb6203503a1e7dc89fb6ad8e279bb834f56dcf5ba983bc64eff36adae8cd61cf6f01ed70322aaf7506d3691034b3117b94b20d397027da9775851a6da79dc4db8ffdb46624c43fc86d3076fbd5a321eeeee8f7b4f1773a2635e791a041b6c2dfb90a20ff855e7527a813a7139de1e27e553e4f6ea1ba857b1285feed5b62b3ec604cdaeca4ddb5e3a984cbaa60e7c65be4f9dd3286c00594602649afa55696929223f18b766dad25250b5e1c0f64428e34d44773a5a405198a92e77423bc136f52d5c81dc17cb4a7a50a0b33e727f6c1dd70537047c204fc56a600474e4c9181f12d78d246563aee6aba257e292b83898f53d45090c97384e0719a6291a77d8642fb85f093e3dad59b7883be90d9eeb9a2da574d9b6097518b85889b9aa7a2f6e8266b38cfad951eac2e3d9ad025329b5c06856d0f536250694231d893c3fd8a1a1280cfe7dcdacc1544154c2cca13baa2abaa15812bd5dec39e930dfcebf5a352bfe10399df0b7178d9eff72866b90c6dac423aa320cc134271e9f6c752f5b032e60c5ecad814b5c9bce994e169d7d5dc18f16be79bb20a4eba074a96c3429b6f080f8b48b824404ce13e95e4c331978b3a35440c698b8aa7c973e748f1163225f38f149fee3beb15be79bf8f4119189a532976b3e7726f6f74e2727b78f3bbae9c2f6ad2533fbf0140e280af33855eb2bdae3d43f453c659e053680a0aaba756ec5b6574e38d9a107dc7d4cbc242fa5df768b79b8ea1e07c54418f2b0a8de6ebeea85c6fbb3fd40de03f3d523472e32854d271f7914d1c3ab2dc0070918bb76058ed84b309f68e24f1fcc37d03c825ba9d10af9cceb8031aaed0ee2b2d50cf891654ea695790351d73f1582bd75295bc90f9390302bcfed95f8ec22ecd0817d22d7d1b536343c681d4fa90021c461f312f4e107e04450c37cf18e5caa9946c43fb320eb28a4f958fd7e82deaa6841fb0ed827436eaa20f7d8d8c5f109915811cbb8afac3b3ea2c502b9ba457c893582128a78baf717072ce8e43c09c0e5bd3a123edbf10dd3a68fc8edfe45468af7fefc8ed2d4ec6f14e11918bbe45bf808165eea0da2546ef98de0a667253a71d46f2dedd76aa201f0b412d935b5c69b31ff8602afff0a2dc7d0e728b3a60812b1b9de1cb4323dc6c07d8843b31fc37ff9d5dcf74c7470c118c7be242837bb331c41e3d47fec997d74ab037e810f8eeead367c127e5453d384fd13d9242f9c8d792dd5aa22d3dba0ffcfa01f3bbbea5818595cbe83b242e15b26838e33f87edb2088938e0ea43f967ff4a5ab93224fd79974cb942c344679cda9b4206ff32b534868ba9236d18c493fccb3f1f4af4eca805d10c9fedb86d42f476c4f3fd63fd86eaf5bc2e2a21f545a7250646e963dcf8c515cf002709e344488b87453eb18b7331d77afae2dac724f838fb0bd3e258a613b50fc650d117b5f06f1e79f8b8c39a8137c605a7bdaf84378498d1c338e8b58f704c6d52e0e83def8dec885dcb55d7323fc2aab03622900ad1f37d603d3056b4346f6067fec64921ee', 1, 0);
INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('922b8fd0ab3c4828', 2, 1, 'default', '2026-12-25 09:39:37.080781+00', '2026-12-25 09:39:37.1041+00', 'admin', 'request', 'completed', '', 5, false, '7940ba313c22976ec77f27776b38c0aa43705df1eb6a6ac13d16e1bad716b224', '\x01a164f1ae7f354ac9feb2a2d1eed8d95d6f095c0e61f74996a5ffa92a165aa834089f773dda35caa029f716665debc49106733def74bd101cce3f58c6e43e6baaa711537bdf38818c5a816cf56d28074ee10b3041d6c57f8dd19fbda7d3adc7540e3bba578f81b8c2cea176613ffe8e5f53ef2518fbca22b18fad6d72b09f2244446f4fb364cf5887f0d99c5afc2e49e9d1dd2d33ea21198e17171edb2e75ac7911557af92414a4512405ac3b7923c9556982a3656a900005a4fa08762ecdf1659f2f9a417eb386c56b49bf3c6489b72dceebe3722a46ab7eb4caaf5b534669107c1c7acf16f2504c21b4ce0cd10e3869e63d4befb7148484611827381c2c2f9cceb3a38bcec1c6ff6f860986c6c9377a560d97ba694013befa2edc22ce2f109d11c6259b9770485e157085a1b8703f95142e7186064eacbaeabf2dc1eb1bd989fba4023b3934722f15c27ad74ad4e9f8a87cf1607062ce20f3bd346ef75bc179b412254f7200109ffab6b85b40125d12276b779ae061178ac6efc50926e1891ce947dbcf7fb01ec4154f2dfbe8a0212bf2866f95c4356f7a80ef85a4f0059acd8302104eca255c6c3d45b0504523fb9dc63af6d762e889f2240fe1a9f3717b747f06bc89e3f892b9a8931c30a1051354037a2c56f676d56380def2128596c2aacb6d9fc899202719dcac63e11cd270df7574bfd36fdbf38e8bcc915788635a1a3cb0ad6c307cc3206edf1907e1f4347a9f5e23266c69500b64cc84511874187bd273884f435c472d6c56bc112c120093e2c9902140bdb07f416d64fe5c095e2738cbd75a9513b3fd79f30b9a467f818c8cda62e0c9cc062e426ca0b0bd2e7c579353d46be4c7238de31fedabfd809f363f090560e74e93c3e64cc8d9ba9fd058f75d31e7ccd381b5e9862551ce7dfa7b734ae37b53cd23f6ec63dbf97b7792b52902b4c13c4e6a1c4841e4b6c856d1b9c39b21a53579fe8c24c884d8b37c5aacc460254371f8abbb6a7523c43fafa205215a42fd985528a1b3d276710776281568ee7bc3391a23c3529f6f58712d0159677c13cef29578c7dcbd3bee716a6be685254c645e88a18869c124540d9b63d66f852c105c7bc29e159eec711d69ed4129e4ea2e0aad9388531363afe4b0bca822e407412c1f128a191df834de4fc2732c6229ed0f5aade4f9a122f66a472f7a3a3d60f3d34ce3d9d94e0e77a978bcff954852e0b96c07bf53a8f08b9b875a2cdc4117f07da70c3d4d74270b0d7de2ce7a214d2a560ab42f219a985506138a1841bfc76d6522f40890c727f194794b34ca1e83ecc32a68b18e2ed6230a9166ca3456302577733d0dde726755678b96f05c92bcafd47f5ee48c7bef7295aa6638af21bc88d8a2ddb68f8fb4f858ed6773b9a796b9280a544786a9af34e6c3a7256e9a2f1a38d94818b2db93917d40c7b038fccc97b080283534fbf6f222741c1860cfac2a867f2cc03ec6b6fd40a9bd5f64deebe9272c7abd773658388badf18bd6036cd214a744a3d56a5b5f2f91c9cb3f21966559d449c778685f4f28cf3841d082dceb53aa62965c89b82eac6172e21da37020ee0f7c28e841d0b4188155f8447e52438dc0d0cba06b360f6cd67e00e3cd31a195002d2faef014a165a5cd2a41f080519e1d0c1b8ec4d0781bf51658b4298cbafad72f7b4a4ef63b28c1b506cbb7fd3a85e1070f02d4551ea04f561d485c5799682e0fe421ddd7c80e508810cf34453d21907517006e26b8f8ec777a28cb8e7aab97b42be42dcaa3f116677f66ff4b4b719f482c08617a2f85291aae22ed2ab45b11cf241aba8d6e945c8923ec28ddc79e36cfd1362b440f878a575dcf62919d3edd8b4a56799af327bec55fa73aadcb75daa1abbc288ff5a0965c96e032af751bd79d6e47f838afc28b190d0a23dbe15862860a1e1a1f88d8ba2f40e37ade4799bd826f310bde5caaf070eb4948ab2c3b63c88d4e616e9ab984b13963f88b81568c17d45e3a90e84aec3b2a88dd5592cf2f6e3bb402e0b222536f06aadbbd343e1298ac676ac20302e6099b09a9ef7ff9b23d82da5f2e8118dbcbd26f1728d9e996d16f8a1a9a12273188e72940cf77959d44ef00983f2bb0c88cd82522994f83383fbd87282196476730bac7ca6e35728fe9e061046b6f3d742c30f72053a0c051df09af3d04794f39541c7570bd72b1e3b02266dfb6f9ae1b9dd3f28085da13e4b9d72f8ece0dc190f1c7793d3d03689f6a875307b2040664eb26f11bb60fae4608bce2789aae2f4e690d962e76562a932791ba636d391cfdbbab1bb79d9ea73df5a571a198c68608f3df0e2e024839f902d9a94a5821e17d32cd49848cf7425ade57869ce6f7ec573dce8280dc02033e4c10d016d41064f9cad48aff0993ebe7329099b013f627d5b173f4691bafb8f9cd84a61550a3753d15700a127e33e5c47c08dd694afa4478a872dc5f390e51a4895e134c5e37ed6d0e0875211442f9df25ef158ff506781e62002685a149e722343a41e1351a5a05010196752a617b9bf4fb669faa0955ee3181004f4f7ee50d2abdd2164d1d9d8707323024a9cf1b34', 0, 0);
INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('d8a3e6e517ad4996', 3, 3, 'imported', '2026-12-25 09:39:37.786837+00', '2026-12-25 09:39:37.803147+00', 'admin', 'import', 'completed', '', 0, false, 'd8c6ff06d84df6c03054426136d41049c1772db5ef1388b7c6ee7a6857d07164', '\x0168806af2f7380e06817c5fedfcfd6720dd7ef956333838884dc1a25ce6eee4ef0d6a7893866cd9dccaecebd6a72615cec72f4fe18f74b1c0e25a6f6819807191053a941916718e4760c83e255a39940cf0deacde11f6439b9b150a616f155dbdc48b60d93cc318fb3304d46815b6c5c5c0f8f4dc8834d4e06e52ff6d9f09003314a4476816f4b9ffae3eed1c7a47e99b8d123847b31ad39af37a69c5f97dcd445325d9f1cf9e3ba9fffedde01cbb45dc1a3609f7c4a7d58d711e59ed4d72cbcd2eea2e1d29a97aa59dcf78e563db6779719ea8211a765e51bf9157083ef66274c9bbaac3ade6ca8b5063dd6d38963b87d78e3621b646d7c92959fd3c6a3de34750aec6b19b8a10442a9ad29ed1c9b2598130f1cd1ce30ce91509130417d1cc1c8e2a6439f7c6492e2c0805e9c4bd7437fad302c341b4d78ec5137f29ff093f6f2bc622026568f1b113c173e538af5103a87ef5d8b9d1faab1b08ecc3423db179bcce7afe254779eca17d652a0ab6dde125c6369c57bd163ef7b4c268be6a94894707a3b859c07147a149b84d6f8d17875b47b7e0112749f995c1f3789196758dc5da068a40b5dc045fdca9c2f5e7430de78e48d4c0da35622ff9c7ebf63b489ade0f42bf00a0f2bf1fb97a562817ee9f1122e460d79a45da8b235d3959b4fbc3c3fae29bdd8f796123d838eaa479ae04c5340d98', 0, 0);
INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('5545a98715b7629f', 4, 3, 'imported', '2026-12-25 09:39:38.013153+00', '2026-12-25 09:39:38.184936+00', 'admin', 'request', 'partially_deleted', 'admin deleted some of its files', 0, false, 'f8538ed9855a4c9f150611f5692d19a125c30003428eb2cf0e72b0b99100b764', '\x019610888a08908b9408f250075aa21b8a913c9804ca53e844653d9b0d34eec6dc2a38ee7796cddebd64d08ded92bbb1c7efb5b41c744627e604dd311a9a6b658be87b4ee37bc29e6a018ef461c74b6fa589223bb3c98a020f5198d32dc01fc16d342033d3d37665aecae9dbd75fcd3ec993cce604ca7640830d28eaa4c0fa68f5c07270fdf99eadfb65e5c21b54d64b0cbbb2a46e4e918a93ab47c80f5b4a924a989b8e97b028b2374355d6bb6b78462e7f038fd27129bdef90e648e264695904e7967aa5a3595962abfbdc597e567929e8ed359e1eab6604ee3167cd6227c30c284f9bd6652b561acf5625e493dcb62ef1fcd8369a01862117ac030f495f81a166fa6dcb7a73b98100f0f80fa573971ca37594eb8ce6549bbaddf5103ef23b3479d0bef69f03c69a8ad5328ec53e503d444cd91a3e753c159a209fca09d20effb62cf1554b107aec716bede4c590f83b501af9acc8091a6d09df7427c94f86e1cd565d36ecaeb64bc4c8ab84b20ea9bece69723b14ec08bb4a55a5e46b5b1c9e73b542588151cff2da71b4c475e51e3ab862eebd33458bfb0324dfe6d82b1ec72b1f62c8e814e53d1ac7dad1843587ee7464650bc7c85837', 0, 0);


--
-- Data for Name: contents; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.contents VALUES ('\x0a03ddda37f46ec24bc8049285c9c3acf8c0d64c6fdfacf00421697d37e3b056', '\x01da7da1e32ed24ab923c699ed3e21275fa4455aee0cf582b6e51e32ebf58b97a5e07b8a80c9ea1f5a0b84139b4fd5d359aa0f898d9b3484ed5def78a8f9c10df8ea0f7804293f0ad7671c4835f3f83f86fbdc947726c96b01081fd708d1348f8171f3316b546a3d116c479d5401a0f71482fb0bd756a30625fde0e4e2134f626ee55d4e9bd234389d63e601c38b0518aa03484fdb15d2189b57d2684adb3c0288e456244499b79799b00a8f24e207b29cb6b429c87752fde0a0087f7f2f556eea122084de7e3fc4f25437b363e3cab847f9b3faa74bd54ce3658bea73a260af94166c4a39854a433880320d4549f2ad6fda38df7c10e6be7563d7f86218a3c02d433442719837321a65d21c8bd60e36d000e7c498a4da2d068b2c36ea2ea64581cb651fad39f6a4be18052d6f6ce7c89c91fd441ae8751b8b7a40d7ea974c63d31852ff560fee523f3f092062372e5ae7eefa996dcd925865a0dc3c9a52c2c7cfa32e282c60de84c5a206fb2c4e610caf424cbff07495b4bbebec3b1bb066808a8bb53f92f65590fb40824440f3bd9b94909cc0bebd93cd346564b226628e41b4b8dc03bc0d52f5f54a12a6d192e8caec7f6788b240d7ff280ef7eb5834166ba39816059d1931e9100abd0610068da48381c0ce52170b3fdafc9aa9bf7eca8626030cd462bf0927924e8f4bdd645778e2647bcf30673edc15baf4107481d5dc93742d4cc77bd5ffc7009057cae219d1824b33a5c4ab0551218bd18348f12517a36e1de7b637ec55a366275dec37d4e149c2738118c39d3381d6422afecbab4f59eb1beff21a1e649faa5c7aad310ba43fd284b0ef4a20dabd79bc3528be472bc52e5430cca82e24e32f35573c5c346496cc695d184556ecd498a481de38df0af42bf33d7c075cc4eaf233e51e5fb33aec1bb163df02c71c56acdffaafee4ff002bf5f766a5ddad52ff4050d6191c6a422e52182ffeec57d5a031f0b80ba94613851bf6b593ccdecf27b598d6a506d982f7e15f72286ef41fbb65e1d46cdcaf5ad2686116fa81120f3f04a2c698d94befe4d65fa2dc2dc0b8a49c200562d623305af96c08af31fe263d07933fb68195956569f4e4a772c51e738adbe8943337e0fc92f7654d3b6b0119abbd60f55fefb8ed00da9ef8cf73ff9d72211fec40dc8bfd3b64609c41b5f4a2fd14b142383eb3011da4b7a3d5316ee7cce405a4892374a9aa8c65f7fb1b3b3708fca686f6532ce53b40944c1d3d7446c4b46f759a123c439aebdb41f90dc0392f08af243916d69d6233c3d68b30f4c026eecc6443559c4a092a4c1058f8eae3f76369dea836e2fedd9249ee97c34e77d9273de838484b7aab5c9c24bb0fff6e6eaf97e94f02297f86c307d311c5ea71c21843d77825ddde2e1ab184228584550e881f24226e47b172e927e68d9ca7782c9aebefbf9328661d7586428f89a392e6a0f5b229e288639eba364535a3a8dae95ef8eb4a350ad48da4c7585e397835be482d44cecde2e1155d6d3292bec5819e428eef163c51199517bfc43274b3d9fe484a1edb24ffdea512c6d04305faec25572ae92a9299b5b08a5319c6119e05011a8ab91812245d0cde78149e7ee8a3b09cdc623420f327660502652dbbe18bbdbf38dfe2d2c6ba8c5290a4ed98d53be4fd88d9a7457363b249d9636c073a1184039e42039632fcca80aa3b6b474254c45ca52443b4526b6d3eca01b1cf626035a4ee1e6b60ab53f7345e993430420796805f94695079b9ddde5840fd7be2dc131af3c2bba758c411db3d3e966cacb1a3d9dfad8f4b17bf1cf143d11a6b8a649a63ae34bdc6cbefb02c93ca97a3ab3c62a72d39002b601e1b4ddeb01938c7af0de6915be084464da9aa096883946c64fd28cb98d77ee7c7b4ee4929cd5474d81b9d03cb006f66ec00e8cf31d376834f395943a20645adcaf68d8197cb692c27dac2315e0bf8254e3dcc30e68ae79800f8df40788ac95ec7cfaaa711b3ebee4dbbdd0ecc92bc43d122088f3631a222f26b5abe2b537a3d1ff7db252fb2a3316512fd6464fb211f9f425d708a1577a53b6bf35bfab8ae9f46fc4da56aa83afcc8c8deb78395cb6f91dde0795fa027643e008cfe326ac3c9bcf5d0b507d4527c745d5c9e1e1322d6474d2f7bd60d53d86d8b1f15c2efe8348711d55f8eed667edc561408a81feb0e8e912bb0944c6c8bf430bb39075e5ca3127a6676a5fe05760184900b03533aebfbabf2805a5c6f96426d5ed83b96b1bc9abc4f0bdd9bbeea3eb0ba65edb3e0f26910a3d8a3a84ff090f8ccd6f3102237600a56b58b0f05598a73c782bb6447ebec76ed0adb2171440a5');
INSERT INTO public.contents VALUES ('\x24f37417a782f7e71f03f921f889f71548e59a512d113cf34d66184ef5d2354e', '\x015d48f634d3551aabaf3ecfea20e4807b76141817a0a97ff98261a681437844b42a9ca1131dc994cb280fe1578b82346db4666a08168d4368e139ae54b80d');
INSERT INTO public.contents VALUES ('\x5c1189e0d11d79e37e610636a42335cd3f5460e161136a71e1537d59dfc412bb', '\x013c092ca67d1c8c3ee1a31b382502bdb2ef4505f596b02a788fef8d6f8663a6b8e17eb6cc27e521df9aa22481f4791697a87373bca33d382dced8e1f3283b80835f9517a7206f4b27e58f8c40eaacb81f756339c7a21fbb6a62476bcdb4bffd24b39fd810cdfa06e1dfa8eefc0af355f585728e76f1af0442bd81d78da098440621786729050a35bde428f76647a59f93d4b929e8d45a6197e0d38552359f7f2fbcdfe7ec27be9535e715c8dcc21d69e035f67a7dde7feb9f336e2f8bf697e3a6cde23df6c9670ceaa711d4fa4c2f6d8233ce797665a2736bcd');
INSERT INTO public.contents VALUES ('\x63ec05210b8226835bfecd69af2e9e59a3b651c22d836dcc09344ed053d95879', '\x01ef404f1e31ea12eea665b65ea8bf425e0f35c50ffac17294888b0922d4c5771721c7534141ece9108f20f78d83874cb90991e72a4e3988b140333d70bb1101d94c3d4ad5d3443b093f2d1f3d11623cf97a3ab0025092e6fa51a58b2aad722137265ba1d770a4413499c5ed6e0b0a43ca20bb357069f2668f7a290e574fcc1f8917cdd7330d54fc7ab5425a14616656790178535b1092e5768226cf175f941c789a20e0cd4ab22c423ddf684034f41bf1cb7d407e');
INSERT INTO public.contents VALUES ('\x69712db4ce9c65601f36de0473ebfd0066763c82964e05299e2a70e3f7106c81', '\x013717b0ce5a65c4b53073c48ffe4c8f503d69a58b931c2ddf69b2709ea4d3141ca9879b2c1bcd2649a5e7df448e942c4ea76f609b773b0cfc7a9f45fc80eaade9ad2f45b44277eb46fea57262df9550765fb8656e591d6047cfc76ee828425f048e030ab76de1bb7ded94612866879539d6aa9e2b9f2043b5cf8b84fd9bc7a5599c4db0792674289f68d238fc7e32ea7282b2f3046cdbe65856a1a6422d792f20b3ff79c1fab51eea85c745d244bbbe790ae1c42f9efae95d2fc242e809b6c89c7a6d978006aa11dafc6fcfbfe1');
INSERT INTO public.contents VALUES ('\xc9991f210d38cd8a0bcdb659ea6f1d6d44c26d7dad0e26ccbcb555c5bd11ddae', '\x01b9423da9baed2af19a37ed2af27f98f64cb3545c863108d7c0f8d096c5041adf61936148bffbcc2c91ced77de0290e6a6d0e9f2c36c471bc25245c44e2d534d24605e3577bfa9219f62946b646b80354d163583c62ed80e532a59ff9dcabb9be235b15edf304cc302cde7f2eee826713512b8bf7b0c5f68caa2937ce60ce2ccfd7fa2e3a59980d45fc55db6e48907c543fec803b69ee67ab2b818f893905e0fd216895860f5232f590490bf19b072f4310d6ecb649d4a70e502decd0b29a381dff9f425c769fe82f1791229be7c6411ab1186b42112eba8d50cfe26388f00a5745478a8eb597e690cb3a4f4857a0d8a524');
INSERT INTO public.contents VALUES ('\x46538aa12619afff4fa05fc05fccd1afeba642e7b04de88b2084475bd18d52d8', '\x010428f4592114cda0b22b65b7fa68940648df9dc243ae94eb19cdd5ab84462368ba95acbcdf1397009f7094cd9491ef76dad12d532dcd32eebb060d07d1f25a35daaf2e1d3794e11d32e04e4a7a0be9ddd0ee8e609d0dc3f7c8ae7c16ac9d3cc3bc38d0d7bc53aad035d98e03f913327e8da0a0c22e7c0faaf414962d026183');
INSERT INTO public.contents VALUES ('\x64289dbc3a5984f70c52f633cf3f7d463df9aef214c65706178ef453af61dd41', '\x0199faae44d0a75a3bf3ce7dada775f2ba89d40cff4a7a727f74274790df5b8ccd74871a64da3bee329157e5cf1bc8a346edb99a396b3829b1ec0ad22440ab3509f6ed4c5c19b4cb22e739cde5007b2b34b993d27eb03fc16785957094557c7ce13e7052bc7b56d7b2263b3aa7880cf339ce43c034c9362eb00fb5e15232ffb064e8f434bb19e90795facf53a8aa061e8a501957c0f0db2bfbe1b614a0e3a5d9b0f680b31e7250be921d430a3e7c73dfb38ce4c224cd8c5ceb6cf46dfdfeb4d382e7b095f750dc8f1bc0c264be230c475ee89e86d7262ea2fca05e794200d23077cfe77c610e6187dd540bab5c9f9161a97a13c602a610ad410a5c002f451d9850d19aa35c8e7a1efbcb9229cdd694dac12f755581255819bae201c45c075dc3cda885a37468625353724e58589fd650323b1f72288e2eeff231e707304a6ffaaf5f9ae1898229fee34f523e88938a72db4a5fa0eb1aae972b5fcdf25fe220a7cc02fd6ad22f00e8235cd8c4cdeb71d58988234157fbc2c38a4fcbcd1533f338cd344bece832b89a89623157afeb47bb802772e13aabcd8592939256aa08463ee74cf0c9e0c34587fa08fd56501aa01cb52b18fe972c9c3027a65e7c0afec9fe7c2116b68f80e2a9e707919d144e3b14d89b16eb3bf17fab0ac39fe70a4ee0129cf29f5b7dccf2e316dfc6fd012ce25ffc94e9116a77e5b125d3740187b8891872c11c2d9cf7252615de2a14f8322e53942331bc1496d710ef4c9ab787c7a3b7bd99b8592e021eb2acd8d02274cb6b6387ae81e2503fd93863e3ffe77366b807fc958f7d1388b40a51587ce72ecc3973837ee08b5bf7f4b0dd7d6f048fa98f5a5563d03d16df1512f19cfe5ced497d3508732f8bf8306267eee87077a818cfb2cfe903cf448000b1bff2bb');
INSERT INTO public.contents VALUES ('\xca21dcbe40da9186423a589f41d47eb6f538cbc803951477045ac119b35d4a09', '\x01d8d1c448c4cae6fa34adab158689b8c433ff89d0869f2d0fad58d9c1edf16125f9c142183040cd9fe6cdac6b6c7029b3e6a5e293cc');
INSERT INTO public.contents VALUES ('\xfec0d3565fc7d3d2940dd8ab4f5df0b19208c170e7a8ca7e2d53ea6748e923b7', '\x01b05159744f872eed5613a97f220ff86d31c484516edf7117b890910eb24ecaa9711389cea1feb561bda3e88721e69f8c5cc8fca8b1040655027281f952dc2c81f4f47c7c44f2cedaa3cf8e48a94848da45cb32cf71cc7ec391fdbc949a8508fcf2c248d61bf7dad601b53153c759748bb1e50c8ffd7b944425f72a3a089b2df4314d7a49ee99b49921f937bd8151b7aa');
INSERT INTO public.contents VALUES ('\x6a0ea6dab1f5f66d08007c30da8e3102a654ce783dd28252de508798a92b84c7', '\x01a202cfad549e647e8391c4b399cc6bec5b5d4cab265ba5006d536fc21edb74c0d68ff23ccea1204e5c0e6d497f519ef94a223fc8cc14ae72e162c33ec73176acbb9f50621fdd63b8c70a1985d5966649cbebb398a1f56ec639dc5f9d491db2e09f08042ef0928d5c6221f9c6e56d4ce63b4af4e164bc694d66835b90a7b19f13a9a679d5a750c7f33a2a6cf5bd6e1f5ec38118b5c771fae74e495a83fbfa64fe99ef6893dce80a9c5ca9569d75b537a14bbb76cd207ebfaea8894b2d164e81b48086b2f75aec3c40c0d0ba528377c0d790c51caa72b0c0dc07');
INSERT INTO public.contents VALUES ('\xc44565f03394aadacb65d5b2c4441b0ca1a9981f55afb47fb136db15aeff4897', '\x01d3c8145ce04c88ddfe558c456392f955e0d8a0affbbfdec54274ca3eb764b56316e7641f65fd9512255cbd22f00e443f9b6474887e2a17372df4c82c7bc3b2ca0799b86104aa8501e6a7dd3bec14b5824296b6349f166279f1819d946353497a7c6e4b33c1d92081ad007b3c41c40be2c465eddcabd243e04692de5b425e55b0bcde6bfd2d37d938a9106935efcc1b8cb2b2e6');
INSERT INTO public.contents VALUES ('\xfeb482e9029752bcbd21f4d2592cb14780c1879560c58b98911706baf985602c', '\x010cada2b9481b200ac676579ebb915a285ae9c9c37c1d8cef1437d449fe4052d493f7cd58f3f7c399fbc8a3f568177abf2f565f6a9cbf3d5daa11183722a8f0c0afe28282beea6abce5f70a065d2e724ad7992c790326c55fcadc66aefb61e03efc5c0129b8f3823c30cede69ff3c8743eadb2551a4629ed2a414ba856d73ec46861c81e65763fa15e825c25cbfa508c020d76055fb89f0e097e7320856d5a99da0ed3555f985c7c2c73c19d6e8022bb0a0f65557f0282959c28752fd73a16bd73c52edbb35a9ed982db53d0b645e73408b5a15eb723c272cb0d3121eb18a93acb04cb896ae3f6ede2f4de4f08ebea2fa78b5bb58a1653c2a462d00da3d350beb7d20a5b7074ba8eb09da0d30c50a39d7788272a71ed79aab');
INSERT INTO public.contents VALUES ('\x3889c66e45b922c40bffec4cc921c89e1ac1cdeeb6560a1f8b76e45028a050ae', '\x01184e6c85403993be19ed48c29545b22b4551be13e156030fd9b9c5b50fdefaedeccd376df16f1026bb3db4f9118951cf433763ba0a944829c2b01269cc2fa92d8d3a2dfe8909b0d1c9c5a8b1ddc552c46b2ecc14334c80cc28bde94b2237f3235d69c5c44eb7618d9ab1f0e12f792098dbac02af013ad60c76702c63c33684b8adffcdb75906589107daa83dba29ab1b4b52e53266cc8354456931cf7f85f460799e935457f1b4e8a8530d674f1fdf3441c0d7eb23b7e49f0ed1e18192fa49e80d8b783b10d765cea2904d11599f75a5ef3c23c83f3aadbfa9e4a7fcac844eb3dcabd2b1fb7bd29c2247cdce205ea3d2b2ffc27490cb719d08692169346f1b5b7b51c30f56a87211530ab5ab9fd94a50bf9776766463b33c51c596640cd07b31155945c67ffd221c534672bbc63dab665c671c99d0e9dfedc8f2c125b05f74f11c410fba710a7c65f72d810b31b27d2ee6a89f3e78d5a8b1376822b6f497c2955248406ee1690fd486237b07eefffbcf4dc452eb73e7c672a1a1d83a7d89a6720642fe75a10b356f3fdc6c15b83eada8bf66109cad3b4f3f2865be3239cbacd1a8a75b0e7c327e554b0f415a24ae37b8323b4dae196038f5cf46f8ba4b481774a2129cc8e791029cd42788b2f52dc48fed1eba26fbf9028d010f05160f4376840f4e0c9574865bd61edb1109ba4a266655e5336e84f4a30cd087291ad2675189358449a4caf2b048c415c89b77d7ec831274648ec6ef1ef24cfc946a9715ac05bb332ede9bc9512c26f902a5c98605c0c4a33f3e64036aad1f7b031ea6e04811f73995534e6c6e8058980ef1c1e6535a55aae2b2bda36d3103241d12c8239d434fa3c770373b64e388ce2c8746d416ef7363b6193850e690656fe154ec49a46edc87dab41632f65ad300');
INSERT INTO public.contents VALUES ('\x59e77c1785d53afeb79d2c3ee26ab3217332d4b101697609e92d4037e28e56d8', '\x01e663f8acb07de3bf115a612ce41601f12584d5c8f297a2232233243966f177be1ab4f9bc833b280f361b78b27d741da2fffea4ed4e81a0e87af22ecfe557269ecdb5a25e3137146ff0796d7f6e8a33588d7e5448af2bcf496fa3f78004fc25bd8dead469bcd603c65604ebdd5e270efe76b014b711d88e90211e64f263e9a6ed0e9c46e019eb971590a389ef065591f322a52197980f73e68b0c8d15e360d25fda4f671638e42b78d9b9de39ef9055e66b77f4d7758c05d0246a11c55c26ef9e40aec73fb15b0e9ca7081d265d84a8f2a2c782abd937c3aeb1b8c264ef1d9dd6a14cae61160dddc50b76e71097e1052cd45f9ef595752f156181ce1d1c3d2dba6b4670826276ca46b95c696e8ef9df9237fa1741d00b0294bae8f3279ce287efd0853625d20882b683abe59fd9cca37ee57bf802c1c644a6a1e9f0e842d0ab6aa4c0f555ff38307a6b3b17765f16f1a0470da08642944dcbfb556ad9e2f058ab65714a21de73489088e0a18635daf9d8efe7c49c164b0ccb85fa4c2fd3da03bcfd8742a62905a3e1de420dace7796e58122ce289f03244ee0a09aef35158fdc103c09034f2cf7c568d53890b3fc526e0d8ff0b749ec242445756a490c77095a2b9cbceb685f50e7f5e56306e2dd6d2ddea62dd28a51f1e60ac71ff146cf242878dd91caa1cc63796c792ce4b10d18cad5e163ef70da03144b6a6f3c550388b37778451453fed3cbc3f359cdfea88f7e93945cc967e0d2adbbeddf4f6f184b1305bd67eebd7b9d992380a96bcc2de0df5aa8fb584292df725e5f5e48039d34ce8057c83fb09144c4a7321696a20823729084cf228b89d1b839b60f3078e418d509fce7247332c8910ea3b15ba23dcba3c1b6aeb741f980b788c6107c38fcae786525334ec5bc9789e71bedba52c10e8c7a5c5ebc43acc5a9afd5e7a4b6c2afc6b13a50aa34225222a1310edea164667dfe424845a195c4c8f4783164e6b991a0036a25fdad5661219c8e03d95d0279965acfe4a97b4c7d822c34467302430ea8a4b8cca04ab798ab7cc07a683fd858dc6ab5230c6bcc81930ff419962f89f46fd1f5aa946e57f29bac213b23a3025cff0fa2a865d42028ede16330859250e0eeeb0a45dd9dee150d54857ce84f6fba6860b38cb8ee64b55e1676573ac553a7221cba38a5902b1d0b836c2768091f6cb166504cd2bf55666203ec356ed4db39f7d646cdbac7a0941bed7bd5852d726cf5823be8aa8b32b9d5be1ba3bc8880aa1df39d9a4da781f9ebffd1e2b1cc5432eea12e05171bf25a71f348a54c1bec20d960b3d53983310d571d95e7c8a24f91dd25b9fb8856399a0e24852ca04103bd686fccbe7a627ab1a73c92f2b56203e3150b04e180c49115a1f098afab2cad4a5cf95316ed2f7894aa5d8c03b1de9e8b09a5d6c33a90be3a58cf04a857edc9ac3d4524f5289b8408934ddeb5afab4b109b5bc1767f81aaf05b10869f2dabf7a9ee2e163d036be627b0af4dc7f1bf958e295c6a3af1fe1d6cebfcefa98bc2794016387bfab55639b54f9891c20a70e056d6e3de960cdb3ac46c56088d049cffb69f4cf0f2b517111e5295d1512241fe0738625578127925b8f86e3bbfca794ca0f9707ce2eb11f3a850cc416e30b40191f0b123d03e086f07677fee695d6bae688d5e85e6373dff6285cc751c8da78289869c1bc9f652783a22a34220b83be3f4c533140e0984db9b61835d526b8cfd8dceb3514219e27bf2a6cd87f284a9e5486992302e2f45d8a8e27a06940021189b60531b821d33999321c608768d1bc825e9ccef5cd7664356b2c82032528ff3fe744747ff150fb2906e42437b8f22a0910a199b14d69133e31a97ca488f4b12bfe88c740d6d3287136e6994977b955bd8f0b6b9178f018e560aa96668b58c2c7987676fe53dce8992867b678bfdeaf5b44e0fef1cafbe9908c6fea8f101c362a43a2e85ebeb3bf666c061509850ca8eb27a6aec77743b4288567e0a5c94be91f94ff68c4eec9970f4b3a4f67e5b2ae1c6fc4f7f0e7dfd1558ac0a067c23fd9c669fce8e84f4ee9fac7e7f169bef6df6075618a488eb7a8bcfd787049c49996362ade1e1dfa1db63980360c399f4e2118ea0d91ea9f403a7127934f6efc98b1c6b8806ac2c66dff6f7a38dc1e773e0a9407ee560b55b291f0c38de73ddd548d9ae2171f67dc41d0421abebf0055d696e0ffe2c7cac01dfce147670bc6000121598754ca38ef7e35deb24cb040fd419e6d401e251ee226f3663dce00f9c61f26ebf2655bd138cc838be54cd0028124c32e70412687ec4af5622f2ef783d911eace3d33ddfbd3cab0fb6a864e2b3a016d2120abcfd6bc8706f1bf62ae1d6f60364b505d7c6c8d677174abfe32811144bf117bf563040081ec4c231ec74dc87ceb9dbcc5c303123ab9fcefe9fcfbdbb1ba02d23efc747c56beeb0662784f8dd03ef32543fccd193a0ffb2e9ed2eb117dc6674dca6a5639a905339d6fc4777322e9fbce58e7cb8122f7abf7165bf06f533cf1ae703294e6103719062c560b6b0c14cf76985d5b7cd5e61c1b70bcee92dfec3af8da66c692c9a05e19a44080058c53d05b3146b016825778408bd175e73075f6d369484db164f85a9036ee318b55521aa8e25fb1b91ff7a14a7d6f69c71cf36ce3399bd52dd58a0a303cdcdd14f613f62e72233d2b77ff02c4d30774695fec12ebb1e2a78bbd28c20d616ede5cc5e50e47bd8e02487b127b1ebd80d810fededd2866d5d3ea81b44e7c2a585773294834b03fb6a835b760c10b7253a2db73e99f25ebc5b586e43b5f57911232ab726f0f3b88ef75727ff7a3c08973fe211fa8a7cff43e558c3272e57ac64049f134ec481dc531fee8c3f6c3178f69922146e309239ad3ff7c4bee6071b9470dd7f8c541b5b9f32fa9a8ffe9edc1faa4a7e703b1ef0b14643107ebf0f351320e19d9a89e880ffd601f59f08269ca5556d63021dd495c8aa66de3b70ad34f0bb3c772b7112fc5f25b8660d72416bd7900b8f2d731a0c3fad72614ec16398ab9a7eaceb07313ba49e42c34cb7cf0b89c6f7094ba9c745a0aaa8cabd429ebbd76877b0436bee4fbc3159ca6776864141cbce323dc727479cc424e6844b87a8ccc1900926e06c6feb4cefe41bc038894c8d93290bb6a436c764e6260be8860050d10067e0a0667015f5cc9af8aefa42465f0f65cea7684d0973c289cb0712fae1e83c1b631dcaecd87c93b91400e78c040caef7f217b4c64f7928acbc4e4860ca82d003443b970eb52d017b51eb12d6f9a5ed02ce236da7a4479ef6050f94156ece264d82759cf9ed2d1c1eb7248ddda1d9ee9ff5d353d2939404d23230d33bdb99dbaf2f0bad0616b87f6b713a796e305a6f0206b8428b9f8a908d65a2dca8564667dcde5dd89f52e9f22e8dab9a75bf3508d4d5b9fe680494a762b74bc835fce67d4fc8bc1c4f0986099d8c076c302e61ed6ac943e757ccf5e9bbecbe7d49913263748f52d78f96645f2273306c759649502275498b79d28d466e056780c8463cf9901f4cfda49a834c556a76a3a656a3a5c3a62a0e0f9f4beca9ea3e4cf16a2f65e4388ea27f702d36a8730966b6b8c846762d3e4e1f7182a4e8826f1721ddd084aeb00e5bcef571302d5132f3b1d07ab18815e6214dcf4a51e5ef1046e002287ab62f81579f449d84f3d3896fda1bf94bd82ae633b1b3ba5796b5ab65194c8441f127723d44a6c021d0aeb1cc42188a65a759f661e486f421ea9738d6bd75c5c0bf975742e6f313725e4e188d4adb680410ee21a7607e1bad12c42dfa90c56103f24f0ef39dd13065047906d8ef84822868159c3bfbd73c2c7f67e170355371e7521456e0f5fb2949c1dfb700765fb5eddfab1933e9dd5efc7fdb0bbc24641c93a81095f87620edc7d95f1a1253017c7ef2e9f29933aef4515cfe84a80d14878fd0270404022975a1c609787832f03a1eafc23c8226611933ca6b06d0edcea7a3470e2c5ae767f5a4eca46ac56c8ed1ba63a9efdb3d664731ad84608e4751edcd35c6ad1a9510477c4329b0f80e18e41d2c19f237ac3e396a4636d64375e7a23999fe2391d4390df3579411d772f6fc0bb2dd93319d11a8aea9e8b36286ed0d9c7b708b3c7eb2f498cf9bd7a564a5411a779cfe29ae6da529ced7584bca6b72c642990eb96d3f30d76dc55b52e414ca7d2312d7d2bd797353d81d355cebdef9c79ad3d1e85914232e54af9af3f98b84182c0b9f8b592f10c21c561c4da3602bd0aaf86792d25524605c194abba99b3f24200a5e921c5786270fcdcda173f42a1fed49edddf9b28f92f73e6a21c7fc45bba26967d5a082b2b84173bbfdac0cae6d2dfc0108e26499c84f1f9c58b6f140864dd882f3cb1abfa98e83a8763e02045e6105a5b54f200b5a3366fc4856fe2b930daba7bcb356974b60b682c3e7baf8ac56b5b063939eaad98b75889a440695240751e827d355eed65280844ce86c1ab1c7d5bc9dc9ab4484a3361a197dd6e0c537c3d230ba233f2a7b1bc343db9930f9ef26fcfb7dfa79fdaf80e24be3e9794d098dc6898cad7eb0b19161afc08da5967fd911ff59cfb61193fd6897e79ac2fbb7b2a27e4deb5b99a73bc69a2fa3e9f85a1cb7ab5e3ba167b32a618d7be9d4797b082891cc6131843da3d712125547b81aaaa681aed5401d398e8779cae0baba9aec1b6c1d92d43b1fc7d25907ff6c5d42661c2a0bb95a16cb047912527c60487637a1acae410cf5fb763fa1b6b20203d34b2837c975f246c44b308a3a6d38e5b8ca1330f8365c84db475cf61bb40d6d097e0b594fb7c5cf4e006984f4088bf0cfa09a71a593e3eba869e9b9cc2d262d0f27c7e0449bb929a94179c51c519062b881c5604647511a616e10da077e7f1a725b3b4ae23a100af154c5fbc2c46eb0812c7dde801aa81dac7950b558d0cc9f964f92bfad13620f12290b53ec9b7a837b1e6642d6e1d22161200c42cad5de5bad316139223cc54a75d08e5d77ca18c6647fda54025e1109eee4dc5ae357c01849050b87ab28495d5bbdff28b1152d10bd509d70a50cd5e43dbefa575af9502d0eeb5966120c03d8d5bcabb40eee47e5c31508c29b869741dcdaf0a9183131c0ab985467ba2619e0978672bb6f4b404ce5f728d6fc6028f3f0f2822a2c5229bf211bdd31d3dee757298a1be762b0c335ec6ed6b68866a6ef04a4cfe27ba13a44d916cd5a3dc7d37cd90413dbdf0ba08b5682fd7a43c171556f7b17cead69c1c29d0866916cebeb315459d008b4c001208ed5d375278feb3d64ce68a3859155d2136d7bf9cea5e51bb7a849e2d05e503049f924bac53787a36828e0b7f8814763dd5f8ce51111e91790e6ae18f5836e2757c597cf50f948f5de7761d65530464109968a575e9f756f2642181a012f575ea23be0ea8770ae435e85b77ce12a732de3097d85eebaf0c3020dc7a65362f4c3884f3bdf6544d61d3015bb3c80418864a2b7494a75298076d2ed297e00132bb2a7e633910f8f0a9d2073ee0ff2bf654884c9330e610c396bdf3bb2f94ef3bfdda9870e0d2a5f62761c7c2b9db0bae09d4d16d4ace80a10434eb2739238a0de229a984898612044da67f6c19b6452e3f5b98c646c30c1a5a677ddc3dc42f820e748c4cadcbf26a554aedaa9ebf1fc87f3da6bad50b2fb323b0294751025c9fd8affdcb0538811aa24e7ce5e13b098ba2621f5c19c426438c17fe587f52e30e4f2d0c67b8797f7893cc2ea16c15a56db15f9fbfcad470137412c220c735b88f400bfae98573361b1982106150d9966ac97370ccd85408933c6a34bd934e9b8606dfd683c824ce30a925105c737d2e283b091147cb41023e65989042fc1d014cb261ff246f461716aa1493dad825ea210b12d987f699283af6dd861e91f262462d9e8bf203a63398ad1cad6bbc932c6ffab3135604789927394defe2ecad19facde45a6802ee890d2f5ae5b1db3bc581cf13cd9b18520f7f64a2f0006abbda22ea72e203a07f8bf4f7b1f445cb54a38d8b6266982255ec0b440630e37a9f8bb60dcbcf86f0702b9e3042517c085d1922f053757dd6287b1c6686840bfdf46202266ddb364c902acb9ed7709c32c8033ac9f97961e92d5e996f94efb6968f0967cb5a744ab586d571323554a8b5ba23cbb540c7b90f62e728d3d1849d23c297ec10da792d3b352e43afd2a2ba9185b809d00fd90ac36aa581e022117e6df85452c49be36c5b823f1f922470e11cf3b597fff16812918521d493ad977bb3ec3ddd7846e7fbfed0c0582edc21722ea173a47c29a9c5d8e50ca071d7f4b1baeccde475118c6152f841daa9e60d37bcc261039ad476d616ce0e67e1c57d1a0a9e483cc39bf57ae0f82e4fc3e61778de8273e547957f6b3ec5cccc0c93c2a3b6e1f3b9a6829e6a599199f101ab35207393a2cdfc4ede3cea478123e25201f7befe8f25c6a5bf5524cb9457f96c727414ce6bdef5216bceeb4ace78cf933f2fff2673e847b3190d1a07e55a8a314903877f990f138b17a7e7a18d378f7399d45d942b41b730bb6ae83a144de834a75e5d3ba47e388db2adea9cb90328deb33c65f25890bf8e717fbb0bdd');
INSERT INTO public.contents VALUES ('\x5ac3eefd1c7eaefb9cbf3171e18ddcc98aa84744ef68d6c20f6e1889785edf7f', '\x018efb455377c4b906fb1153caabeca84484a959f82dd4b4811c0a09ad6b077d4856a63f37084af11b1cf1b6e199113858dbed270eddd15bb5ca9f9e976a9b011e8100b92eb4554e6023d5813457ee9a1d73a1620bacc1cd4e1ddda17fc23d74848e4b800e8bf2bf82a587cdf29ae920fcd6b65927291a879c4de71a8fb1e2890afe6af812606fd8e1be42d8602cf6249851bdcda37be4014254b2c0f5bd5e56823bddecf23de305c8f05513da5a4027857fea99c2f483f25e0c80479bc13ca11a36aeda050f5268c336b5c11b67');
INSERT INTO public.contents VALUES ('\x9d1e8e296e702a7d2ff040cf5ce4b42fb2ce2a140622d88312437c4ab8c15da4', '\x01edd324edb03fcc2c016e4d065b66fb63916074f30f263eedf86fd6817f94610e113ee7dd8f5f9d6754edb42e41f073173706c2f8e90fc92cfd1c2a82fd52854e52f456d89e056839a2862c34dd47cc1f2316d310af459475027982114c7a97841b5e9f85fa90cd01b7e80cc85af869385f49d9cb12ff80f51ee1a7fa4c8cde35ba8dd655d7f610a9e1882b5953716848a3655fa641cbaf0ca92227f8fb0410842b116719d4c753d5cb60295b6ad4ff549b255f906354c245cfae74a47d51311aaee85a9546931c77b6b3bf89a1f57df89f91b77f546138d831f8efedb9c11c19dff3aadb2e696d506c0be8dd8585b54928c739bc283cc95225de25003a3a4d6e0a63cd064727cdc31a74ea12677a8c7fad1c366bc50eb0cede452d31809e4f8cfc0671b959d1c924738367efa51cf3b5d9f43bf852da9f4377caf013ccc8878f536971469908f42802c808cbfeff1cb82e3128681e6226356f7190907099d259f9dbe71517080d63e939be5c374a4edb648f7ac402d0849440b89c157119b1308633ca6932f620e58a371375ed4fb1590a483c1afa14e57450a2699db7c26295075ee04f28c2ae46f10abc0d4770573bf53f0d5df4c7dd555c83d5f8375d7eea72f11ae864f6ecb12d0260477436149b819340ccf57a86cf4ffc136f305233ac22a685c13f56e86905274e16ae55b719fbc9efc7f74ebda7c5676ff0d5b74a216d40d57f911682e1331d8d6edcca1041a725b3032425ccef087c67b521c855af2cff95a9fd322fae39fb4b275ef1d1cc5a8e32623c7f56cfcfb380f03dab0ff2bea183eca87ab8068b0814855bf7e13c66b4a9576cea964526773068dd7d9bee681bf63f80060b434a3650b48b9fe2b622bad17bae59a2dac7a58031e5c7a0aad9c3b2aa303ef8edb2056b2f43a590a9ce75c3eeb4b648b6cf0853878f18e57d0dda8785e50b42dba496abc36c5121e08f876441bdb41f2cfee578b46a80764b92c7485ec2bf0191637269a7deed189243767a65c5f9a870df3938a6c61f9e081bfa1cfea9e8b931f39f2a0cb7349959c7f1bf6b5c2c2a7e7709272b52b1979cdecf91485775b6fa8fd51ab0cb841471acc9e96d253169aedb0cbb4ebfa790e0c28ed8fcadd12aa7365135d313b51055a9626619ffc324d01ac4cba431e8b181c1b1cdb965f6da16db2f3cdf419786b135855fc5339c24da2a824754353725b6a808bfd29c8d3745dcaa1586264be93391a0bc32505d69860d712f7ccdf5df7a0b65e3fee30db2a528da3d6a9f90309a60ca1ef7e6f58e0a2d4e60ae5947851d9ce5e69616533c513ea2df8bfd5149698fa96752c874f76596a757e197d720bf16bba438f1511aeb3dfe0fb5c35bdccc1439a2c26b6dd1f0480a45997509daa41d5504214e6016bbc006034de50a7943af91bb49eb83223799da2fbed5da53a08dbb32ea439760774d88c23262fef6f10c88f9d26ff443e29102b3743aef1c952f16440372e0ea10c9ea939cd3f19accfc8be9fa092520161b85ab09df95de09abcf79913de454ed6652be45d16704e03a39b1da6473e534c86835305f0a3475f06f2784b415af4c183631e216b00fb22014e30a315b1e11a00d3f8428305504462101a83fb58b7aacd95dcfe2cbe03fdb02214b450a9cbb5b6c7cf250f5ca323606cd700884cd7c1912a2cf59e6d7f6216ca74254b40721da0f24b73f476356af7b64dcfcf30acba62a183a4a1359a95465f1d50cbb592c086c9250f2a0e387db8d6c6993c22dcf951dd3b4f508b428b3bbd6532d73b6469aa07d2c5576ca0829afb4a6f901a1a7e58d65f1b568c1160222a1c8b35b748396c94a750b60398d60517cece3681b5b9163414e91e8a97f4f418f9dd735891acc3661af47efc58990f6a5873da975dee4a585966c875b60ecd05cc94a41e85f61d66983ff75ea65585c72f354a5025dffbc40844182d34eb683c907f137ee557cf3f02001269b3fa54622de6460f9954c12e7617605996ad7e2ed8402232516bfd01ba4d995eb227e1094dece36390c6be0592bcca23aa5b639a01c');
INSERT INTO public.contents VALUES ('\xa467d1110186bc1fd92e81e852cb6c100ee086b4c8efab05456a15c9917cea39', '\x0108137545fbcba2f73a8f154f264f9ccb733548645f6b9b931e800cc9cdfedb62f227c1f29f32668caebc84385b28a7f8a0b02ab6632cd8722db3b06e9645942841427bb6dc99178c25cced7043f017b8905dfb9d16e7bb2af9c87c91e5fa91764c70e3f67ab241f7b71f2374ab82e4d844b00f888c888d9ae8f2c3ce71beb17ab1b5957b6077bb2486f96d59f714a81053b92cbf29857245d7e2f798bbed2c118ee36af2f72aae2bddcf423bb8baf3336b1a09b9a6e837660004cf008b2c9dbcc4e1e40586ed72367d951236c4e3690757b2333271f5cae6527d38031e3c5925580ab536e21cc38c04675f70c596a77aadfbd517346fcf1a535d46333ef75b9bc7d8589de1d45377738ba790fef7144dfbec42c3b12e42b970b43cb9ff86e0f8b4b7e556d6bd34e28c3e9e376a6352a9b9ad4562189dcc4863b01ae5471e7f4d4df23fe1b64614115a69ace389220e60c3dee52bf063e0ccaa6a932affd56bdd0a4cf356847a60e5b8e0e3a67ac2d62bfa2408ad2bf3cada88dc7cc64be58ac6b1a3f537e8243a9af134e5009f3560faf92e83f38e3d2ba5bf6921c9f213f7f9878eee69ea6a6abce92925c6100f9c5ad58d13ef76aa4560f8b86c7acc8694190e5f305834fd007d1fa944581eccc2815c03f6961d2853008a40299e847904f81314d50c741764ce026f8ee0587df7713bdbedddcb34ec91d2fad443374ef27f0d598fd199c476a9f2fddfc55b3859ca5cd2d841a9340b708b240cdc1ced6ee731071339d7397ed2a1a6edf8c0591c142f370c445117e7c262532c04d7e1fcc630d654baf4555d93a5aa19b2a3c430ce7cb46b27fef5c762cb4e5b4526efe447ef60324fd80d8dfbfce62b429e78720d596b19fa414926211cb639564832837ed5487ac7fda06c7467e1a3d6ec1bc17713c095f7dff8928a2a0dc354672250da3236d2f815f98f57cc5ebfe89516a8beb672fa77f907b8c86765bf809cf819d7babe65bdf49f46c090b0b49211d71469b6f0eb7cc0b5c912cf3c411b6f54b3b9d388dbf91b393a24b364b66ad3746ee34461b3499979413bde0d19eca17caf257739901ee86fa94e5162348e3aab46af97c1a93f25e2fb63e6b517b406b883e9b0aac82edeea5662ee190bb624e1579d80a4e9241fa427f060df6906ed4462c4b27aa185ef72dac5087002c487ea3bf0c7b62838ab8b348dccba1602ae810a95fcb6fbdd8ba48c1c5b09cc7206ac016ecc072320997615a5b0413fca426b940e0665ceea15355f09a7fa039acd1042c2bc40910518ea7d3429fc6b11f6d17757deffc6719976254da5774ef1cb99b0e8f3824eeff6fc8a8581a5cf9865408efed566b77b2ea8744e5fb60fa3657b22dcbd39954f5a68e817e718a52a6e54a98dff1cf51ddfae5a2dce01188e3fdab851b2b1a97f5ff398d9c6dcfcfaa61a6c8d397e7c4f68eab667a0be0914fd3295f4bb4dc2aa38c016b0f4d429ab2e3d9dc60873293ca07dbe57351038924662ee9c02985a3d6183c808c4a2c1c7816d1587bc5cbadee811d97d9ab9997d2cbe74b3fa61d4b22d48cbbbaf85e13cfb5a9c16cf15a427d7993b84b126f46a91b77d9d98233ba7dcec0e4f005b87593879553610834c57f7e9b9c4ebaf563c39ecb6ad6316cbcb03ee68580420f24a0d6be4c8b6ffdd331d879fe44e852f3835244fb82e6a8e5360c4935359c45686975e4fcf39491218e76a6ac402b1f07e2d6269d38c7386314e6f2ba2af42e90dd98b959476ff4d6c14f9b9727d7fe80498c17cdd477c136dd227789523e1c3b75a06504c6511efbf2436c7d402ae73bc26dd6f253082ceb5c11f97118fb4679a92243cd65a12ec100d136f639c43739f96edddf393deed7ba8d8ac33a1baceacac95df17202f3c858a3fc6e34b72ad1e205f055c5430e0775921d218ffd31ac2b4d8e547470e7987f5aed8ce1f08bf11cce8544c1e190dbb9021f468ff42096f4f62bb7519f2080560935e417a273338919d000fafb171c4242f9217b037d1cc74f7b7e6d63313bd5324a38f5d732ffbc605aff76113c806632268e242c8e91280ed7e4973da6a3c95536f48246dff6d192936f06c03c65d8d0f5f4fddeb359b20be7d1f48c53c662443c015e74508c45c858e705e6a0784e64ef1d76b4fca450d0e7dc71d1ccb93450d801984f3d835b3ff338f829fd5077ba2b86855e959c34446c375d142d8a73d749876a14ca2826b34b5f6eb89804c2f7af33a05710f894ab0bc1ad2f2041d97dd97ac3d2443326f1e7bff57aeab1105d5ada3d6f358101d505292312cd4b751c2ba16c6bb73a6531582852e44991a9a5a240ee9cc4de91d94fb37787e3d5074142d3174eb3effeca4882731fc92dd8830799265c18f472b2fa3b67ccc2ea2e11082835ca482741d70a97be176a051e14912f950a5e53066c23b19312c3e20affe2a2281b4f6de4951e50b8f6b96bdeacd8b61d6f8a8c33fab92555ea33211bea691f07d286de45d6a132e73854c3cbf370a31966ebb29bead447c15a8ca35820911d87c1ee27f25e5485f47033c0d6cf43149e0d84ac41092292eb5b44c1c69132514729e56a285621b8627ad6ef98fa8140c9f30ba1ecb0736a94e3d25e16184a446e1bd51ca02bb931639c37aabd71db8f27b011fa3ac4403f38eccca6497e6b8943dadf2fa3e10b5559fd87db9c02d324baf99d7fc4ea82e28577ca0e70336f23d2b8b7c4e393462938612ca7bcb156f3652d910ea5bd6243a1668a8ab79196eb282958d2d27e73236d6f3c671ab4eee50b4eb57806dac8bfa1f91469257d798aa1215ffb654e760cdca030d24acd2003479de76f58eafb61318183b31c7e34fc34321135b0d78dda46663a3e8f167b2e7ff3206aeaad94f8094178dc7a4a662cc964d33190ac3303f5090774292ca0c3238035477e8548cb9309ff0e4901155f603157e702e164830c4d2ffeba8dade54f8ed2e7d4e6599d1f48789883f179217ecc11cdb2e11f83f3a491c7662116f2c690cbf290897bb511f9427fa1ff0824c0ca7d3e850c625c3bcfc8dd680c87a606a25a6db80d196f93b6f3886f22e78b0e03e8a02ac72de1a8f1bae7ad49ff5101f2ce67544410e33d5343f914cf66b02d6f557146b448185caed3cf8f4c6a705cace8b615110559380c10b0e5cbc135380255a2a8084b6e39fc0b591d7f071316f23e253215d8faeefed052ffbb49d926f4a3e75932b75b2397989feaa436e12b28cd8c472815736db4110e55ddac19404e2156b69a244ee2b8bb198e40ad06b62ab906c1cc5cc168892b0dd82a7b977ab5993b1d985df400c16cc5e29f82a4eb2fbf2798a44074a8633d6bdf4d180d7a9237314b9509421bdb97122e85aaebb00afd797690525e85d112cd284385ad660b77b4788799ec4d19f481917bda34bc456ee26ab412d7a4752dc17ef3bdff72d14b3ad3b1d56423d3d1ce0838bc19e4f2b2e6972c8096808821ff9b033c2071832d31945872976a0b73b025abf9831811a7005ec5a2060396b4c2319da795cf57916f978adfe32fe4a03788f80992bb23b98ea9f2123c19e9b77cfb3bcde13a8720dc74cd78aa3607bb82d210fb71271d0b1b7ebf7b5fb55bbc9457f337fa27d1ecaf4b47ec3e6731b71ea96c96db3b407997208269d0363aeaae7f0d28df84cf442c4cfeaeb49700f8a001dcf8bfbe056a452337295ae9fafe9a13249fe795fc0b7b62625f5c6f1ccea3909f626d9c0d7fbfd34f92611ac189b5bf27052f7d0f9a158b9a94b4c87b83ce8f95d2e0e5e1b008366712ff71d32d6d272f56557d17eeab0db60ee0e1cfc92d09cc96cdd709025ee6d0c6ff67d6d4cb766df4221421dd879b40ba3c4de4890675c5aa8f532901e6495c956dd271a1bc9ea0547a6d8680297b56386a958687690fb6a7f02c0f974cb8dd6ee07ce3ae508725e68dcff78a00cf441a8c9cf1a1c74dfcd3e15ecfba97148d36fd7e16c892e6ac1bbb3303b950ee8b8618570596c4d8044369b60c3a6ae30db13db8346d36f5d729ad099d0917a02601c5624dd4b0b4637673d6f8fed216213fe1de8ff852c5304a4c5ebed5a83c8b7557dd47df214e37a45db18a32ec4ca22c00b0786396d77f840377f9b2e027ec6c4732257de3bb46d2d75c32941e6413a0dc9c05d910a319124324d38172535964439e04d43e150af8d4e9b3f12796284b1e145af0aebc7c8d592f51f143e310a2106bea5684bcab7496e4498e3d0404b857241f27ef27994fe5772ff660e3e18b794ba36c5b59e4ec8e95e3e25e27f9b92e3140ee4c4c38f56197ccae38d7e6c1fb772949f9bd4d9c7748d6ec6c770b20070a0c843987a6f32948bcbca8b14c59c1283fdae8c491f233eb8ca1ce17bf621cbdc4a72531700a457edf18b11f95d0326fbd5f2844139c9f5a1a165b4284d4f72cf4d57fa605cddfbcac9e27d7d3ed088e2d86bf9a68efb013688cd38fa6304f7b875adfef9574dd4bb1017140680a7939f7a0efe770ed0412abc92aa6c0e614ada709591d7085aae38baa96208c82ffcf78711a896a9bd319669b1239b64a479d3005e99da8570a9eb9b4d5c732e6d9bbb3eb3e57e75a87cc84d1a6f760cba6a7ce698e1952668496cda78320e5a654227d6cb9332c6deb2fcd2725ae5603341ca847f97458c97aa389331784e440a520b9652eb6616961620735dcceda9f8306a1c04266990f8dc60e4a56b7f2a1d782b0108ddfa5ad495cd36f0826406eae7aaae4e7e257d7295a0f2becc62c5f6aa26a3fa3de2ab135097c857a62f3e72519eb18b40d436560541fdf6d103996996f780ebafb281fd07d4c45f9951063c9455fad0ca83c4df32c1b4d1ca1016619c08115164441ab18062e1df460d34bb0dffbd7b6bb775fc4ba92df7c9f42f0a03552c9bf98c95c823b034e44cf1c4e2145331859bf2625d8e1b96780fc30dfe375003e8250784b047ac4996e5287bbf6ea85fdfbe6c7aa83f9cbc2993896fe8ad0918687741ba69eaff6268688c2aa617071fb2a587d46f74a53ff6092c356b8ecaf9d826ab46062944d858d7e6ac0bb57c33b6045f727dd3d6f7bfdd8d64b7759bf8c7276afc313f7bb70edd0cd69cc059f7e10c6e4f0737fb8a468c136e070edbbc09e692767f4b230de37f90209cb5f1587c5cfc63bf4c78dc0ba03140017a6bd84a42618034608b87f4a1b290c9cfbd15338ceddbeb90288b2667a4ff00a413a3365e352a5a19d7ea51767d539903910368303ee33708b65a22c4ba58a4123c0909722a1a8956d0a4b184d383adb94ebeaaa57b7627f4b83632cc6d7cd20dd7c86516a0255f92b6eaf8a619e734b804d8654ea6025bd42cc1d294ba6205028088e4a6d0520c5fa616460bb747a9b0de70dc1bb8591aeb2771cb927e364ca153b2a0e4f04453d0e0a7d7915a1d907a228a0750eee3c97b71543ee1543e49bb556a9f2396b16fe11c437e7ec5635a8dccf932c74878725b3daf403345db7e124fd004e98dce582f92e7288904369e6c18fe3eda4b2241e24dc06275f3bed9bc632a0919de3ab3a620dbaeebfd3e36e8a7cd35bcb0c4d3cdeaae3e4def66aa7171e3c8191b8cc85ba61befafa8281a0ad844f37bfed20b8a59841242665bebd3e1e8f0fd6d5e18e8beadf6c53906d4e7657932d8082eaa57001944d2626cf2cc6c26689b5193153ace8ee325218c105665e3a0965552693c36f2e1ed05e14e9256f2dd762eb72024dc33c95d203cbf85339139762dba5527f5ea56188dddf3cd9a6f3724d2019d999fbadf69049d5e44832181c6654d18d6e045f3af055b94f5e30ae9ca2db7d33f3380129afe311952b6581360e9382ca12e1013ae0e8774ea056ffbedd44b7c8c01498cee1969d774a814503c1b7ab8d69cc57d774a9953b81b2d8c9b36101a8fd0f64b4279b4498a6521708b7dd4694ad48433910067c3b5e125db1ace7c4f9f70f7a14fd26b8e42c07ea857b2b5d00fddcf9726d734b45e5d395b4961fda0e6d76b39d1502c4991e00809a3501046f6584fa8e224acdbce9b682c00d3bd716e9243500ce4835747d75eecc5e72fad2b3f4caf874b7fc63ef25f221652e025658f56d94a5793b20e1ba90f5b5a42ce93b37b57f56a7ed6b22e7d152f1ecd1be6f5833d1ad04dfaf39576e81b9fc27b5e955513672a200f2fa3a74e2c3c538bc287ecbf535818fb56d54155cf650df00d73c7d1ae83662bb3ed3b3350214a2838465a3064b4cbb2fc96594dd5d4f656b92a070d8631c959719b6b8daa5d3a24d6c2802742438165c0db07a8e64f20e44f16a1a33b1632cb8efe1ced680d38dbe01f8628326feb220ce49942e3e7edd0bfe968673ad0ee92e5ddab4844ce6f78af88ca82fbbfa46f97ec21d582abecf389eb8d95b7924ac585a5cdc0d27fd5b0a57515c6695fce1f1aeae1fe403dd01fbab2846115cbe80e325fe8ba21a194e3b9a15758418a7fb95de2f34687a82e1acadf4341033b4b5aab818a41387cde26543b7023635c8ec4aa7d671eed1593cb887b4b595db47ea3a74a875be4fe17ebd2040200e2f64765bc839175073cd81bf2e0632690291005cd5fb6ec59c235628ebfca13b1c33f847ddd3d27c3dcdffc34bbda7b9f41ae19a510cfad9c4b49f90219043580c24eb870fe0251778ffbaea7183d13a2629e7503dbe249ac421c2cfce1f3a746fbc510aa52bc5aba2d3a3979d53e35d28f1391d2ce80018e89bb137ebcb826cc271148ca5efcc78d78814018cc5e1d4f8cd74762add795f4e8168dbd32c3fbf574a50e2519d5965e04edb403a0aaa5f51a72a6f7e7062fcf271a1bf962dbdaa3d52e7205aa90c804b0f346fc16f5891717ccf68ecb52b2580c8f4bac07785fcfdbeb697af6b171ee12ac57384aa0c1bddf18f429939a10134dbca9852e3129abfc02fcb84dcc2f003d65');
INSERT INTO public.contents VALUES ('\xd06a99682dc5c029bd97445141d18808f463bb64e2c0e3d100fbbdf78bef4059', '\x01e5809a04c0fdf1cbd2eebd1488552f9ba651cd048abcdbdfb251def9abd868604eb6853f3bee784a7b9f204a24918a2b2a9a6b0e5cfeb212ba3ae7c0d696c505838f8460d19b6096edcd61247fad27919d19ae6e3710ea9ba527533724a2ec0cf5cb5056f4cdb31221228f9d78bfc59f2ffa85ffbec46870ef77e1514753f47f1154b06a39a7f5a1d952153625ec7e00bb702f957d892b0117bd159bd4321cd3199ca847db6cd6771925e3861f83340666f919d920e7f1df2a33fc3e1cb15339bc996d0502e8e2f4e0669065e43e4a1489ec4ae27cf5627d45f17f1db76cac45fc25bdb0c297e4ad44ecd66f88262623f203d6c7d4b21c87b6c97d13e4c7f91a0c62abc7c64a1a8150e6de71937e48ec193b74ce8fab9acd49c4aac7b3f61d74b63865a724ed695d92560ce97f6522c86c7fd236842aa6079442a962223f976d1c661fe817276cfc64444b0e0dc9945ecb012b20635479777b36d49914ec670e04ffc29fcffbbdfe21ba390531e3e0e8bbe30c1e962a28da12c64d9dc4c159ecb1e7ffe017c437b414845aaa9848aac4cb37e910aacda83c60349cfc26c62087afdc09c96a500d95e957ded7b01017d19798bb1ab2e063f7de1dc155e2ea97a7aa7490cbcc56fb646cc481604b008601ec3d0d01130e58385559da5fdf7cc4ea0a1714034e69da34dc18a2553607630fdeb2e8202ff50938d0669c1d9452e052e257b646e4f85035c10a0a176d730b9039aa19212314f58f57994d08b40a6d67eea2dddbdf829a7874c0de6bb6b80d15f868adaedb54c5f35ca53c25b0d75eae9735c8775b20da3ee626bb6f5f142399aae8122a92c7b688a993ec3cc64c9b24a0980463d3d3cdc4aace126c10a2cf53e04daa5da7d6572c6961523ab0bfa6a1b528d16eb4fa2fbebe6b3f407786a1bdf19c955adf88ab2b7d40d760e7092d5ac5ea10ef9c06617562258b8deb946ec7a03f5890705514c0f664a94734206b14772a5ffff6cd4bf065ed9aa1ca6753ad578296698657c301e2b3caf9da5001bb6f1e05d9ece353fb31b8650192a01965c92399ed7646c8b2c387e7da48e3dd9db03c34300cae47e43f2d857b4daddc89e3eb1f8b71a79af9b6f8bce540f594ddf452ec8168e37db5e863b625594b4a88cb79822cde101c6671e2583c3af5a4feab222430bac564b5ce5957cffd458cf47f3e9881a171f17ab52c50209bc2340685e9601cf6e1edb2821bbbcebc42343290f4e320fc8b5a57be2c5d530b4cacf018a75d18cdfea2cb7b657ccb6a3787ca0a40c25c7d9bc5214e7bab9498cfd2edd1c58ef03b0790a9e23a0f55abd0634330bff68a92974e7988e1ee2d42a41ef7f74a9b6b5c5601a69fb4c20a096a22427c1a21e0d130f51107a6e30d5954a30b7637be3b9dc04b2c1c2bb583cb3124e7df0d1e185acbcebec764ee3ea61d66783506de60d22b069f06f4e07d59bf2a6e275cb01a2181fe1ab8df48b46c3f2ffccca3417948a7152bdb5193afc3a2b0d17443707947e038abd4dfe12c49c0d50d10c99b0740603baffd4f4de5a95ccddbe25309827696e01867a0c372f45aa98cd0a1b2c6987ff86690471de2578a68287314c4d70cf03622585c18f3fbf677538f665000db3c1366ed797ba741965eadd0be9806f6ab4c76549e69f1d26d65625711f33c5e19ec110e37279ae08861d08ffa012172bde31881e64ad40861a4ec8dfdebe34cbf2e1cb0e85b80f46360e691a36e9b03d6524cde298652968333333e1cd94b2e357662a566a993651d4297e561265332e053ae6ad8b57ec5b565426128fc20f7626ffb6a6c078e4b48fe67a29b3c2a4914ae306226696bf8be117a4c1bb399d6806526626bdaf88943ba9900d1bcfb43cc363d5f542d27f87b63e149bd30165536e84391563e9ce70c5c1a9d7cf8b118c720a722b3b697724267f6dc749181dc5bae96e8c2b0137f7337366410f669704347a5a406cab8ebb7289ea6d080ea16f60142d21b6b5d82376ffd4bdec76edc3c672299ae01233cdd6a8f481e1acecf23bd66b9df028c7425ac4df630d8c0c17866268bb1c7a41332a2535e6d796d984640713a2b9b150c64b7122ba3669fdffe2638aa60820d4506f61687f8b67885b555be4f7c391a52db55d2906a81ff43d649047fea1c61a0f39d0207bb7d085e2a74dab02b658288c7b5cd4efae314d78ed300e050eab1545f8b102ae8b39b525a9f2a83e7d7c26f58c5d1cc694baddc24467c35701c62441696636e072d18e41e33c29bf7d51588c09129e4c02c844b09f837af38bad6fafcd359065dd706b56197e60ec08f2764f625138a4e51aeb877bc69293004ff2215c4dfb98ddd1165309173575b4d293e5eb3bb2e079d0b7603c141a0e4649c15e185e35d54e56fad06881b80f5ea65d25799f06a85b1a8146e8fef3668cb044e46d24f65658cc8e58b5fb1de787e4642c2d9bf1cfc1ad4a0589f7cbf1b4d07a32854ad48a1c049410cb94ce8c342deb1ff6763c60b737edaf0b1e9de6f50e6884a2bea3938c1a1fb14d3c5da00c94a06bcfc334a5bbb74ffa5fd35d074bd9b4b7508da502f6091c31631d6030c5b07b4fafc8ab1a57735e092525b630cf0774be5b057d23606b35aea7332930d95f7e9716d36b1eebdfea8c210dbb639bad2bcaf7c66cb4132a324b434eee2dcc77fba1746f520ee3064fd9fc91dbfb744b27db28f65546c064e1a23763f7366a327ce005eccc792db02688ffbfbed8c0c321c34c66e6d76a1ad0e2ccdd9e23c5678fd0357634b2af250ea76dab9042ef43f6f70661c6229cb2e4684b4609a59d97bf641f12ba4cf1719f3ac12ce9d2fcadbacda308948a67222972ecc2e4b3ef4f926d59caf1b92c5bb89d1de07d1d7010856f12d6887238b021c24d85ad93304d8aa5c74a2c54ee31b750ec7eb2b2d19f1b627f26c883fd544b1138bde763f4f512a61ccd6ebca0ee0b27081c4b684b2b30d6544aa01fe9ee4b72dca52bef05e62bff291adbaab323ad078bed01f0091175f4fa26329476e9b9ca9ce0849782420bbbfc66c408df62af3707ca0c9ff70124214f510890a2c806114c845a8c073356c6f4ed3d71917bbec4901ec652ab7ddfc9d9eaaf4e6151a53dea7acbd0360594e6cd33a46211cb06f390b2c784d15c755b9cea676b4f19351649384ab4307e6348c2ac213ecb71373cf49505f68b0f243bb34319742b19f56ae79');
INSERT INTO public.contents VALUES ('\x21e70bd49ef096ffa77cbb4c227d997f8f03ccc7bc10721b742463511f31e0b8', '\x016b5c229da270ff256cc4356a1b4a94f635894c5df5068b93c8e885f3f523ea7f88071b9861ab9548c6573570ec08ceb5e8a43a7116aea745285e230ab80700d8e1c003582f24071b83bd03eb196e6b353fc543ae85e7e4e9c372807ff85238103a6a');
INSERT INTO public.contents VALUES ('\xcf00fced31d2aa843e724907523c3b4850011ef81118c3ae960ebfdb23bbc8ae', '\x01997338e4e5c0388b0485b17d5a3a3eaec217edccc10091dafd2599c78d9d28620e605a3f3cf9ed42e961538de038cfe5a6f8088d357e9f7b54d5a5acef309fba2a17972e1936d92aef5815f9ed122f0ee0bce3292b80988e30a94ce2f82f57e901a0326d7e1a6bdab4af4ca6398b198c2dd833b2bffcafda112673465dfda74813029bfdcb3251ae6838e75092584be6d267b3705296ccff3ec70b699c47ab4c4723b7aa52912ecd5939affba0d269ae19d38af05cf4f928ad8e05eddaffc8f3b3577ded5cb3258a77dbec23340e7f3fc2a780e90c51a0f533c0c064d9add2c865470191f60b4f1ec2e4a61c67d6e42dd8564fe39d6a57dee39a55af20715636c0194c50a3d50b4e11e1ff15339c9338ae53c7edce83313f70c9a7d4098c26359bcb095cdd770963dd4c7ad1fffd0b602dbc2ae6e902021abdc730ad3e2694a39836d61f9bc7b2494025d2e688f882f13c4481a75909fdca04a69263f309fd3028e35bb7589e4673cd84a21284b0ad6fce7da19ea8dec98ac54e8da7130a91d5e6d92c4dc63b32a86b7ef3b0a973178cb578196fd90c42a279c2d4d2b966ef3db02d1d4e939169890ddf2b50fb5394f81a2e77457c75755c74e153678e5a6eb709fc633e5ea1a0e9fb231190481ee44a5f0e48cfea780faaec6b90fa633cef1cc002bc8ea566a2b230c3095a0616420d86c00495423d178eef7f782034d3783b5885384ebf13dd112b8499ba949540639d862e3435adee6aace477832f829ab6cb8329c0e54471eb318e98eab12dddf61ea44836a2a5526abe4a8e4beae4241dd013326b7f846be2c78106ba6d0458485418900f439c1beb9280adee4a49012cf760d8c8249b24593df23d267ddeecc6982da363fdc47a47926b6be350636a00ec06f5ec4d7a3506dabd68b7fba9234105552a00015050219e2e4da1809c7b0deeaa4660529731e9071fb4c2fbeab954f43fcee92c12198b37b08a7f1cae53222df20ff8635a7f2811ef59e32ff965c31d220e40c1797de7f4c65f3879bfc0fe65278b723c082fdb45a2bc15');
INSERT INTO public.contents VALUES ('\x252bc416b9fbba016c282e3e38f7d85525382527f9831772a066f54292ebc81d', '\x0147432b194453db0859d47293c1c9f0c647f6d8437322f62052dc65f322d40e161a6ba9421d91a6802347c69ea806d9cd4a61333bea8fccd31998b4e1da94d0a38e5707d3d499431add9e387056edc3a3e299939f101f6da053dc3144d3c039ce7a5897ecb3a792e15fb0d9eb5cee938e098547ae25a2ca31105f3003151b19933e4c935c02f27b86333cd0b3d767df6af345669cb641c3ffaa52a83f4c54a41f4bb79355d551a2506887964f39b3c38118f9fcc205dfbbaaed450ba758aaa86b2e6bb2c721935e2e51ba4f9a78ef35f824dc35fcdbd1b4a4841bd60455be5d407841ba41c7f1f79e6b0287b16e441641ebb69b1dba0adda8e65a948604f7deb18d6ac786a3c450f7cfb9322f2c9be806ccf5b505573b2e942faf2e37e4130938a3f0300f027cabc4c59017b6f36b21180d1abd3790c01092ce762620089fce222f99a08fc78e465ba82a29bf2cc40b9d13d87d25e848bc89a55879b9554655804372d005c5e722198b99f745fb747de0aad1c82b7b8f9fcdc09910e76ef866ed35630a4486fc7417b54ecd752b5d465aeaefc7bd5ea82f35bab120949ae7098df6d6c975f1d3e133f923decd7b7e95207860847c7305dc57def5ee0a42e8808cac37f4889913689a493eab86ae10235b437af8feb05e570cb1769a3bde3ebd35b074ce1b011ff84c83bebbc3ce686a21f9dc8bebe99f83832fb72abdb2272493b3ee71573d52fd4654eace8b5c898262c83702e0fc5c3774225479b964391f60b96bbbde56da104d1a0ef4e3b02cc85c7ea2f65cab2831c3abecb66fdb1790f6bb017e9acc275c04b216ab693cd5bd72cbaa52e517d3db997b4098893dfe1c6f3483492c05ad5e8e949fde43c857e65416a03b7be3aba42ffc9087688fb80ab16936fd326657115303bdb35b1321401bf750bcf4efc093dea8e109ae7e1fc17ef95e6cb55b15a48c058eb86d43ac6f3703033b467239f6dfd391d91c2219951e658eed7cdd1989f14e3d74f1e1fb158891d9c95950b95a1d19f5c53789ca2663bac63f92219ba990236d0ab117c655b0d5ea774c8c252ba5ac91e87d77dcafbae46c461e45153f578367cae78f2132754a662b214c451655ffcc3e93c4ea5b311694a9d77c167df5e7d6e7b43971b61a4e35abacb1cb2989744cd6b916126187fd77f5417fcad076ad35abf0bbe7e2f990239e75b06c2a0515f8a1d15ce424957d6b6894cda1dd4fa127c756302c6d8788032616e8a824dfb1f49471cb4c728bd8a645e717283cb6da6be56e3c0889b4e63b7bd206c16601f020e5b8b45a6bff599050d9afd98851151e4a3e59c11c65f2219b9d970541be3997d089aa45412176f880499956bd7813f9aec1bd25f1ea235cef3382ef3c4bb35df1c77c6ad5e5cf98691000d9fd23f05bcfa03591d91b00f3408bcb9653a99eca442b55f63f33b9ceb131d73bd483695cbd748a2829fb62fe0bcb82a6163ae210090b4b18526b6d60a3e9d0cce4be3db365b3e19dc3415d5074fea0c36a2699592ef6be441787517b7f8e19db7c3e38686f7ce6e448f19fa57f32865386947ac97267aa3493f9b7c558732b63e0c3769aca91d80d76ffdef78114d1a04ce284e7821fbdd0f85b749df4b9f4d0c49edc83718c202be7b4309611f8081ae54bb749411a76abc28b0d9bb41871a29680e6f46e522e0cb95b419759a3d17258e7b9cdfa8c297b5bfabae5129d1a00b9b25e54a53f0c5e38687e50e8b3bb9d5efbd0bbaee874ebea26468f80f2ec67f0875ac0dfbbdcfd574d2d8cf5f8bcd5695bc3dd41e251b97db4e06a52024c0bb4fa228205c2d837ca05a83dac1e3745b1d33ac36374a32e16be3b9dd13652dd390e751430515187cb869ffa985c2f51741ecab573cf414d8cb8b14810ad9bf71fb435c1ebb16a3096d894a0b162efef098eb399b30234ce38b1453e643a71c199e926e192914025e9ea37968e7dcdb6057fc825880f52dfc085543dee0de359b2bf3c938164069bf04e668f446183bf8ef83b10e9cfa42bf7496939828381918ed9dfb2d26b9e92293c7b21dd0c64907a41ea74bc63f370d230e8a6faca9fa99627aa4fab3f226436924ba11de54701a41e89ddf8b8b367566a1cb3d850bdb673a1d1f2c9adb1adc668e03ff4a7128a53d285d7b54cb37633fb56e36a3efc3e0fd4f8cd0586ce8798c4d6c92552eb25105097aceba8f2083d051a920c9724d343cf5c5ef5842af7c1e0675937669bc849aac53437a72917a37f037574c8b703f303d78ac4856c3094f16851670df85b31189d21efaa8284693a7688e84ffb6e71adc5d98f4f4f1606a535da1590a3f482d7b19183546c89b87175d29b387838efbfd8897062d086a25d5d1c12b4b0b24ede163eafb85eb10431f95931d3c42b8e4653e68fb69c62d648bd3aa637cfdfc19a7a3594c15c21151738ed06d21b89af5ff31509d554de3de775e3c31ad37738fd6a1c3623a03b2125df71513e8084614b90ad9d1fbbe88a4516810752e9006cca19e6b769a9939e3024f20e9c1d73795ab4d40aa15553e37a6d94842655cf248bc998e22337458d9662854048c95390d639a82fcbe1d25f6a27fe2a6a5bece6f34a56759664e67673c99f71d3c91ba25887018d4ff25af9c6a6a8538e9c785e44d78b98b235fae46538b12a0407ff32138c4ba16af01c9d632f2baa958750903a433066069231231aadf1adc1946f9bc9e260e6d268219603a63a8e0f0e61c5cd7c90b8c98a3151ff5c362e23298f43355a58d4d9c7b5ff8a059767447c8a4cd93c08a739244af4ffe3881f1687263d988416fcc7ecaab94cbeeb4a997a74cd8c53e41219b20d1175277ad2989a4384c8a5f1327b24b64962071bbe3306d77520569e8a222372822f6cdb1c99f96f8f0d00673b0dc00bcc2ffbfc1519aa7a7d2ac796fc6d91ff0d553b08dc44cf961b467ae4969507b9324478ad40541e5d5e1a92a61954ba0820858a53dd0305352f378270b46255626d4ce0830b9e8d80730012cb8c19da9f732ae50b0b57a9626da4df644ffbc20308148cff5d20fa4701bb77dba01b72725ecad6be8adc897f3793c9673cbef4bf5392b75ea5600cee89c46b78f21940734253093912d097c5b3c037d872f2fea1b4f19b036b08186d8b9e2f8e509bd683caea5cdfa5b951d05b813bd51e7b3dfe70bf0b789356795e287719ef92665c48f55d8d8a6448aee9ae9dcea006115bcef0a08fbf44a264c8f1c685eb4f73a7ae38a815bc2585dc503da3d3a7a55dff7cb63295da24da2a6626f296af03b96250208b726d710e3237062e5a86660f7330e6929800ea713af95c6e159ebd4f2ac9e7284a3dd4a5857d774f68800b8e2f6c04732fcd513f71eadc3a2d5b836e98b29474f556878a0c0cd50b2e03e1f177e92cb54abdbd68bfdecb301c746b4ae9383aec32ccbe64a954190d201fb48c608d71c3ad0023ae3d8920415d8a7d75566e00a67246f2e63a78f1f8eb9c6967fa16fa9fed9888754a704c1a27b714b1e7bfab9aa566bba280ed5ead5a589502a531a56be993cc793a326015d264e65277f3140da171258633a7a496cc422006b46242673461097292a2389cc06b7b171446e3c9c05683b78ef59f7f74638da676be636aece13896c32a824b66af1d7b36697eff120f54bb4587b0fdddaf7efa137113e8666833cd15381ca9b43acb3c12f5f0ed13770065bccfc3aa99120422a9baaab33b696c6116f510f578c1a5fbeb5c09ad639bbbae714da353916fe952e4283490f9cb6e4078bec68aedc84ef9bc99ed42f60f9276dcf121b2106dad4fce7d931f6dd9ab292e2ec7c246136f85f99ea4fb5605ccab6a4a2351ffb08fe9dca6f13170c318a9fad360220c6a234e055569bdd6eb6e578e4d1ed28123a905e98ff022b2dc4dff963ef8ab4e1bcf708363d1fc433aacb8d5b4362579163f49c4bd243cb1895afa0d33b9f67eb21ab78c3594924f3ca204403aac3a4e10297da04dc64ade20864bf11f8ea2227189cfd39091209213db9b9c4add034526e842ca9ffa7b94cdd5a01eeaf087d9a25eb591223fadddd65bdc7b9a53a6a7425aab898714783dc71099a5b34050b35cb0d4caef6cf5289c6ef962923c43447455c4730517d359f32c4b2fbdc45a11cf06b7229795b461a32b09becdaa8add6606beb155dbdfa4402cc82746ce1ed4a2d40c4b9a70e434b6c8ec027ae96ac9ae87bc97c9d0f5d7d265a43544be8c35b1a839d7f27c7cdfddf5cdb531e4978b75c3d75b24807d9de40180bcc16572e40c5a87058fc225c74c33d241f7bf');
INSERT INTO public.contents VALUES ('\x28428560166c1f15223ec4c63b74e497919961630c4fbac8cb46841ee592e422', '\x014a87ea8258785c201ea9651ec1d59c31203108dc529aa434ae86d2ff74f155969097db186d9950f200baf3024e5b8d6916cbd13b0df400a3663e2ee2569482d980ea2d82bb68c073ab686e8bd637e18b39d4d144a407a449693c0fd3e022e91da49e1dd114bd176bbaeb74ce50ea2473910b0b01760db8dccfa9e3f3820ccdb6b4d2ddf01d6a22852e7901ea3297ad932fe983d7e6f530c49a831dc1e81893aef8ef886c75d75ee765f18d92618b13acfa9dfd044e5289aee419950b5c478757e4b159305ac00e8a9c0b09bf65d100854a99918e098f15504e4f38554b64fffb92902d1b2822da5215de274ad1f8ef992d4d7d0ff1c53aa8793808f26d5771110e669f6b09b8fe9f2c');
INSERT INTO public.contents VALUES ('\x2c9d7367d3d54528e118a2d80ce8fd17a8c41a3a0de0e22ef054a7e2a1ddf7b1', '\x01d762d27487922b55bd636665a6be76f9d66a2e7548a7901c04f2f67a38d1809af27a7092a0e716afd94a4cf3fbf455d1fe60bccfddfc2a95618cf683f53fe4b8df8ea526fb8b43ef81aea58b2cbf3a0e446754c1a1242d7be5a668eda760f9af0f095feaaee92cce3742dd797428d92cc1b0d13e60d78b126c2cebbec393eaaac8bec34448800826515ba9e957d7d5df3bcc276599bf1e0a2c30aca5c345d469b4d20a48611dd2cb60e4816c72f91a0382f3ad30f93326accba031007fbbbb23ebca05c76b39aa78bfb6ea8f9a2a11e25efe8c24101b50c92eb574a9622d67850f36828f1e402db65e25e531bafb63065cd4ee2298d8e87d8e512e4aa4660bb10fb9461479abc377914d9be57b3e1406b4054f11431d4c22ed2fb38ba3523eb877d9ff7ec8079a052befdd7626cc8127a835f3ee45c1d23bf35166fd7350cab6c831a5b24c71719faa8c82ddc8c66377cb951ef09c4ac15c844134c49e93d60556aca3fb938e5f9aa148e02c11e0534115b2a2113d0cf55e517fbe888e8edacd8589646cf014f5870ddd75211934c3681535b99fcc49b101d7ce9b6455a05c8a86d43bd5f3ac3c8c81f9a12566149e19da5fcc958974eb6e5ef6beca8d2a71be47c40761a32fd638739ae1f5324cf1cb809eef0abc0a9d22776d4d60e041031d914c62d4e0aa718b73ddd01243754bffe78dd493acc1faaaeaec5883d2438b77054ed7ebcfbf3caaddead0a69a6805e2d3dfba161ddd0207606470a30172ce96f6b8740000d42743ed3675af3de5f7daec3c2465fcd65f5693ebdab71cd8d86c55098b18caf82d331a45fc279e00bdb5ab722c7c822e7f66009b995725d27061218f928545482285e4e6dd7ed1c0d9fbec88b217d50894d1ec83c516df3fe057fa1a01c875f04b066fae836d788835f1370be2989fbf47021639aca183ae0400e94d8c7decb156875b238669f40fe7c9b87f37ea074e0d77980808a7d3f7b49d6e9f459ad89b0575865248a998bea6c1dd80ac9dded9f0d6129ef0903252a44d696af47733ba7ba18ab1d705acf72b3001cb9daf3073aa6a4bcd633649019fefb67416361cab1a24beb662647c5cbf87d5b76a5761bf0848fd2196469f7e0d813b920d3ddd4a27d424ab2f87256ed45a928ca7ede1d065e3e0b0d438ba8af61b026a19db7a4a91476be251d49a9919aa4e292c274269ac8611220e28fe48fca490b39dc3ee48c3c151d6345ca8327c265ac72f8d239cb2295e1fc327156a8b615a73e2e1c039016c1caf1a9e7444d427456c034f8b3a98e0e5b8ad28bccaf9f23a1b117053331e74e407e16decef9de0689529efe0dd72c8790666deb2d767d2253848211349bfde8659a12d410a9dbe67e71eecbc93bc2a7fe5a7a2cf3a54e22bb933d5c7cfaa7026a8c72d9cc18c784d1aae77bde62710e188f2da5121c509f1f4b5d5454fc1baaa3776a87998094eeab689f1c8b1bd89aa0cec49d201663b7f21dad2f055d4f26776f463921c7daad4412cae4ef6edf7d088f6983ca74702f46781cd85a726cf145972495aed87924e7691a9b62552476062c773f509f1f5a1666aaf856220609866fc73e995a13a7b1d61ec7894d6074843e6f47330b41dd10c372d1b771adce266d61d27d522e05d38b31c8dae1614981d704c87c0e8e26d362a4f35504f651d9a94cd8e9a8b6d4e4b37ce95bfe46aebf2e5ff2337403ac297233fc69709d33ebfd87ccf49918d3bce507ddd007910fed3ae3cdba68ae284256ecfb9b185ca36c63637a892aaf92335d01c35a18e074b947b37f816f7b4d84e903ea98403439cc4a572974a034b30d14c86b508a64fe554ef99dd21c32fd662d887ac1f27d1f05842563952e2a8dcea00de570a3c0563f45d2b80ecf9fde06aaf70eaf91e9f67d9be75358407497134b6465a9660916767c597e661ee9bdda9121dae94a92ef028c025c3ba5ce2562f07e618fda810bf726e11764d4dfc3a40b353faf149abdf7e39a1f05f43f804e460b9e5f6bb9327b8574c5d38d55a5a9dacb904fe5d22738732f6e740d62b5536823cd78d794b230830fd501f6335f02a17c278d782478a84a5cd74ab93e00d66c7097a8a697b6e463801d3e32db26c65c62aad33622c4d3c6d0a92eadc0e4815272d98e5e16c52c938a170c2ebfc4613ae38a276d2b96c2d6c9cfaa4d119d4e78db9a9f47079695f020ab8cc20466ee7493b61f6aa23321137e844a253680b6fc6fa75ff87120f7fee4790a8a8ef6941941f14b79ca8e300dd45cff464ad530617c985e4968c18b5670bfe44dc880c1f2d399ca0cb65780a8d0aa56edd36523aa444ba493de6a23734101501b4b51a840e6317cdf28e48173d87bf9e39d9497b0e1a3ee4406ec4d5fc6c71a227d91048e0fb4fcf18482eeb6ee3d33a20ee8e73c0f499729f74e6062e460391380210a5484cf0ddef9252feb86835c122885363b6f3fff6580a57112a5e881c5fa0f5ff03d52f49830a39e99a8f216abd7eb37d2d48d067c6e1109db44bcffed8ae64bf5fcd5946581801aaa3ecee595d3d184b0c184f998e4de7968229afd1767b122fbbfb80c68f44b1d1144f83edf4cecec81d5459f0e5e3d09592af837f6696f0390a5bdfa7edc427010a32838a40d7f74fb405134eed2c00fbd8728de7e9f10371b0d006b323e843e14e1fb37ff099ff01bfb6fe6fd5e039791e3c7cae514c5661da0eaab5a0d2666e26c7aefd6e12c69ba54a406b396faa97535deaa46c37d06c9a1b2f7cdf916a26d3597f3414464ef6f711050291a4c339449d29242439aa6f5bfc76309591040683606cda361e6514ed924718faff4c20f3a849c7163dd6bd502d2ffb5cfe504895c2dd7b9e1343c49fa9d177b73711533aec62c5dd3b12217a17dd592d68aafcf49dfe4123ccb1063c9420846e136b022d669b3d652503162ea5ab5364e0f9db8404fd52ab06eddfff3f2123508ad9a85c418c838ac30946d07e97b8c1c040ac694f696e49b8989475f1d9593e2abd4eb11800a9b00c61f0caa9bbbb5d4a86ab5817b04b16cb6a470af61425b5434f92bb217525cf8787bea3aa85060e4fc386714a77fdade54548c523c7f8006e8e69d4e4359eea281638f7e73e7bc5c57c315f0d36d4f9491720934104dfadb69c2c13d422e6d9c0aff752dea8da2de6426d94d57ee955ec1bd96e73fff7af1f2dfab7fce9afbffb5c4e5dc6a83b5779e131fd6a95498d38ebe0c6c07d99a41d2aeb58bacbbc04316d551e0e18f0e1ff12b11ed83e073343d22adfb6dba39664b2cacf8a64a146e639d2bb563d8ae3fd03cdff1f3e7bb14bef090ccf858d38de09263f0fed7e1aef0fe3f49cf9ade925d8acd726315e605c07dfacc6c652b42bd02647fc4c5c74f602b2686fec4b33c94fe63d2151dafe744331190cdabd6d9772ef266dbfc0d18bab45d0c6bae12475023fe6bf9bf9499ac74196f77e2e4bb9a0a025d1ac1856f1f20d34e9cd7f4157f41d6e122715e6');
INSERT INTO public.contents VALUES ('\xe34cf09ad133c3da82a551355b9bd2a4e50dd61d6135c1e3376a9057f4306dd7', '\x013b9b5be7c26cdc1f2dea6c5fc428e25ea0c82accd838d22013bff883a05401eea48d3a2e0b533e05483bddb1c4787da46936914a1111f7dfb7764639f08d1bee5fdb55b7deaf297d94888202dea467988100151ccd3fb6372379910c2a2f2dd0689938d067ae13c39d99351d91d6885205b5c1d7db16ad69c0ec3faa3db7f10c25267b09c4060a8f8e3b3f44a9b2af76dbde08692ca2e44903b683cf492f186aaffd72157bd361f76e81fbe523185392aa11d712ead1f76cc3cfc2e6e127f4beddc830f2db30a693a5fb865115e4f071852cf3555d56bea92df0c882386dc013115b9d36d92b86662762fdcb6466b83437cbef7f8ea2e2a04021df98f9b0c2b882593e37db7afc74c77c521bacc1abf741c47dcbe8dfd55e82dcfdc50c8b4c0ce7fb6f319c665ff8e9c79d50684131be7fa3da09bbb1d59a6d1a7fad6bee7051bc7af36d7c0aa88d792c413c52b21315cdb6d5acf6070dbf4aa5d07b4a38188e8613f51f153383ff7d9cdbe9ddd78ec16db779d0fbb084a9a8a2638f0c15ca80bfbc63f5a1db05daae70b2ada52394c6d4c3ac39aeef75d3363f363fa270aafd2e810ac5f93e098f0999121c69997f8bd9737c7deed0faec87f5776ec698a24e794cc33a6c1cc7d77d73f663ae0053fb7e845e07e1b15a490aff64d9735d7d89d7227ede63bd2f10b102ff38756bcba85cf6fda5b2c886cc2ef20090698fdcdf1494886bfe54d5ba558e81c3f913e1ffe607c1e8813990e623389f20a689a8926ea67afd9bb77d8b370c8544bf532db5179004755ac246652ec6d3f14684ab39cf860f14941d2783663c44203e51bf8a55b9c7eeb71b0ade2ca64f4547bab00d64e4faf3aed97b15ac75b3468b2c5b67abb47bd7183cfdd3d33b8c1b55f67624c1dbd3e76b6d1a13f59910a470118da3b94e654a94c714d8d2ef7f42cdc81b941ff505b4a4f033daeca0aade338569dc80f5203ebfc732b35049e1da6ee1ee7b7aab63ff448b754093385725d0200a55e6004020a061146d715f8fac0854afaf14fd56cecee8c3780299448ed182e90890f470fe9f56def9008134b3578723f3b338dd8a2fad569df1f339852c20cb45b9f6a60b2522e9f8874f7ebb82005625cb4dbae429321688782904ed40cd377aa9fb4ea58388c0c3d441e25789070e4f34dd7245673257ef57f80077360c4f372fafe560266aaeb6e3b6801a8c37f07bc29f75876603ac0c985027aaf4a35f2a7c46f70827b584e55724f38f7e952fbecc703bd0f848c40f690c32aebe345ed61fcdd773bc1c5137e9985f4f0edab6cedde2477e63d7ba6d2558c1a17e27f60b6bd343801a008a672e4f57f9f8ea4115da42416963bbe68f97eaef5d7f13c8e39db55160b518e0e3c0099555278ccd01b15f49ec2ddf5fe28098e43be6c0aa55d40f9fd4d1cec60a7a41709529e56d44ccaa9fd9181de6260ae1db70d2297d584db31f3e44843cd9b27274f41f70f2ec6459c28c3f985a21f3cf1b90da275e36951b76cc3b68cbd18f8d39eb156b252fabbbb2286913ea241347a256e5c6dafbce35d558e10de222d6513dba067e59287581dc103c5545018c26eb0df0c16e1b50c973e3d8e79ec8003d734c125cb2e5a0d16c79864ad391c5a393843349b33dcfea6062797e39e88e25605a538fd2fd0eb5e6435f6005963cf284a2cf2329517a05ab839870c9702b1aee3b0ccca5ed67d6326e4741f36d9143d6b67b875eaed4680222f119b0c1d4859b0ddcfe7df406be63d7ecb21d85af1a65949d7bc9ecc00178df83fdfee69f892c87ed4fb1293fc68b7781f289469e16d19408f8fbfac20f8b810b5f10622ff7d785abc4c3eeab53ad47d2bacc2a6d93ba9b4247bcdba40adf6780e95db3b925d26e1fc45eb1b64f037d8407e96dc8ac5f2f01db8d70e1b27457138bbdede5f88f888bc9e90077ef3acf15b501ee058ca546a3f736c368456f6b997f16d13d09afc73b667819a4df77c92cc7e9e2dd3632e3ac2b237c3eb876d607d83ee53897172d1f776da10630219a2319d0848f82ccb22c7d6e53a6a7e03795a3637878fac17ca67ba4ee2d77aebdb4935275513e174572a99c07297509b1acfc5ae825ce484904da2d899f5a4811fedf61467aa0d22f2309d537fe38c0981559450e4900d43f362c3a2c5d694917248bc10d2ee918411c16db2fba49da1903410afde701e8607d99e0419673d89c6f830651e792c52d0a835e49c697e1d069024a4336ddfc0909850cbed1de7ddcf067a78f71a2415c76cb5ef030f2d9db90015311f66cd3b748a0a741488ee382197c87e0ce5e25feabb32e247afc403804ad220c7151a139ca265c0f910109620b1dbd756dad22575a562bb6163bbae6201e9efbf023861ed0af94bb15dcbb0bd35a3d2b32317dbf10656a924bd5f815f47a4a3fc0d899e22f093257ec2e1f9610fe4f729edb94f6da35734459e778f74f25ed038f0dc2e4b42c0e8c4ecd537532f5f11de4212350f8a75f7eb5ea38ed022d6b774fd1761b76bef0fd19a8da389adec4163b27c99709306b8693805eaf994aaa2fbd0dbe30aca48c8dd996c35b4eb8767fa17f67ce71acdbfc49d6970bf3db5628b767b55cfa22d23c7acf6c763fd2dd929ecd1a3d7512b205b31b01cf356cf00a5c5acd370d32485b9b88c2afc4f52b6127f1830434fb6bfe51602d8758df1265555f4686dc4fea3bc58a8bf6baff243704cb732fa038bb7e26d808b1f803cf830e7e388ba768cb6b6c7cf3fc2d7a63e1de103a430aa5ec38d90c8c2cb8cd9039029e48ffe43ac66817ac9fe9bd5ef24d20116cc49f9a7f9aa4ac797aa77fa749d3e38b7a0db7c729098bc115f046ea4110712aeedbac233ee6e39b8efca9a0e002816613bc4bd2076dbc2f0338533740db35cfc87ea2beee88daef9e74659c3f0d5803defd8570d9bc85fad40dc2df3232374e5e5bb2e81b6fc63790d7a4cb8e7b28aeb77be02e62ce495fef0a9cb70295d1103422e576dda7c6a5c40f20bf6c59a7713345af15f2f5443296dafc493296a92ef3ef07074b936efe85f288f58dadb5e887a8ff716f387f6eb506571921b58527a80c4f2613f555e0000670aba4f0931c16a0724de2292f31c4702e9b55853b53503b22ad617d076d0c5deef8938a0d24df56cc16dfa6dda74401257c6ee172a4c3385de6d3278b093247c8f05265974d3153749c50fd1cc6b21862df2eadf03f4a5fb04faa45bc9489d8098c50917cda83d28f8dbb4fd87f030f2efe58b4287bb647b8d3bbcf7469d534b91a33ca9325f05e21d4eed25df068f49ed19b9ec266f5dd40d6d754ba2bcb9ad6be4130541aa9e73f1f188f37128625a6441486eba14676788b7dc5ccafecb040507bcd4c46bf748666084ef42cfe66962107036f2b5d340af595ffa694f0134b9f1877bd304deede4e5bc620c783499f91ed5b544f64a6ff4ac307079fa5cc2232c21c16c5dd4569f5b9dc128a9f42fbd28faedad2181e56646007336e502ecb087276abd054e7d70d58f9631a5259cf2ec898c3e7e9ce426a6167c6c56d2c0b6063c782c920c311d98048a99c3a56dff8c33581bbe4c682f15a2d1a5c3435c659bf3346abc8085f20fe2a707bd8d1e85eb6d61c8c65829581076bac7084cff8c99d5fb6f08e9cf5d979cd7a045b36f760b09ea5c0bcf8582ea7b815c03fd382145949d875ef8f59958a692714a9010b2867c09a44450f3ba9822ff2c5962a3a39eac28f35a2a2d1a8570dadd751ce011caef620b76bd9af4c5311e290b9c06de6b48fc9d0423e453b47655f326f53903bba86cabfc95c294ee4ff8847d58e4e336af2faedcb5249e9c66f8e185a8e282813ab2c754822b10fb127105f7d309882eb8a9d98d19914825ee3d7baef06d4b11482bf7fe725d86fb64438f01743bef37e54a291ecbefbbd62d04ec66d0090cf20de40d8d1e56d254190c9607c0e4bdb7632f44ee2a9dfa59fa2716836e534ef576c309bfd7f6011f603342f71f1fa22724555480fe416480daa13881df2b8cf04eda019adea84196ff57f19cb2907682e651612fb8f8399599ab0fa0cdb0ae3844d0cc11d13efd8c15586a1d3d8738be0077428c2a607be5b578b33ffcbe1d564ceab8036cf568134d2634d8924c09095da100e6811704b71af726c3b3a1b4d2a1bedd75e42471f5aea547cf8beccbc44229c03fad901bba421e3b910cd57becfef047519c5006be5405b5573035df224a8fa34bdd984b59247357dd10a6644e1488a8fb4dd80fe84a9b065c780bb0166200808a225ed99f6c628498a18402ecf3a5313c7d79d9b3c996032593b8a86f72c4164595b9940ec630aee54499f60b3fd3db084723004b7036a5b9ba0e7256372451be5eae081df4c3f86cf301e073c928af4eca4e5c86c9e3344df637530a2b01dc24691d8e18860775f424cc52573a813faf38c6029d62ceef9e290243d4f49ecc02a1993a3e7bc270acdd1075c05aa92ff2fd2058789ff5bf134d867e54712f153b455af2865aad40af4f0b8a620954620f859045ddf341b94bbdcb003c9fefe1ffc45debd4f1bab862132a62b2de8118d59ed2e94426d337a37cc4190d15169405cebee39a92e033640cec5cd552c3aefa2f3b6bf24a90040dd3d48cd85279c72164bf0eaa7f829a37e6bb8415cd735dd929cf260c6851ad147979f5bd6bff6a500431933af8e3ebd66976ab66b76f2d5850e415470f41c8a71aaff15129b2b1a6e6842379fb8c44b8995e1f06eb4712f84b33322936e4bef81828831260931b54982770d00a2b3e6b5be1a62302f2a8486eca2794d8518a1317df9b45db188d9007939102f2b76d53ff31fb5d24e1c4efd9990906023d3855a20ced15708d94ac5548898748b1e14843cc4af17a4a80eb90f51765f597bdeed22ac38c9b4cd6738d6efee599ad4ea2e474cf4e96ca4044719f76badd6e2cd9b1c1a313df55325a498326f0452b8e41acb06369b71fe928b34caa956bdca0a9d5ce8e3b9b764a6664022c94ccbadf9f9dd784c3920a61a6f9f4d7f8dadfb75e9f876f0b7b87c3be283367b3aa320cb3095870179ce6a005bd2f40517ff9ad6bf2b3e394a14d1cd580e9bb7ed800306a36c71971eb3295c87ad8419a49a4086e812164239ba4f440ac57a77bda5bb1aef3ac821e83c27eb8c2b01851d5d012654f639ff551dde99e9a966899365765981fa9ba3f234ddc4381fa08cd16cd68a4e0f81c2f5d60118e9ec04cffe337d5fb58e83fd2cea11d4356bd2c87d85495e414c515d522472ccf503d7296eaea0027bba206aa458fe0d5fa6b828d6907522c34960ee72320c1b8e9753ff65da6072f7bb6c6a9c14be3dca6a7815d8be1f620a638ae0a106f72b4dc71e8fa738c7973a86a703f167a7fcd98e09b3bda8d53d9a652f254bf30cd79eb3310ea8fe9ee96b40913e8b6f9876263d2e0b2840befa17341985f822ad1f10f723d0b2160bdc48d63a23341bc6a952d6fa6706c9674f8ea1bf48dffea407ce3b788aedfc2227c2724b899de8f796a68efa87082507a277435cfeeafa0e208670175c62b1d6451ba38b06920da4ffc4d8afaf4fcc02af15a48cf21135dd7b1abc6e6441f4c774dfc2945ac6446fb358059468a6f6609b60b24a0a24d356f207fd0aa916bd04ec566f0ff46672854e754b0f6bc5c1925677a22eca19dac52e2f4e0d0503ae33fc8b0860fcc924227ce491c830223d3c0b4bbb5a7fa0af32d6b42619a5063d2ff29cbfcb975f807b2f46f43aac29773eb8a7ac4b2fb9ba99fa6b67b87281d3c4e7083b80fef5fdd3328362b5e94970d096a65ce794e5e703518090f2c0732816b7aef6a06b1973b84ed69bfda39121bf027c3218eb755759b2b5fc89b9ab9edeb643f1937fdca014125e622894584a18ea805bdb510cc401db1fabaddb80bbb94cbcccd8d00946cfe7ee24004a819b8198eb025f260098cf74293574f148d55ba8d568c142b4dd7655a5171b79111db01f5b4092705d3a76a121877a7fe291adacb8aa2f3bb27a3a82be46dea4998b2f578ba6f603f45281940b0e4195e205128d0d6cc99eb41a0f53514837f12bc56090e0a46a0018478ebe931d2419d64eb4a9b75b4bece5d64642bde4c22cf95bb2579db1fb6879d7e880762227fa317e3e9eaf5fdfe408aa523e77ab0b1ad8f68226ef78c72dbd8c04ee8a0c9707a480460dcc19b40806a1749622fbb55f0a68e5b7dce8ca326a84e6056a7f8e8d3c73c0083aaadd9c01986b28bc5dd27b4257d8a984e4b266929b50cb5da6fc4896727664a53ebdfb95961ca610813a226f99fd0da2c6a1f6bc5e0f421927c859feaf5c79e0ccab4295f36872ea48b49f0a094fb7ddcf10a6732cd67b30fa9747d3d14bb055895c48cdf40044370d5ff671dd8a6d80a7fc87b729b54458c7c0234e90d2c9343e6615837516d17bda1995a1cc1833a6c378e904b14023bd86beae73e2623fe0c28ce024979d7f5762ac848c09dc826b253951cf0d3132f046722b79608aa7382c25f64e1600effcbaa8f17f594e64d687274a6b7c226744b275a8fcb5dd09da76a6f135feb268da223e8d9219bb0c3341de289001a560f5b55704b904410563fe555c50a01acf87b23358daaf72cc1e919a16808d1305da1953e8f000e0c544d9fe6580530cd10c67ad0bcad284d97840a9a90fbd8819f9d9e625447cce7324b2883e087fddefa96ec20ff70d2c9c34b2fb355b910679fb189da7e49927fa933064bdf137855723fbd420191e21ed22aacf640c4bcd44042af429eb8d9fb09a185340e9ad0e22ea5a09dded671d3356b5d212cbedaf8cd0a922337c61da26df075b66f7322f21b1f59eb3f830cb44a6e99c9d8ce69dac216734bb41f0192abecf07b9b52a4d3d9ee75837f2b6f961d4adbcb3d7e0fb361c568ba07fed7d5c5c7d0e61ac8d37a00c045038893cb76305ef6ffc318a5b31ee824bee8b62f95b853c261f1abb2d053461697a1ce70da94ec25c12ffccd76bc9bdc69b5015baaec7584a134341f5aec70a0a52d51b93109338f51585fa8f8309d95afb69d0191614e9e2666bce63d18cfd6d9672510024701bf3a685afb10708fbeb1be70ee1d1adfd162dc8a05d2613f3668034ed6a02c1968c21b45b6fb37adec39cfc7a8a512a94be5b6ccbaf54d958179b6daf5f45a51b0112b6ee1d56e5fa794002f9a6fcd992c7684b424844310635810f37949de87885cbcc3d37e9861936d1e0b837d62197d2d6dc53d6acbb83cbab9875a1a8f25b6a3543cd17dbfcf2e74588c3bf64e4e82353fe3877659411ecb3c2a44c21fae1e4bfcb252349b34600bdeeb488a780f24011f3856b219d74e4fa11e9547e4f78b37d2aacd2deb1eb1dae7a4085686a2c4efd977c6210d25330adf5eacce85302b14b17792832cac5a46984590a24557676b6437e33827bf35c6d7adc464d88f6bb7a550d184d74e96f5bb9debb1c901877cdd6a38efd0c5037');
INSERT INTO public.contents VALUES ('\x906402bcdc54f132e082a097d23e94af5591959b60271205609211f8600cd564', '\x0180e4c86e08eac46521ec524fa50e24edcd6e04ebb588a542ea78a5bdbf77ecb3d678a0b305c64472c6');
INSERT INTO public.contents VALUES ('\xa70b14160159717ad108d7fdd0947ebac81eb7da295b6c11e4f3ca82c573a1fa', '\x0155ff4d268d9908f87aecbe8f8a7796c80cfce062d992ed967ace6b64feeee3175ee683e0ddbd37bf59013240');
INSERT INTO public.contents VALUES ('\xea2428a674b93ef7014e7378eb470ddf4ca14ac73b974a1ddf8d2ed93b713976', '\x012064ac865d22f816dc7f2a2515f32f6b8f9cb2b9a35e7206627673e2a960f3df4271308f1b258a5e4eb2a56e26afd306a59f0583e123dea3625c9300c79df1247b646e6e5f8c64406cad2cef4356f2673d75386f45fe52ccb49fa6edac36b0a56d4ed1b9027a4a2cba5d8779eb2839c664e5176da2cf9a5da94b139f608efc08cd64929c5c9fd1726fd425b0ea17851312d679b52f130d4893e9c6a77bcbe64825e91f97bfbd2a4e719f6d033d4b82fa4618ad02c26eb64b80a1b392a5eb72c986abfb67e563aa48163521e0dca3f8250f97862518af16d93db962d6bde3c7367f33618915c796f3fa99a176dd2ded210740b34c1bcd8e9b0589aeb1040bb2c29dce1a987e8bd4e77a350ea8c3444e5bf8ac7260144dd98c60fb2f55e55ce45d754fb19a91ea42097afa2430060f8ffcebb5b81d19ae8193563dbc997ab9d68c2ee3873561d341185f824577c42c072348dd741dabea10d4b6c163be08ce607918d099e830a37461357365d22dea1d237be3c31fcf9fb74e502564c54c16fb7b9999dfe662fa7e33aff81f2e90665e27e06a724b74734d83246e071aac8d76e8c4874c7a7bbab2e8258a9bd511bd76c9b3bbff8751b98f3171979d74cccd140ccb6dfdea29');
INSERT INTO public.contents VALUES ('\x5e66a1373acc5dd254c25e8e123b1aeb38d5c561562822dfd503bb852ce3a6c5', '\x0195cc6396b1d5b8cddd9cd66f419b5609362f21ae5b33a6564604b4c229d6f0bbf55fc53ffcd96d3e365a609c8fb48839a89cdbbc9eb700ad646e793b129c3b9296e02108111864308d6dc0890a7f4b951573ac503be697a0d74b1ac38185d68f50d4a2c253f0d495926502f0c8192c5e8b497edf0d557c8491a64610e736ca087731f12bc5ceb4832244e6f8ef8d252fb159d818e550c1f427acfd915e9f32727ea78bc838b2cfcc31173773e3a89501e473b7cdf6535f69d6aff9d47dda14c71dcdefc34347fbead5b8f2aebef43c1b5efa5bae099ca53f3e728068fb8219f5fdbef17003dd6a3d719cadbf00da6593daeeee4a5a08836bf9aa10c3620b4a4d17c1ddc8ebcfb93c5ebcd607181509818fcee8fca54a3f9aa02decc8bf5968de41f21a0b638611ac268df361a243616379757644c0599cddcf1bc2be1b1fc687f2eea15c60fcb633059f0491fd1a82f931f2b1624fc1818402162fb5ed06d96270145a8197d4a9a21c5db77296bdaa4ec56da44d96bd319abdd7e9d0353db83c9dc1dcce483dd25ce8eb50b902a3ae4fa67ad2f047df6181e1a4772b03ae5852dc104f1d4927293a36e2115c4c4215624e1c5641f219bff106107d1ae90dd0b08393d4a3267c2571bc654ac31c2b76c00734d9dddf150801df789c2f913bccfc0a8d6b4eb6c96e9d5ea1d7673193c8fe585d2d0b050d1cd1a8b4bfab97b4e5db46dbbd8a113600a11a6fcc2edd1c76f1f655597e256a86545910de3dd2599cb4be63e0dd7f66e3223f0435394051cb30ecf55b6c950ea43743501bf06c3d0010fad77a22c4880064fef713ac868ce129ddd511042ea2f33d02fde005623d1809903bef912756dbba20f78d5c6708e3024da4951d3c7d039f1ad280482827034ee5f356aab708a660463a17dc7b76b612e93223b4ac33f599902e5e278b54a71a0f261350e4d1d7221e4626b50bcf8f1c26f533f88814f8cba6b98a9835a7b7cdc65094d23b09298c2575ae1357ffdb259698260c2e52878fc676448657e9206adba066be97f9a182d3280cd964e24a7c14eb31adeafd21ed245a77153bd0d8964335c749b8067e61488ed0fde22d9e61b7e800bf007fc9f239bb88a277a6cdfb2b07220e51a35adde27207be4375daef8412cb498f3a1e1ed267d3e8bab41aa09c308827de39e34add47f2eead47d3ad221ade096304c1f963a6e5796ec926d02c86bc8ad42e0e7c35a2324c15382276515dc406506df58249b219718ba6949768eda8e3e43c937155a36083fffab08807380959a0607ac07289db15e4b98d13b9596b99e48b02a94c20082274d1a135c26ad72e119dfd96527b9983be02493bc42f2cc356a2b2205fd077d2aeeab0b7d1fed32bb2527deaab4487385cb13faad56f837c9e6b374711489790751c2b24e038ac49d58f1f5d49be616e8241e2de49715d9ee6f361d0d70c5bcc67d2f7c44bee093644ff18f6ff9aac818074ef32749e2027b4db628a9af55b9ed782c9e5970e946243ff900fc7c0140e806321acae63130c83edd2ec0b86784060bbac207c248b0ab7aa0d945a981e81036766d64bd7d1d7d32a8c8f0ef42277f1ef3e78cacbe020fdabd2b78cd4f69b269ffb32e787c872c8be5b836ab4bc7a240cd8a2828501786a62b8e5d43de8a630bae96fc7f12650ba9a9b07a83161834311a432a1df639f696da0a298f931b068003c1e27c8f5f0b87c01bab9d1eee658af41523e7319e2236d8605f1134172053aacbaa967ae3be4b90d31e125b9ac0430bf2aefb851d42db44208321467b915c45ce016a2d72284cc06dfd9ac3f799ab68ff96b802001f629d463652c333b3e591ae80d01e38031267730e3943c8d21e9b703d0a245b1a99d396ded662e2a315606d9dc2edf496762ba33461c0db41e7de5e89ca6a9e662c6aa2fe7e8bb52ed9e1a557bd26be770964e0d4dad813edb914577a43ddd9773241d83437074886582c143b1ce057776ea98fca752e6e838ad47e6c0422914481a0c565c9b4d98f8f0a121c02094d10898d416ac2db2515a384cae84ecb1e01af0eff5889b24a0e205d0f09209aae6042fbc020bafe8f65d40761be88ed333f618c47e98f9e2e134a53793d356146a5b6136641e78d655cdc4e22e92c6c9d21a2a27c394e3dfa8c222ca16cc6c7af827f666030ae122e4ad7a23751206879361d7466f1be5660797c4242101e28ad0dd49adfd743a8883e1c62d42d14060d99d451917c0636a07bf1b4a8f6441a83461aac1d8e4fd375d90abf85e9a95db718cc08844714c89cf65d63553771f5c313027102d51a749c3ad554428a58a98bf803a6694a2eee6e0bbc5f5dc615289365800a5efd1741032bc7d62aa088ea542c078de0d4f925f9f10fe3f0253da70fab7d8d3b208bd07feac7b43576a9263e2defdf3a93d9f4e1ad1702d4811b0943e608105112a4a9c60ba94e649219b8cf2f7f6e1369f04a5b2eb655d0da75c5768014b94e2b46d42cc7de9941787ccba7f0b57282e4d71f1a0fb91e25a18b95453f43995f8d49acd3cdffa939b54b2943f49f56e5ef13532069bddfe068a657aeb4f67af0dbeba5e2661b6fb8edc67620c6e306457a84bd066e9e1f602ab55f5966833cca040946605cd112e02baab5a379a2d45194087072bf3351796774168c338f5b43d275abcba0fb3a5a9b40216026b261ccacaf2bc91f431e77f172aff1bda961f928defca8a58ac6d25c8d33401c471b105362619907e1f1de934a1475a342f01b31996771c01c9c23dc19bc01cb522a23f37db86f16398d291bf7901f92067da58c431190b31ffe188e596efd4daed2556f58f');
INSERT INTO public.contents VALUES ('\x8246f4e0dc0f625659946601fed79b1fffad870d9d5ebc51198ba8431f00798a', '\x013a8810e8e4f306541da935705a97407f170682e132a5109fc3ffee9cb0b3689b9404f8dab7260ab229141688e0111e1270f37d21d4c775e2ea74850f81301b453ed905f9147f4c1204e91a276bc9015e0abaddbfb00239a0ace84d10a693');
INSERT INTO public.contents VALUES ('\x0599bb73c2708b0bdb3ce99140a0d35082b8f9c869fad60ff6bb261eb7acfdee', '\x018c6b04a4789c07b136648a106da7a933fed532549411392c2fb506b9c21da9bd1f546176bc1df73aa98361f7a170f79f5e2ec174efc17a748a0d482578c410322942bd204a2e6de0a26c6a1ee37ad24e8bc3c3fbbfd6a6c09f65b70c2c359ccba683d723d5ed1eb4fb1e82b94ad54d30ed5d2b92e2080b305c481a559ebcfb9b5e09afecdac81a070581ccca68fbdd84e223b6f81039e5746d95ccb58405cda1523717f96cc078d727e50c130226dbc29bea8066a49dda1bb97d2db41e0a63c44d5f7448e89823756ce6428eb7af971c4ed8ff93dbdb1c1ba4cd646aada64797dcf88697be0a2e3a203866a34a0ad6ddf7ab6c4c38b415e01980010b544f4316f2c5fa991eca29bf8e0d96c7a99acd19bb7bfbe3663eceac2898224e680bcee0d638ee0205427940f45d7331db5032487e150eb0aa9c2d6cb3fb9032dfc966726f7805c0fd46779bb5b0c559561d7e90bb65d555332110b5175a675c65f7d800fe12a2976f68f042db8a7f391346c950adf89f3c23432e4be71c6524817a6de0d4a905c3bcfda8fc3b1fd7d90b1d11270197d6d5d2e7a641d06e9ade0bc87a0421e3c637373821296216e3a14e22c1a1b78e2f50a7fafd6475a3b10ef73ecbe6dbce0319dbf923c3ef9f6dcd9836c3191ed0cd4da95bfc448e63a2ea6cca9056dfe32f78f2da489ebd8fbff0309a008e1cbc14d859b41a5f56e250967afd1d28465eee5eb6b5b1ed3b7046e5104231f84db7529b94ea8f5b37b12e99361e0ca2b7b5c66901a7be5b9e1590f5dbd6d06b9b8292723d018cd8ad4a36d3dbf0b4e75a42e1315ee19f25d9f5738c489e6c294854e7bd13fcf9ca90c8527ffaad75f69e7c446586aac43406f5759d9a5558097f4f663b214311503895a4a60d9b2aa0ded0de62bc8fa0f9cf7c4d32cc7b2792377f9e894773c00ced5b27072d9061b2e1173665fe8ba408a1fddee21263659b85ab64a7523609257477f802141260f9b87e2ecea6cc4c2d92e00583ba6cc576b0b4cfc164941f8e7ff22aefe671f75a8a2cf800f347b0b58259e8f0');
INSERT INTO public.contents VALUES ('\x1e2de06a430c040a445475ea1d7d2e85f4b1260a0cb8e2b30048d606b8619836', '\x01bd04f5c55eaa36434b54065ee483ae825368207362ab80776885a59988ecf95503d2936dde618e485a8ffcedd7165f824281a936c52852c3facc365df35890a15a9d29fe22832da2f496ef67c267d874a23225bac86b31fda2375f023b6b929906c2378af00966f06c113e116d71cdd2dd14eff967425c90f697fae057eb2f6774903c8812596782bebe81ead0f6369ecbd75208bb38');
INSERT INTO public.contents VALUES ('\x8ae60c76aa72d811bb27587f6b684a843bc31e9de7e81de379055f0d883b658a', '\x01d6924d1e5f417fa634988b10afdcd33f2b68e13e488a83f1dfdca1076164967ced75e05ac599885e808f13021dfbed5b245f254e2307f2692de07209f6fe25bbbff1bc2c6444e7c7be8ff744b98e57cab616024dbb08407089e4f14c45e6a5755344a994b16057b9e2b370961f0f');
INSERT INTO public.contents VALUES ('\x2b7a0b2dfeac23370f5512758424d456c0d67b42ca40622bbff9c8db31077f13', '\x01feaf24a98aaa561a68d70f6e8308a7a6610819f9a61c9b6d5fbc2c82ec8e4eaa4a4480a8a8cd211c6e4b61ebb8df4181b5028b77f6c6ad9262273e3d5fe787d93b296a8c4de1ac6969a9faf876c960edb3c669');
INSERT INTO public.contents VALUES ('\xd4498ce691c145706751dc0d2f67a05c5ff36a92e35f97714f8047964c4a96f9', '\x0108a2c9372b8520701b21b13eb0b9a221aff1f92c8b96e22f159d360a45bcbba43697e4705dd15370a5ba57a4070659b3e25327d6a2ec09f19a453706ae4e9eb0ee0c2583f25ef8008e4992a5');
INSERT INTO public.contents VALUES ('\xd96254d4412b158fdb53ad1bb1d1f0558c21dc99f5137cacf905514831f8df41', '\x016fa66f622318a7de6b48e60f6203ee5f86000731e1a9416223a2d1caaf8ed753b4646a84203c985737244c230d8bad2221964b0336d20d30aa3af0330acdeb844c5592ebca24ce0bb89f78e7dc905d23ea56528dab0f960141bc7378c7898d2a2facd02fbf89f7687bb448d0e27142912cacb720ecf3877825e88c2e2372f78d05f048af458382cbd6f162e3f3e9c66a055c9801dfaaefb47c4cb9df');
INSERT INTO public.contents VALUES ('\x4128b393c6de27d952ddcc26bb815d8f4ef314c9c1cfcf51d4406c8c72c01479', '\x01c2c2d8e1b596672470ab7d5f5c24ac12f770acaffbb0c99eb68b2aa5bad5c6802c40e9378e764ae6e8a5547165e0b25a247cfdb44d46c6cd5388a33136ee73e63c6cd47d6058fe83c6016a742ea4cd5abb0e6983fc9b860b009a3647c12699825631764a51773a711b201a90f7da042f7247e0122496985751b4aed49032066f7bb5065c32974aed931084c9a3bd3a99fe5d007abcaf0715c4b515284259a289f79c21febdd9165357bb4ae2c0431cd46cdfb6f2b0daa3b80c1c6f012f8a9b87458e4fb2f0e27312a55c642ec0829349906b3b746280fad40856d77dc8577431b3b6316d70d9335ba22d9f64cf41ad10bb0eae');


--
-- Data for Name: controllers; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.credentials VALUES ('\x55ea7e9228fb85434592867b4a7e792d31ed043a9ebcbbe11f6c57ed5b118abc', 'user', 'admin', NULL, NULL, '2026-12-25 09:39:28.226492+00', NULL, 'admin', NULL, 'written by a controller''s start');
INSERT INTO public.credentials VALUES ('\xa3c2370d0dc1b9482058ad2f957a32f5c35a8f1da58deca1d974794e52b91e4a', 'join', 'default', 1, '\x55ea7e9228fb85434592867b4a7e792d31ed043a9ebcbbe11f6c57ed5b118abc', '2026-12-25 09:39:28.674658+00', '2026-12-26 09:39:28.674658+00', 'admin', NULL, '');
INSERT INTO public.credentials VALUES ('\x16bdc2dbb78c9c40bfc05c97f07127d3978a5eb825ff92c570e67feb61fce941', 'agent', 'default', 1, '\xa3c2370d0dc1b9482058ad2f957a32f5c35a8f1da58deca1d974794e52b91e4a', '2026-12-25 09:39:28.904781+00', NULL, NULL, NULL, '');
INSERT INTO public.credentials VALUES ('\xb73091147b150d08bdb81bbabb5dbc99e82d1424ebb4432240ac1cf13c0659db', 'user', 'owner', NULL, NULL, '2026-12-25 09:39:38.869295+00', NULL, 'owner', NULL, 'It never expires');
INSERT INTO public.credentials VALUES ('\x47a05a3e25772ad9c387259ef85d57ca07049084ec22dd7c40f40608cbe37f3d', 'user', 'pipeline', NULL, NULL, '2026-12-25 09:39:39.213378+00', NULL, 'pipeline', NULL, '');
INSERT INTO public.credentials VALUES ('\xfd789b05b940fb65aefb52cb2a91eec396fb984d063a21a8b1ca3e44adb0e26c', 'join', 'web-*', 1, '\x55ea7e9228fb85434592867b4a7e792d31ed043a9ebcbbe11f6c57ed5b118abc', '2026-12-25 09:39:39.565263+00', '2026-12-26 09:39:39.565263+00', 'admin', NULL, '');
INSERT INTO public.credentials VALUES ('\x978ecf68fb8a4816ede5552ac2498c5e8e339330cb4dfbc0b6bf0fd0428b90d5', 'join', 'default', 4, '\x55ea7e9228fb85434592867b4a7e792d31ed043a9ebcbbe11f6c57ed5b118abc', '2026-12-25 09:39:40.0045+00', '2026-12-26 09:39:40.0045+00', 'admin', NULL, '');
INSERT INTO public.credentials VALUES ('\x3e77d12e6a222b122ed9f5c087b3042c05fa8dffef85dbc322fa5356a7d7a28c', 'agent', 'default', 4, '\x978ecf68fb8a4816ede5552ac2498c5e8e339330cb4dfbc0b6bf0fd0428b90d5', '2026-12-25 09:39:40.207252+00', NULL, NULL, NULL, '');


--
-- Data for Name: discoveries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.discoveries VALUES (1, 'default', 'host_group.staff', 'host_group', 'staff', '{"name":"staff"}', '2026-12-25 09:39:41.666403+00');


--
-- Data for Name: environments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (1, 'd8e81ff7-905a-49f4-a443-7c745c1eef0e', 'default', '2026-12-25 09:39:28.120578+00', '{"workspace": "blue", "destroy_limit": "7", "checkpoint_interval": "0"}', false, NULL, 3, 25, 5, 2, 0, 36, 5, 2, 'failed', '2 resources failed or had to be skipped', '{"failed": 2, "deployed": 7, "orphaned": 1, "uncertain": 1}', NULL, 0, 7, 2, '');
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (3, '91576974-88db-49e1-951d-83be0bdb6b1a', 'imported', '2026-12-25 09:39:37.543992+00', '{}', true, NULL, 3, 1, 0, 1, 1, 0, 0, 1, '', '', '{"pending": 1}', NULL, 0, 0, 2, '');
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (4, '424e2590-5a64-4f77-a22d-160a72f18f61', 'edge', '2026-12-25 09:39:39.849363+00', '{}', false, NULL, 3, 2, 1, 0, 0, 2, 1, 0, 'deploying', '', '{"deploying": 2}', NULL, 0, 0, 2, '');
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (2, '1b7b0d44-ebb9-4c06-8d9f-9a0028bfad56', 'shop', '2026-12-25 09:39:30.882401+00', '{}', false, NULL, 3, 3, 1, 0, 0, 0, 1, 0, 'deployed', '', '{}', NULL, 0, 11, 2, '');


--
-- Data for Name: grants; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.grants VALUES ('admin', NULL, NULL, 'admin');
INSERT INTO public.grants VALUES ('owner', NULL, NULL, 'admin');
INSERT INTO public.grants VALUES ('pipeline', 2, NULL, 'operator');
INSERT INTO public.grants VALUES ('pipeline', NULL, 'site', 'viewer');


--
-- Data for Name: holdings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.holdings VALUES (1, '\x0a03ddda37f46ec24bc8049285c9c3acf8c0d64c6fdfacf00421697d37e3b056', NULL);
INSERT INTO public.holdings VALUES (1, '\x24f37417a782f7e71f03f921f889f71548e59a512d113cf34d66184ef5d2354e', NULL);
INSERT INTO public.holdings VALUES (1, '\x46538aa12619afff4fa05fc05fccd1afeba642e7b04de88b2084475bd18d52d8', NULL);
INSERT INTO public.holdings VALUES (1, '\x5c1189e0d11d79e37e610636a42335cd3f5460e161136a71e1537d59dfc412bb', NULL);
INSERT INTO public.holdings VALUES (1, '\x63ec05210b8226835bfecd69af2e9e59a3b651c22d836dcc09344ed053d95879', NULL);
INSERT INTO public.holdings VALUES (1, '\x64289dbc3a5984f70c52f633cf3f7d463df9aef214c65706178ef453af61dd41', NULL);
INSERT INTO public.holdings VALUES (1, '\x69712db4ce9c65601f36de0473ebfd0066763c82964e05299e2a70e3f7106c81', NULL);
INSERT INTO public.holdings VALUES (1, '\xc9991f210d38cd8a0bcdb659ea6f1d6d44c26d7dad0e26ccbcb555c5bd11ddae', NULL);
INSERT INTO public.holdings VALUES (1, '\xca21dcbe40da9186423a589f41d47eb6f538cbc803951477045ac119b35d4a09', NULL);
INSERT INTO public.holdings VALUES (1, '\xfec0d3565fc7d3d2940dd8ab4f5df0b19208c170e7a8ca7e2d53ea6748e923b7', NULL);
INSERT INTO public.holdings VALUES (2, '\x6a0ea6dab1f5f66d08007c30da8e3102a654ce783dd28252de508798a92b84c7', NULL);
INSERT INTO public.holdings VALUES (2, '\xc44565f03394aadacb65d5b2c4441b0ca1a9981f55afb47fb136db15aeff4897', NULL);
INSERT INTO public.holdings VALUES (2, '\xca21dcbe40da9186423a589f41d47eb6f538cbc803951477045ac119b35d4a09', NULL);
INSERT INTO public.holdings VALUES (1, '\x3889c66e45b922c40bffec4cc921c89e1ac1cdeeb6560a1f8b76e45028a050ae', NULL);
INSERT INTO public.holdings VALUES (1, '\xfeb482e9029752bcbd21f4d2592cb14780c1879560c58b98911706baf985602c', NULL);
INSERT INTO public.holdings VALUES (1, '\x21e70bd49ef096ffa77cbb4c227d997f8f03ccc7bc10721b742463511f31e0b8', NULL);
INSERT INTO public.holdings VALUES (1, '\xcf00fced31d2aa843e724907523c3b4850011ef81118c3ae960ebfdb23bbc8ae', NULL);
INSERT INTO public.holdings VALUES (1, '\x0599bb73c2708b0bdb3ce99140a0d35082b8f9c869fad60ff6bb261eb7acfdee', NULL);
INSERT INTO public.holdings VALUES (1, '\x1e2de06a430c040a445475ea1d7d2e85f4b1260a0cb8e2b30048d606b8619836', NULL);
INSERT INTO public.holdings VALUES (1, '\x8246f4e0dc0f625659946601fed79b1fffad870d9d5ebc51198ba8431f00798a', NULL);
INSERT INTO public.holdings VALUES (1, '\x8ae60c76aa72d811bb27587f6b684a843bc31e9de7e81de379055f0d883b658a', NULL);
INSERT INTO public.holdings VALUES (1, '\x2b7a0b2dfeac23370f5512758424d456c0d67b42ca40622bbff9c8db31077f13', '2027-01-01 09:39:36.336406+00');
INSERT INTO public.holdings VALUES (1, '\xd4498ce691c145706751dc0d2f67a05c5ff36a92e35f97714f8047964c4a96f9', '2027-01-01 09:39:36.336406+00');
INSERT INTO public.holdings VALUES (4, '\x4128b393c6de27d952ddcc26bb815d8f4ef314c9c1cfcf51d4406c8c72c01479', NULL);
INSERT INTO public.holdings VALUES (4, '\x46538aa12619afff4fa05fc05fccd1afeba642e7b04de88b2084475bd18d52d8', NULL);
INSERT INTO public.holdings VALUES (4, '\x69712db4ce9c65601f36de0473ebfd0066763c82964e05299e2a70e3f7106c81', NULL);
INSERT INTO public.holdings VALUES (4, '\xca21dcbe40da9186423a589f41d47eb6f538cbc803951477045ac119b35d4a09', NULL);
INSERT INTO public.holdings VALUES (4, '\xd96254d4412b158fdb53ad1bb1d1f0558c21dc99f5137cacf905514831f8df41', NULL);


--
-- Data for Name: keyring; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.keyring VALUES (true, '\x01b4f23c1e72b26db3822fed8c15e64b450e170ed8f127d1f69cbdb1e01299cce46b7c117c282014b3828da0e1e73fc232979f73d835aa1c93f9f4749daf0508f31548c2bcc44b0407', '\x01b669388c0a730fa63e5cd6fc0730f2c7de16e1114a88a5adf828b7be55541d377938b7f254ba6ca74d4654fd26b487dda19a2ed8351a8f89599936fda9a0390d1b73e41a8c37be710c6ba29ac44d31a6966c0242d4907cb786c5b0feac176b86a89b7c74d67d2576ef00865e928c599b23d55fa85ce96ac47cd1a68d5a7683e9360a2abd70d942cf91b21f52754922054ef9d806dc58f2153e34b81817dd646c9852655b31e6360144f0c17c92441aeabca91adcfff1e4b08300d0cd368738bdb35f1e8c160999837707ddf67732000e4209d269a78e510ee6841fb56bec168b1807ec642c7140d69e059591806fbb65f30e763d9a65b25eb50c79e47145e61c1ee7f456e252541fa761439d863c9853b08940170e52af3330196e05f7c7664a10c25422c138788371f205e498adeeaf31b85735bb70e660ba3f6549b9b1230e6cacb69167ea9a82b0f4b0e71df09f9f2f91bae6d40895ebc05ad72760f63c720a13b2402843e81d0a73a79118775957045a21d718ec57fae2b87538a9a89da88ef6a98795f163062e2c732c0d4a157de8c5304e75682571bd6b114f7f778a10810d95d861acd437cf66b57ee88fcd0fd4a29370707e09680c2e400adef70f16efbc65cb4c8a8ed074763851263ce2e1789147b2e2d2efd2c4d56c9d99bfe5be1596a70a706bfe1f35006e8d1b9ce6ec7f595de4ebde16625ce32170cdacc5f757810c52fccbd4dd7f4ca3a2912f056e80ad38896339371f8c2087940f66a4fa2ec9f0e5ab0b90febcc07869d2ed21bb283a0407141f02c5728fe88f8691c8e9303cbf7a2b0602cfc23b851eb2367de40d09735cfd0db402b8709a531aad454a3ecb04c87a2b3227961e49c66886d5eb88ffb0a35285f219cf10282d0b58191146fa82298e3f2550480060fec7c949a8bab59324c9ae99c28cc8bf6af362808f3f732e4f667aa2c2bb85437ba70f750919b7d14c7774f227360c07cf7e769e859034cc946798645bd3c05967ced3c2e4fe8827303d99b135209034685c8e38e87ffacfcdda9bbd3251b86f383ce2f920c6b6089439346141d31107dee4f38a35ba928885dcabce241588dd350737512e00317463f5af668766fbadcb24ac53ccb16ddb585ebaa2b50f53f0a4ed170358e0cab312b0067a7198f8b035b09d08c4b8aa925f75d590', '');


--
-- Data for Name: log_marks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.log_marks VALUES (1, 36);


--
-- Data for Name: offer_departures; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: offer_grants; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_grants VALUES ('fe29b442-ec80-4f93-8351-4e72d7d730ed', 1, 'db', 'shop', 2, 1, false, false);
INSERT INTO public.offer_grants VALUES ('b74f962f-47ea-4c6d-8250-6a3371b05708', 1, 'db', 'partner', NULL, 1, false, false);


--
-- Data for Name: offer_members; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_members VALUES ('fe29b442-ec80-4f93-8351-4e72d7d730ed', 'db', '6c37a05c-ff21-493e-a0d8-998a6eead89b', '1b7b0d44-ebb9-4c06-8d9f-9a0028bfad56', 1, 1, '2026-12-25 10:39:31.362488+00', false, '');


--
-- Data for Name: offer_replies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_replies VALUES (1, 'db', 'shop.db', '\x01729d615927351a63603d25cef7057a016afdb5103aaec4545a2ee96f23ac2952e244bd3f8bfee7be0c17577957e05d1b6834e340ede9f5f6d4a14ceeaa6db5106428df7f295049ef45264940c2443bcaa3e8af802995c5a6634cf20d02f3ffaaf964a044d08a48bb27142d32205de99c5d4805042bc47a8aa549f35617601ec056d61730f39d5342cd475d14b46bd8ad9efd4f2b8d44916779522e85f3f0d8d2ed2d19f99d4bc91943ec638cbd8a5d6b84d83cb6f4a0255f158de82f5a848361c31ae2b70fee6b3d9bcc77570a4ef1e7c5f23856eb7c630b9f7de4fff26e1243102b13465e9b14de310247a508e82cf681c0c8cedc7f854914fef546c7263e003ab53e948119bcaa21dadd19d2f4912fd88704d3c596eab604ad73e85988545fe70db9b91e6d5c7f1e2da20b13cc4e14e67f652a3ab1182e8ed4506d70d4e5bae441733916f9bcdbea2d7aca3677d53aaf7547edf9af6b511b8cbad5f6f292a326f3d2288a233c3d3d1c6a6055aa64d5dd3b97bc9a35aaf6b9837feb5a819995e776c593175dde634cf790720a9b5790418560ca729588cb5c9c269fcc7a2188');


--
-- Data for Name: offer_requests; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_requests VALUES (1, 'db', 'shop.db', 5, '\x01857a7738a99a5afabec6bea7d389396f813a6353cf0cb6f508483a9c1115f46e5da4cbd2898aadf859ee54ef8f2a237b08b722d1e5f233f8d7c5f96f5f683bb3a832f27174dcc5869154662f72f79c64194f5fd7e7c5f19787a91f857faf0d340471f022637d00d9935606de8b275fdc429ba46b2c8d30e99323fe7a602621271bc2ecb9b57c0b644e60de437f4e3669ad6bec320af55fd821bca967071780c4be70704d5dc7f12e722b19173e989680143d171bdbb397fc500f6a55f472301e70bc741009fa17b652968cc02aae9da00e26fca8');


--
-- Data for Name: offers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offers VALUES (1, 'db', false, 'failed', '', '\x01a8ea50f867eb42dc09fa5eee4aca1ebf0411a2f36d388449ed525f3543a16fd98605baa28fa5040ca89982cc84108b6c2cfff7b5d34e099ce68151aaec7d4690a3ea471e7457802b1a3653bb2b69db89be87e16ca832050cbffdc2d43cb2bb0966d8cfa5846780b0e3933fb5365db1d27ea7f22868e6a3ddedcc5bea4e1e9cc19e9fb753e2d4bb4a2356317e3068223e995ab278d375feab135ff5f19bc2ff25e7a7af727e4827b7b6d43972986f77b95a8f3da9585d6891995b5f2ed0d7e305ce3ec4bcef6182cf1b91c57a20ac9ad3c55c3f782eb590faff308d23f127e39e43990781f757ad990ca06bde7b209d775fd691bcaa5a03f1793a6f3e83c89fe3ae57b9a31daad82b49f8c828683be739e5906075f934a7');


--
-- Data for Name: outputs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.outputs VALUES (1, '\x01f2231f46d5033541f6e9061299d187ce0f549ccf3f376eded49e92f1ea2faa6041cc509cc65b20b618050412a8d46eb04999cad2a2b420ad2b6ffdf1095eb184c4b3dc0fd49b0ddfbcd3ed8f1ef12124f9cec89e3ee50dea5a8ed3e157bfe27566dd5b0a15ec13ad35dc7070676c9dc225587a794942e8c78f315c553e7bb4b344c98f460ab6b22ab7af2a2b80e9fb7703dce7c02c36fdff722704b171306c99299563d87e363e5095adbce0a0d68a2e33a8940dcc5ef380fbfef623df41ec62403df5e6b17ca458b69f145c73e109370cd7ddcda1c7199e967bee2a185eb770ee17e36e02dfa6e8639a45230ab5b8c564306c7ebd99961341eb537a32f4d007e1fa262f6e15240b2101cb87259f9f0a5a70da23ea860ea4224877e737f7d41f');
INSERT INTO public.outputs VALUES (2, '\x01bebc4facf74b2e280881c6008d938cd49bfa6d26e7063988a5b383b48dea4affc3c8b6aadab61014d23392975918596e111060048c9057d51df3934110056d0d38150965c978d3d58f1f82e31e41e99746ab3e97c955f67cdb6e67c64175f26b0ed06a94e1bf730c45c7ef3cea76f1544b2183d6e49dc5ecec0b0cd69c00ca461d287c7ac77ce3a63733d617b6cf67a4c2424474619a404290c62b22d71082831463774416a88421e8cb519ff3a2956a16ba3e701d6de88dd7ae64587b2cd6d9d3f205c3a4cf230e2d89fb6419');
INSERT INTO public.outputs VALUES (3, '\x0155058e2ec71bb78c5c96cc903a1571570ef327dc9041670813f7be7785443c38c5ead774f8d73ef06c2ab7dde4c3ee5a3fe70d73470ad2ea5ad69cb1c170329635b912c61035ae843c2b12445f4ef5eaee0503812038829db1ae317052');


--
-- Data for Name: pins; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pins VALUES ('\x0a03ddda37f46ec24bc8049285c9c3acf8c0d64c6fdfacf00421697d37e3b056', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\x24f37417a782f7e71f03f921f889f71548e59a512d113cf34d66184ef5d2354e', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\x63ec05210b8226835bfecd69af2e9e59a3b651c22d836dcc09344ed053d95879', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\x69712db4ce9c65601f36de0473ebfd0066763c82964e05299e2a70e3f7106c81', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\xc9991f210d38cd8a0bcdb659ea6f1d6d44c26d7dad0e26ccbcb555c5bd11ddae', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\xfeb482e9029752bcbd21f4d2592cb14780c1879560c58b98911706baf985602c', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\x59e77c1785d53afeb79d2c3ee26ab3217332d4b101697609e92d4037e28e56d8', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\x5ac3eefd1c7eaefb9cbf3171e18ddcc98aa84744ef68d6c20f6e1889785edf7f', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\x9d1e8e296e702a7d2ff040cf5ce4b42fb2ce2a140622d88312437c4ab8c15da4', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\xa467d1110186bc1fd92e81e852cb6c100ee086b4c8efab05456a15c9917cea39', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\xd06a99682dc5c029bd97445141d18808f463bb64e2c0e3d100fbbdf78bef4059', 'aab92769cacdfb96');
INSERT INTO public.pins VALUES ('\x0a03ddda37f46ec24bc8049285c9c3acf8c0d64c6fdfacf00421697d37e3b056', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x24f37417a782f7e71f03f921f889f71548e59a512d113cf34d66184ef5d2354e', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x63ec05210b8226835bfecd69af2e9e59a3b651c22d836dcc09344ed053d95879', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x69712db4ce9c65601f36de0473ebfd0066763c82964e05299e2a70e3f7106c81', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\xc9991f210d38cd8a0bcdb659ea6f1d6d44c26d7dad0e26ccbcb555c5bd11ddae', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\xfeb482e9029752bcbd21f4d2592cb14780c1879560c58b98911706baf985602c', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x9d1e8e296e702a7d2ff040cf5ce4b42fb2ce2a140622d88312437c4ab8c15da4', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x21e70bd49ef096ffa77cbb4c227d997f8f03ccc7bc10721b742463511f31e0b8', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x8246f4e0dc0f625659946601fed79b1fffad870d9d5ebc51198ba8431f00798a', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x252bc416b9fbba016c282e3e38f7d85525382527f9831772a066f54292ebc81d', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x28428560166c1f15223ec4c63b74e497919961630c4fbac8cb46841ee592e422', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x2c9d7367d3d54528e118a2d80ce8fd17a8c41a3a0de0e22ef054a7e2a1ddf7b1', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\xe34cf09ad133c3da82a551355b9bd2a4e50dd61d6135c1e3376a9057f4306dd7', '922b8fd0ab3c4828');
INSERT INTO public.pins VALUES ('\x906402bcdc54f132e082a097d23e94af5591959b60271205609211f8600cd564', 'd8a3e6e517ad4996');
INSERT INTO public.pins VALUES ('\xa70b14160159717ad108d7fdd0947ebac81eb7da295b6c11e4f3ca82c573a1fa', 'd8a3e6e517ad4996');
INSERT INTO public.pins VALUES ('\xea2428a674b93ef7014e7378eb470ddf4ca14ac73b974a1ddf8d2ed93b713976', 'd8a3e6e517ad4996');
INSERT INTO public.pins VALUES ('\xa70b14160159717ad108d7fdd0947ebac81eb7da295b6c11e4f3ca82c573a1fa', '5545a98715b7629f');
INSERT INTO public.pins VALUES ('\x5e66a1373acc5dd254c25e8e123b1aeb38d5c561562822dfd503bb852ce3a6c5', '5545a98715b7629f');


--
-- Data for Name: presence; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.presence VALUES (1, 'default', false, true, 'DKZO3YKMZQQNEDCRFODHJNII5B', 'host.example', '(devel)');
INSERT INTO public.presence VALUES (4, 'default', true, false, 'IE4OKRLYDUDHGBU2X7KSMRZ2WO', 'host.example', '(devel)');


--
-- Data for Name: providers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.providers VALUES (1, '\x5fe07b77c6a8bb1c379ac222bd81689f71754d46c1eacfe01e6dd8278df040ac', '\x01382a8cc71bdbd0f1bcc49c05bc52d70d249db8259d19a0f9a4d56b5b12fe48f4ffec565a0559063435a626c4c740a17dcbac5eb6b3fce07af4c954e94e6e889977fc50051fe271d93a750cdb61d29109c77dd2c97801a9075be4e16fd7279a7cc3561bf79a5c7718c50760e0beb8b9829fd0345d5c7539c2ceb9f3cf00e1e86fd34023d4acdf93ce2987ec78427a1e77b5544a4ee89e87d844c13618ac3ad221c6e07e8281d2dd3b8032646eaf7ee5a4172b72e4e9e2ceb54083cb5fbcbbf51e4d311ef91735c01d308a4c67462becc23b786bb5f0b23ddec6448dbb58e57ec4a5187f2fb4692b4294c1b1835f2ff60181116d0aeed8f62a4e1a6f7252445476f89a40fbb22b537cc1d5ac4e4ca1');
INSERT INTO public.providers VALUES (1, '\x99dd215e27a681f2dae789f682b444ec3a354a1d1e6370b9b8dbf4bf7a00b26d', '\x01e978c4b27eeb33361269eaf3ad302fdc092b6fc165d87c2d54d30f4048616adf14e48dac08b648dd983f36c3d15f947ae288de8e51aa4275b235cc6cfe7e944800a5e071490a9170f392c10e6e2ea6c67779409c');
INSERT INTO public.providers VALUES (1, '\xdb7d542aeba26fae37bf0958f3c536cb255ee17bccc14d5a2317922a51996a03', '\x01065410ada53fdd8352b19a9eb5b631d9e2a25da45c27a1586bf639487e8e7c319c9ebb04ef4d05abf959f387061909791f5488db2b4f5d2fad0ffdc246e0806dc328157638f2c58ff035d1eca512a7e5acc07dc5dcec6d2b71f4750fd54c59aa4ed9f156aabaefc736c91e98b7d9632871ca2a2b907e52f349a5bbfa');
INSERT INTO public.providers VALUES (4, '\x5fe07b77c6a8bb1c379ac222bd81689f71754d46c1eacfe01e6dd8278df040ac', '\x01abeb92709195de41714746dd171ed197a2dd3cf1173602ddc5d27cf9dcb1a09bacd27958df8badd8c571abc927ec27c017490e492d75a54aaf310123980e00bba7b7d7c312fbf55634e43831e589ebddd3d4d61473b30b7d07d75204ea7e8252b9106bde6c6cd2b473211ffa86251177ba3d93e97aed8597c58e68918ed1a7dbd3af728f18def80f66587c2339ccdb99afc9c8d1c9d25e204e7304d73b3308226eb342fd3e0d07b37c4559e71bdf9032532dc9687d9cfbdca82b88fa38af7b8ec369199c63eac189182e144c3c59e6e796554ba488ddf77f3a10696deb6fa6c434abf3744eb04265a547d70a614b2142c1d3eab816683c20a320082c1825e9f9398dcc6fb9391896be3183e260c9');


--
-- Data for Name: reeve_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.reeve_migrations VALUES (1, 0, true, '2026-12-25 09:39:27.774887');
INSERT INTO public.reeve_migrations VALUES (2, 1, true, '2026-12-25 09:39:27.790925');
INSERT INTO public.reeve_migrations VALUES (3, 2, true, '2026-12-25 09:39:27.927279');
INSERT INTO public.reeve_migrations VALUES (4, 3, true, '2026-12-25 09:39:27.99217');
INSERT INTO public.reeve_migrations VALUES (5, 4, true, '2026-12-25 09:39:28.044728');
INSERT INTO public.reeve_migrations VALUES (6, 5, true, '2026-12-25 09:39:28.07604');
INSERT INTO public.reeve_migrations VALUES (7, 6, true, '2026-12-25 09:39:28.086881');


--
-- Data for Name: registrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.registrations VALUES ('site', 1, 'aab92769cacdfb96', '2026-12-25 09:39:32.700801+00', 'admin');


--
-- Data for Name: registry_names; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.registry_names VALUES ('site', 1, 1);


--
-- Data for Name: relations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.relations VALUES ('6c37a05c-ff21-493e-a0d8-998a6eead89b', 2, 'db', 'default.db', '\x01605afd1ab79d0502541eddbb7602ad6808999bd8d2544074a823edaeef09d98553b277a110a444e16d6dadad26721b316b528f13472caff76795abc24d67993aacab800ac437c822857526b601b86fe5983be281623f8f8648e9330862374936ca752deb08cdba23944112492ea8e04c29eba82667e5187e7ed6e949a2c13e59195a597c21f3e4d9fa2b65efe4d6a808e680054cec8a8befd1a6765d7a275cb90d25616d19f82ff27d16968d0821a3f61824910d2213ad0ad9b84e84ce7941ed5f433fa3585ba9ff549e9f49846f636b67a97ba98423ae0ca1a929ee44a6dd6ddd8844efa640fdc087f02522f9ff33fea07625810f2af4', 'fe29b442-ec80-4f93-8351-4e72d7d730ed', '\x019f333aa4fc86f909ed72562b23b7723dbb23482b10caaff1bec1996c1ab38d4b4ab56fe6a19ae0ea1f71683ee2c670a623a14f73b82318e8846b821bf8e76ed7e52187521d511fd42b81b4b3b8c95f5da4c4e5b3de67895dae32b9e1cea98198f1cdedc53930ba7c60848cebb9dd97c172ee7950c2890a53221edcc48b4dc81542db87f20057405d5aeafcc63778f24e060fa58bda05e01fdffc012600e8317c5b08d1f30f531e2705fe761f44827e436505ac020340453cc86f7c90f87182e09c68448557ab3552a37e226cee4e44784b5040e60403f853fd50c8f2f0d16a897d594af962e2c83378f8d599eebdb8bac348c3bba582dc44bbdfa3799d4b57d618d2b720c0e5b56c25371a4e91efa7cec683d22d3446ff3ef52bbbabb1a4d789e345', 'joined', '', false, 'failed', '', 11, '\x017f857d80dfc5c743000b1889a4e7edc0a63d7bb844157b9f4f8d039f92e6badda70a95a5dbb6e02dbff30b47ee41ba0bec61dd02c38f9e9ef3ab144906eba5de66172c5dacd3249443918e6fc6f42789053551d2c5b6ec8169c9b30a8b194eb10feec37bbccd767d2eb2fc72f1f94af3d4ec716c0b9b7e5099bc4e8938cf49ce7d9fc5fbaa0d7f429bd5ae608ba525b52084baf98e68ede127881bd2326df1088c9d6b0a69429f46fa362d93265aebc17ef93931555e639cb82614be84182dc83e0b74b468dbf014f62ca60f4a579393387105324275d1c79abb4bddda4a0a98aa46c03ae9b230aa7b1246c3f38001e3f43677a538e5e98bca33a1c0297707f6425859be6779503d08343e784b450d511fff2279416ea0bd8d83d072532a59b20c8f5dae73d0dbce601262f97852453fe79d7ac2138ac4471bf6c87e7c53512c06ec4fc03717d24b42978cd9eff616b646b01df4df5bd18d17d6b8a2494a3dbb6a152dc9f1c852742b2afdcbacb260e68594366984c9ef823d9ef5d1e7a9f2d10265d7563c4570417fc7a5a7a7364c80c0a786d806fa04d303f04f7128cf0438771df02eaf1860effb059a9e8d589fca3b4b4a30d0c94a5408eaf480b56aabbae8d1fd4a88288fef2c34772f1b0c468abcf4329e5b9793b9f6a8f8c30eea716612c4d819e76d04c0fb406cc12790aa60ae6089e7');


--
-- Data for Name: release_parts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.release_parts VALUES (1, '\xca21dcbe40da9186423a589f41d47eb6f538cbc803951477045ac119b35d4a09', 1, NULL);
INSERT INTO public.release_parts VALUES (1, '\x46538aa12619afff4fa05fc05fccd1afeba642e7b04de88b2084475bd18d52d8', 1, NULL);
INSERT INTO public.release_parts VALUES (1, '\xfec0d3565fc7d3d2940dd8ab4f5df0b19208c170e7a8ca7e2d53ea6748e923b7', 1, NULL);
INSERT INTO public.release_parts VALUES (2, '\xca21dcbe40da9186423a589f41d47eb6f538cbc803951477045ac119b35d4a09', 1, NULL);
INSERT INTO public.release_parts VALUES (2, '\xc44565f03394aadacb65d5b2c4441b0ca1a9981f55afb47fb136db15aeff4897', 1, NULL);
INSERT INTO public.release_parts VALUES (1, '\x64289dbc3a5984f70c52f633cf3f7d463df9aef214c65706178ef453af61dd41', 1, 2);
INSERT INTO public.release_parts VALUES (1, '\x3889c66e45b922c40bffec4cc921c89e1ac1cdeeb6560a1f8b76e45028a050ae', 2, 4);
INSERT INTO public.release_parts VALUES (1, '\x0599bb73c2708b0bdb3ce99140a0d35082b8f9c869fad60ff6bb261eb7acfdee', 5, NULL);
INSERT INTO public.release_parts VALUES (1, '\x1e2de06a430c040a445475ea1d7d2e85f4b1260a0cb8e2b30048d606b8619836', 5, NULL);
INSERT INTO public.release_parts VALUES (1, '\x8ae60c76aa72d811bb27587f6b684a843bc31e9de7e81de379055f0d883b658a', 5, NULL);
INSERT INTO public.release_parts VALUES (1, '\xcf00fced31d2aa843e724907523c3b4850011ef81118c3ae960ebfdb23bbc8ae', 4, 5);
INSERT INTO public.release_parts VALUES (4, '\xca21dcbe40da9186423a589f41d47eb6f538cbc803951477045ac119b35d4a09', 1, NULL);
INSERT INTO public.release_parts VALUES (4, '\x4128b393c6de27d952ddcc26bb815d8f4ef314c9c1cfcf51d4406c8c72c01479', 1, NULL);
INSERT INTO public.release_parts VALUES (4, '\x46538aa12619afff4fa05fc05fccd1afeba642e7b04de88b2084475bd18d52d8', 1, NULL);


--
-- Data for Name: releases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.releases VALUES (1, 1, '2026-12-25 09:39:29.907318+00', 'admin', 'The first', '{"reeve/test": "011bf0f76566e0f18e661b6061cae0c771d736436fa095839752fd86f3ff2f00"}', '\x01281bad9e279e938bff5953e7a2fb512006f4f22adfbb95168dcd94b9ca50b241030a34449b0367a1c898aadf77635417c2af37ead476a478d527abd08963e9e1080741f8ba233c1ddd6dea4699d35afff41a318cba3299c39684199c539ed24f446e746b1c3059fbf854f074dea3429020671be83712a5f918a2877bb4222c7eaffd683ec8db712d556092', 'deployed', '');
INSERT INTO public.releases VALUES (2, 1, '2026-12-25 09:39:31.20607+00', 'admin', '', '{}', '\x0127d75eaf560d96b03a3b394000268db4288c636217c955c4d7f2a96842335f10fc2550ac99a22c97bfed30425e994ea5f8ae346bb2bc7b561a7fa0ab9fef4d3abac5664151963ced67df6fe86557c1ddb93e99a11eaaadd66c606179aee88332b16a59e88e403280afaab2d11c33fc8f189f3a30c95888e1dc2434bac943d48474ed172eb75996c111fb59220ee3', 'deployed', '');
INSERT INTO public.releases VALUES (1, 2, '2026-12-25 09:39:32.030874+00', 'admin', 'Move, keep and destroy', '{"reeve/test": "011bf0f76566e0f18e661b6061cae0c771d736436fa095839752fd86f3ff2f00"}', '\x01a69d7fc61e7a4c600778f643110f73ff5e695edaf9b13ac259188bbe05e8954140e72f58f2c04071c5da5dbf1a88378935aecd6b13409c96dc19cfbe89472074b5f201aa77b6bc0ec48ae3228a4134a9245cb1a3f3b5394e2d98eb0519cc0db88c92ed97117502ec386291ba250334952795ddd56cda43e3e7c84f0817441246041de94099cc7f74a26fb2', 'deployed', '');
INSERT INTO public.releases VALUES (1, 3, '2026-12-25 09:39:33.010658+00', 'admin', 'rollback to checkpoint site@1', '{"reeve/test": "011bf0f76566e0f18e661b6061cae0c771d736436fa095839752fd86f3ff2f00"}', '\x01e6e07d27cf1935fec70c65deaaa8ab22bdd70ca1dc98650d037dc3391828c34ee4640856910b9c7e30c3b18defc62b5629bff3433515a7b52d4c21c465c6e38b1db6c43baec54d0965bc89105e6ffa3210e8361ccfb26cf6f83c0288477d3f54035ff1ce48d042b208fec66131afaaa4019ce4551d0a26a61c9640441973ac41b414a94c6684f3b9bde9bd', 'deployed', '');
INSERT INTO public.releases VALUES (1, 4, '2026-12-25 09:39:33.291101+00', 'admin', '', '{"reeve/test": "011bf0f76566e0f18e661b6061cae0c771d736436fa095839752fd86f3ff2f00"}', '\x0167bbe4c1ae2a75986b5533623c4b7bb2b114639a295b5bd545471405557f47841fef3070ea2a66ef689e71fff156c0c54b7437dc65c1a679e15c57bb0d5707b0b3fcd1ca767ad7b5644e4e78ff05a31f93b0b3714cc0dcc4105b8105102e151cb89cefd261a8de15aac5b6881e2863acc7b7c2941dff276d9bf0af31fdc70bb2ecb2f742ee9da2a2090116', 'superseded', 'release 5 came before it was done');
INSERT INTO public.releases VALUES (1, 5, '2026-12-25 09:39:34.906593+00', 'admin', '', '{"reeve/test": "011bf0f76566e0f18e661b6061cae0c771d736436fa095839752fd86f3ff2f00"}', '\x01e685eb9944a2a62146f6070758ed2d8d6f2e4c7d13ff51656e00c55faf666e4f5892d1c9ad715ce0db95c093ff0c0cfe9f2d1064bdfd0ee6ddb061281d573cb617967e04cc63f2b6d3192408173b1b20b504257206429609fd437e3170ee38574ebb90f0a08c2873cfd8d3791e1d6bddb0cf5981d4297c28c2ce4feb7b4a75f90a2bd30f5e7f4838ee59ab', 'failed', '2 resources failed or had to be skipped');
INSERT INTO public.releases VALUES (4, 1, '2026-12-25 09:39:41.04109+00', 'admin', '', '{"reeve/test": "011bf0f76566e0f18e661b6061cae0c771d736436fa095839752fd86f3ff2f00"}', '\x01e3dfcabb8c2747688eba94e2cf2edbd2ca054097ba03892dc82f349882f7f0cdcd674a33e865dda499fa9233baf05494d532fe1282e793f74dad3449893acaa121dbcd5a1ba8bff5431fa7d0f3855414526dcd337edd38b5a85354abc68c243ce44a68ec70ef4a848b198c169d05b206e83ea78000052d4e5938c774062f3c954fbbd3bf65059b05651caa3e4d8b', 'deploying', '');


--
-- Data for Name: renames; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.renames VALUES (1, 'ac66f642-8eff-443e-b622-2a47c892c975', 10, '\x7465727261666f726d5f646174612e6265666f7265');


--
-- Data for Name: requests; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.requests VALUES (1, 1, '2026-12-25 09:39:35.863229+00', 'pause', 'test_object.tainted', '', false, 'admin', NULL);
INSERT INTO public.requests VALUES (1, 2, '2026-12-25 09:39:36.138084+00', 'pause', 'test_object.server', '', false, 'admin', NULL);
INSERT INTO public.requests VALUES (3, 1, '2026-12-25 09:39:37.807282+00', 'adopt', '', '', false, 'admin', NULL);


--
-- Data for Name: resources; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.resources VALUES (1, '54fb7c28-6a44-4adf-ac59-c73c34ec1f60', 'host_directory.www', '\x686f73745f6469726563746f72792e777777', 'host_directory', 'default', 'deployed', '', true, false, 1, '\x01fd779f56c8ce90c129e377e09e32b0c903b3657cecbc4bb4c685d52221dfe875e6c51167ecb6fc27be2d5d80c31b8003431250b33db604b15a2d3ac8dcecc7ddcc18b75c55c9a46491649d50d3efc572e2b335039db3beefe7b02bfdb3495f00452a4411ffa7b24ef71812fa5952d3fba43f095af8f5965a938c6a012769d9ed430772063b37ba0b398f8a98e9f6634272faef75cb3541df991add4d7ccd9f8957678fd66de6e93e5c48cb99c3766139dcc849bca83e1dcc4c0af68e18c16b234f3bf4fe1042daaaf2496011cf60a980fcfccb317e00aad042653a1d74243d0187d68557c5174f74a27231f0062d3a908fa092932fa46bdf7418011fb633c02c4a816452fdac933e453bc806115f1671f9ce8f95f31c557ec4d680cb8f08436e3e0692a521f33d5e1b8ecb44acd238c5bc358bf781469694002038269f7bea3897d199f764831ee89de3a2f4857af01abfdb7716dd75d1bc8e4ee855a5fe9fac2876636ce3904c7b2aff4546e8580db3395c56d7425bc607f8b377f798c6ee3b6927ed6609873d09c7838c531c97d84a6bd545e1ab1d2cec0f4e35062aeb12e490de0168ce8e6fe041d4e2d6d6db0b4730cb5c010df7a33e0d722f207d6b4b3f8081fa246fd6dab0b31e289ec468b4a142490cdbf857fdb811087b63f892db22268b063510419395d35755173ab48c86c24039eb47c66b04e2981e5f85a4f3e0deac80bb0cbbd2c91894b4c432926a7d6280091a39b3647a77f9f560ac8cb3e373ae91bb1f43aaa46c5072a8dd1366f37dd7d139ecd021880b2d66d267487b90a112de173c87ebfae69cbb3b6022341bcae0b7fefcf6a9a8bcc7c61cf49f368e69503e6c4e8a997b4d502c3206a0169c5f0decad0e7d50f373258a265d6ae3ef92ef7df23a8ed872ea1fb649df93470e216d6f41bbab710f5240029ebf79ce93c71eb8b3bcab4cd850c3b027fce497dabfc64f042007064af1650c37b472e0dc2954f02019b9ab857fa08430bb7796dc93573d78d71668009b3e65d644de2ea19a1697837e968b605e8b32abc73bf50c7d0b27b0db233f850495f126fd3f65b98afbbafd6c030394a43836498d74da0d5946b7645c39037cd44a03f2f5241a459d9a51c17dd7e663b97c4ed8dfbf266129f968d3c4c215680eae6ed3517418ce91a0df4657423efa65358f35ef2e6dd5dda89a6649f84085edb60c770ad447a53a1b081b8ade6152024e9181ae1fee61225c');
INSERT INTO public.resources VALUES (1, 'ac66f642-8eff-443e-b622-2a47c892c975', 'terraform_data.after', '\x7465727261666f726d5f646174612e6166746572', 'terraform_data', 'default', 'deployed', '', true, false, 1, '\x011e3f408f78ca4213133bcbdf73910c18f036add5677ff483ca154d1cc12715889e778e5cbe65715fd207272e3a507d6159636cda336e26e34ac1c52d6b81a0da0db46e9d5d3a9af538a512107305aa14680dce1a63e7e8b64da668893a7fd8ce7162f92476d3975f626430abfa81e6f7147a4ec431bf2bac4483d845a22f613aed0788f411ab0df66f10f08826d6bd9276676722090fb82a4b6e4092aad705a933056e3d823408cc1274649d4705da527fd5a8d0bb7a70c6c597b10f04da5315b4539450dbef30c3a5d29b18b1550dcafb62d0a5c0ac8a6bb3511615d2f10ed437fc391c54178f9800d8b9c81be4ba44376fed64f77035617f4e38970e7d8c70e0d5f23d701a721c925c9cd66805074e76a45ac583fc973da572b7f59a63dab0a24171e25d76ef1e0c630c9635284538293a1d1ae369f6e5ecf09bf4f0cd67c2012b22a217cefc225b74ee57a45ca2906ce0c969420bad13bf57166bde8bd22cfa4c7a1825bef1921dbbc2434f2febafca55b886e49517f7e3c327d07c17772e8e041203e2547e073e029e1b76d60c62dd66c71b53e664f0c03c86c7a324670e3528a167cb9134f909484af2a0c407e74bccc9425a962ca5b248c15bd233dae8e9739a288c2bd218c25fcbcee4de58eb1feb34fee643bb65667d321d2af49f4b3545bea046fa33248dfc1321ef3719f6f92385c04c2327f5b71942461e46e1f9b20f723a59c84eb538f7c2eafd2e39a5c7fb3727ac09f4f5812382bd57408e91792c995327538f61c44077137050e522c494ba58fca46651e6a6588679400d08bc608159b9d8cfc7cd4c7bf9c524a963fb41d1970cfafe02427e1d471b1eedee944f79caf9f4377d83efecb96d873df379b40943fcc5692c349854bde946b05333c0e136bb2e92548d722fed522feabbc441eb63bcb8d4dd61431a934e129ec6de155e6b18f29b789fa190d4b1b4db2287224d06c02b1802039a5196b096128ac676d86de996c30dd0c87912632ab64ecf5a786cfc581b413f14b13f16d634cc64ce5cd4fac8f264646a5d3c9c05abf3541b4a844b4219603675524568777de0dc39cf56d94416e02a89fbf11df41b73c759a87bdd07031a39fbb2829dc513416d42580fab4ee09200b63493733d927cf08a9589f793d17320d4d37fcd5f0c0033ffb0a0712a2de4e6cb89bab096deb7cce97fea8b4d3ff2e165f1e03faa22b8e2ce67f66e455f2eff1a8d3478ce579623bbe77701633976e352a5cc19922a33e1de40c8aadf9813368d91aeb0065979018a7c99583546147896e3df6349f03e7e52efa42f0beac84e013f196a9acf8aed41149c2dc0');
INSERT INTO public.resources VALUES (1, 'bd7d2b8a-9a04-4050-af04-a78c98b4f50d', 'host_process.sleeper', '\x686f73745f70726f636573732e736c6565706572', 'host_process', 'default', 'deployed', '', true, false, 1, '\x01d54e20052d5d657b0e12266b19d87ec22a74480bc1d0d785c1bec6bad2b51624539dad90cb70a3039068abd28f523a56712f1dcad8bed450388ce233ab1930946f46889133d4c83fd03bb21fb0fbb7c18771ceaa6298e07c4ed2691c10a83e6fc3da36d42bb5f5c4b0c9d86323061d7545e2353d8983f7f1171cd484078b4e856bb1eb06671a245879da738c40f4627c32e6053b98271c3344fbd5a681669d0a06ae1935b8afc0857bf0841696666ae5bf9d328428adc2d08a2f695ae3d1af856e9a77a01792cab53ac6812b7861f91727afe3a9fcefa083e81e20012ac31649222cb280bca1dc1a339824b22ff8b3a78c46f39bc1c75b374132ece57d666bdc795fbc87aabfd6c71fa94d830b54a80af0353a1b2cade670cf734de3c13e8e57ce88d9492f439c38edb8fb43732d111ac59f0194bd63ee5b7693340f92630c4db449128efdb086063292971ff1a8f8c19f046dcf916bd2d997dbe99469af37f40dad79f55ceb4e10b83776c2871291d3841719e3cdb06993feba54eddf15d29583f42ae721ec5d5dec10b6fc5aff8dc02a8c15e829538400b516a22219db499b3968c62910c4279d06747406a32c414ad0b2825049139e63dd6acabae92f4f471e34fca2158fe21edd499c533d8ac8edb573618ddc35ac5961e64fe403a1e1c5c69557d0720f19b040dac749f66bd7551ec6fde32908f5147c33c04d7cca18305349da457b1fff1c2226a55805b800ece83d37d8990a8b9ec0b9bbccc587f14c2958b51533ad5ca90ccae1d08cc5684f64be6c706f0c42b838854cf8b90616a6a670269e466079322453f1f956e4db00661adc9317a698ae385325b958c5b30e19d6c4f8ff50c6b630b4f562c0778a68a49104438179dda77bd02875f9073a37848bebde84208213402658106a094bdadf2e48f83debb99fa809bf2d294cd55eee9ea2487832c31c3ae93b40e5b5b39ac2c691ab18310ff5105e570ffec7315d8f5f01f821f6ca1f67e7c29c71abe6c8dedc1599fe85272c56053199f3c8c7e9cfb0b961d7f17a96b6310251ece17e8833ade4755cf8f085df2c9f2a5dac68b715afc3ce8a2109e53e2b456a911ea9a1f766397cd945b3b0ef1ca61afd81ea52a1c2ea1146f935c0157bcfa658a050e25a4e5477b947ae07adb02d4e2625faa99b365654733bce6730320d125f1ae6026c993af256e08bdae16f0003667d2b38ecef063c96f192b224b6ab9fc215d5d31efeb939bab5ffe17aa623a7f70f688a968143a9e9725a635421c0cd4fd110f5f8923bc00f6e14d9b64bf82fc0dfa3080886a360b419dba852adfc2e7d39a43a2f152a377ba89d4630e3ca9e71f7b159fa');
INSERT INTO public.resources VALUES (1, '1bcedbfd-29e4-4dc3-955a-67ade9ba7f80', 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', 'deployed', '', true, false, 2, '\x01f23d2497e0ab6a817a5406a4da2d2c215b97de62ca4bac186996786aad11c5bc5a6de2d3be5a584e889ab4c4f32db73a80caf32a650a759f68468a4afb310d9582724c680fcc70a61821e31c99fc4d96ec70508f53961b8beeec12e6a72d2b32ff0527519d771f646dba5fab7ea3949bee31b3b9cd094a3a3624086c6e1f3da41b801bbcaf11c3dff393b8fb35e54668d71b437b6f0d89feb65bb2eb1c9fb7d3d684ccad345f8cf44b2d76310cfb09d26067d114bc31229f03dbd19ea47c87ee8ed5417653b24c9ceba2f0bb29745ea5584ca0762fac93271484ae0b87a079ba8b71d82617b8bd74646dadded1dcfa581b08fc0ac1589ae6f9179b642626036436eaa73e1e11a821cb20b10cc8f0a52956a89f5adb7a8edb26d0c446351812111dace84ec34e44f0ea24fd97c1d8d71253267d24f4ad75f00d2691759afd3891d9dab3f214b6ec40a26ab7f233ee2d5fdbc08fd72e427416a93ce47c7270142a04d38ea766f3efd11ecc4e8cfab1348ce6b9c97993d7e27ea0fa522679e80b1a29f6c9860e375f3fff3be7468d87dd9ad588c82ae134f0b888f16a00e32b0e092481bf98b23b06426f0fa3dbc0bf56a235da74e1a3b965e1aeac1569b34696041442010c51d3e4b00063b0045ffc8976173c2f767991920155b4cfa41c5c0e15e1857cba2de5c6ed4155fd32377cf9ba0027d7d8b6a2290c75dbb364a92f48a93046a906b8dd2302f32d02f09a739fd359eb3a5ad9e2d149b7a76fd79281e520fd52b6533736bcf61cf46d0688d7d75fd0b76d4da5249d7718ba2b44bcb7e18c790f598529e4ffdaf3f02f33eaccd52f97c0e93fca8575bc793e9e8f017606d344d1384e4db1dab97837f72157cd06fd43d403fe13478c6e092037d0a381199fb299514c58c8dda069ddd80905f2328d900e72f89733cdd28a4752a96d8e1a4a18ff42cf601d3f1f31d2e4dcb71947d35bf564b24b5c15230cfe66b7653bf058a57feddee87e98d54100178befe5e94551555ec470b5b3fe03823553aa3c4b4e94d19754c33c7190d5ae67d526adbcf7d17fdc103fc75f70908f5d338c3ee00632929156b16e938a735bd9df1c17676aedbfb1ee96c55b438e3f0981b097ffc9d645b5c9add614c7df04e2e4035054d5069ed01c7803f6c14a5e3ca52705e50884bab4d5d1c27f821b8be38da410d03af4dde28a40a9a48860db52f0ea3a21a209f5c00161147de01c7ff824a8b95406d296d0320993989bd24a04f3f31a000ac86e16bb3794e187fab19b08cad9c7af24956c827e8754d3af885e056e5a87f45f985264be2babe7a5d9baf7b60a21b2c7bc75736f6b88d1d880132f236c56d3c8a9905b243001c7dfb2765354280600147c572067962cd56788f8ed391ccf95a141368de2d2f843242eda18ccc499624ca0de839814822af0918f033efb55740b9a3f62bfea5cf3070c722f63ff1a70b56625a27cafc4b8fd3323baa39a0284dd10212951606575ef6c722313cd3eab8c839aab3b97539c051ecd6ea84c673f00fc50cd3fb243dbd892dabce436739100e70f9c663e71645263d056e7705cf11bbee874ef0416d57e1f610c97e301389f4e69f214495c84af77e003f18946c53024eaeab653296b1878e91185da577f42c2c9945d59c72e930b219d6108e5e80b722959f9be3a8195933d4ee318b6b00ebbe07fa121302e2f3147d8d2039c8e7655adbd2c02d6b2049cff3f1bcfd6fcd6fb6c640f1d48efd3e009a2dd48b6197dd24f18a0acfd797c6a9719cb27c2c50d671a193caa92b98c1cadf90fdc93391800ca92add5b5ffbcda022b75fb5b2327a53a1c4df0d7bc707687b5666dfa4f7c007e50ea919dc8c46176e6ce05a0d6d443936d02cc6622cc147542bebd2aeaaf8dc57a4c29b3a0e0b387039d0d7489095264886c46c53f0ca4c140fbb4bef10b9f31645e6b6244833f7e499c46c0d315a423ba20cf7e12511c27d66486422827084c45cbfe620867ba3316ef982f839b0131f01cfa5e5f6b683c37bde8673595f70ab41bfa3a54159516a0f4d266a570904a7255fa06cd9efab7decaade838c849e46a1bbefba2abe09425166fa38b2cd60e55cecbacc98bc343c357c2c80e5f249f0f07b068db46d6e9e20125c8375abbe17d5dc8d6c5c419');
INSERT INTO public.resources VALUES (3, '89d93e72-449f-42a2-8c8a-5db1ba603a74', 'null_resource.adopted', '\x6e756c6c5f7265736f757263652e61646f70746564', 'null_resource', 'default', 'pending', 'it was imported, and nothing is done with it before the next release', false, false, 0, '\x01c4e7e43ba5c8737f484d9b28794366d101dd66820fcc59114e79dab1e9c630aa66439ccfd36acd26dff5df8de71cae46920cb45d70f6da2e6f5a0ab2f384fe1d364853ae9eb53c3f9b997d44666882b6417ed408d0e0080e00b801d6918e3d4ee79c206a373ba657887d605069f59a1c8713c6bdb761690217880484e05cd58c3fb284185588941a3cc8dec3861f479f6c9d37ebd5877d97e572c451396e7e3a95bfb1857066757faeba097ed8548ef98cfc40b36896711ad16aa811dd42d1364f9647a93809f51c53aeacde051eef4a65e5f6eb8525c9428eb32120f4b862d0e984fc5f6eb26615eb03bb4148d2733ebba057ad278ea553ecf599e1e6e5e0976f9fcf054ad66fd3e0edb416ccc074a5579030949b0eeb475fed60bd479af050e4738c9e2b0d85ae5fc114c99d01f37ccce6bb945d47893b2466c580726f29023f34c3ad6cce662d449813c5103819635af0a4de1ed43ce3c5756d5994501049433517f731c60bff3b854120d0167ba391e3b20b0b6d28343f25d7bf5d51ee974a1cd85891cd80ba0644bb48d5f6e24798baebf5167bb80294ee88ed2bebb6e8f9ac1df0e4b955bdf2645a2cf2ae2d33d136ad78e1ea48d5b88679bf815ba4d006fe3cde5f9be0183cc08909a824add765ee80721a6a7da89e6a92c4a7066c571d157aee1a61dfbfcbba1126d2e1ba5e86993f1fc7a296824bb7cdbb3be5e3d4991d33d4080762885e0b95b13f7d5d2a6f1a060d36dc119d890c2edb43ccdd78f60c7adf29190f5039407cf8c8d2613fcd333cc6e708084c83d25566d2b6023169f1317ffc5a5e184e4dcacdb797c8eca801980942390a96cf2a6a123b10ccb1e3441c67c1834d66758bdd7528dead5fc703911e6f3d9b124ff0f34848938750a46dc6e9f2');
INSERT INTO public.resources VALUES (1, '15b19a8f-5e72-4d83-8d6b-ab8fd8faf604', 'module.page["café"].host_file.this', '\x6d6f64756c652e706167655b0022636166c3a9225d2e686f73745f66696c652e74686973', 'host_file', 'default', 'deployed', '', true, false, 1, '\x0165cd4f7948926d22dd14d69e871aed88ff62216c844e2dbad714ae0348778a77467b0de1022b81add4334a51f0c13424811d64e474093924d8df43c0e47c3a77f47af2e8ee35b2a31d187875146d50963f099ce0a4208dbc17b3b12b37f970a562c4a1633dc2cc4b57bb7919e8618bb15b334fca9baf0e5ae0843dd9ea48142c0de94e4a55d59514804c124023754fe631a8abab88152764ca3ded4b102cf7e40b44f4c3189da3109749401d266706682c3f1ddef7c699aaa3924f62782b12d6a942b6777c939f38ea29a29b52b26e1b658fc92ed8bf0e3417c705561523198fa9cca054c0aad76b0b6042f0f02b03d0aa4445a34c249c236ecbe231c7a7a4c300ecee9bba7a6f38c4d1abe0784925d2ebd63414fa429b9361aa0fc9209853cf0187b761984eaa752493fb2fae218e8cc8652b02bcdc8dbe7fa3c78cf78f61d31efd6736ffacde1319544488062afae93a20ca31955946f517655f21460971f57c14ec72b375c82f534747b96703b2523b3403e41281a35a8cc01a3c7cbc0cd2de4326a231b286d8578ae7ba12fab7802f5d7192238848efa8859c6f3ba1e81195c161c02a660d66dd1b6772a3ab40cb7a3d1c2f0062964f3f7802e1e029ddf366272b451b21745583894893e57da3bfae23e49532a4d99895fde291175a9fe7d66c2bf20cbe9a879aeab7f57bd8ec3a3feda17ea0a5f29fbb35bf1bbe7e0fa9a622cde8ff4d117ee1ff6860e041e3e946712ea4d42c56314aa3694ebb0fb5d474ed0fcf89d52927c6ee1e52a82a4294bf5c27209125f663387f12260e4e12c0bf4def1a258eb058feb4825c10ef4a4c46934e0937d23cf28613369dc2de967a3a3aea8908f27daba6abd7c53cd8a493a4c62aa83091dd8088f4962d5c6e1a4773b8314b77832741eaba5fad37461a10b403352c75a57056e09bc15b8829c9ca8654cadeb3f9d4d3ce430a75526bb98a5768ec48ab8ae8d9ae2ca9489d6d05dd88cbc34483a6ceab4f23fb47622cdcdd20a803b609b1b75bc6e17d7391fefc1e3e4dfbba0ce7df8821342a78646c8337189df8bfe6c5b8c18b18b7768d85270710bf2d813ffcd5e93003170b358372fa05dc16e723e6a85d803321cdb07cf3e5ac1ea36986bd3054f5bc009bb4ec409324c3d79f61faa72d56b0ae78af7284547b909de9121e370c9861294a2242435b810306cb03e9ec1908a6773c92519b6c770b62b9d00353b5abe52b370041001ebfbdc9c3423d5a704edbb91989931a09346bb6d54a7a54f06dcece0d50b43bf6bd22a3cfdd9e58289e78c078733ce80fc7b12b26b5b984a645f0f3681b29f248a2de81e0a1417d8a0baaa40ff77d010f08d07a4a535d2df1a9ae34aaa2d79d2fb33cbc0e16a9d2433be4bcfd71fea1581108213f0d997853ab284d2480b52e2498e12ec8058a6ca4bf4a12e83e7fb259f7d8f44eabd98295dc7ae84c2eef1c44c5d6f600ec7a44a244f799f82ed13dd737d4e21822a4d58df90625552d1aeff143e572b5a922a4c58e613dd56e338730cc4778d88e00ae22166e26794ca7a81538220d8271555777e88339e55df269cb0404d8514ba32cbbecd4d79a5f5d75fcc7f5825ae91dd4864f8fb6ba3eda92ebcd4160d949ea075ac9c97c0687124d9a4baf56bc8814a9c58bbf1bca0928e96c03e678b23aae6063b119ccaeb47a443087dada40308848ebc30106a70d908756272dfcc437bcf67fbc0ce56f8fbc28375e3cd596380574878de667265ee39abced95550295a64ddbb3e8b7f4c7ef80ff53164921e80bfed691031ecf175c277cde1685b85d24c26e661444289303ac33e2b2fb8b035a47b1a26f19d145b2154128d6950ec7f7a50ba49f2d7d5d58ceb02124a5bc205ad4e24fcd45970b9ae4da610f9cadcdeb49637d4204ae2e87cfd69bb0f7e6c541b5c25f9e723daa0f20fc3f7c42993df84ce19b77f65c58d50e15c8fc2b793910652cf20d242c0c782bd134dcce87ccf67eb62f81f7b3dfaec325ec3399fccdc41b6a37c37c1c58216f0c');
INSERT INTO public.resources VALUES (1, '724d49a9-732e-44b1-82f1-183ce79f961f', 'terraform_data.account["shop.db"]', '\x7465727261666f726d5f646174612e6163636f756e745b002273686f702e6462225d', 'terraform_data', 'default', 'deployed', '', true, false, 1, '\x013f679317134c6678ca579d1c0602f01d06e29d6f2c22a0b563d50676cfaff366bd74ae52ecbd4d96014e862cc46c4bb8f3df30be72f687481de1523c1ad5513a2ef63beb01034ecd67d65482dfa3f4b89bd386d3089bbf13089e02e94b10e2fc2e4524d1262ee2ab15d57192d6c4e2753aa378c188a4bef4dcde2fe88d3fc5dfef92b177f4d316f9684a799d2b0a4cdbc3dd3af34d2ac2599d39d00086cdb16ae7c5ffbd9aafdc4590f394c3a8d4be331f1db5f45a09fcfab078d1162fdf578e626ffb6cd42d3bbd02339e881a78e48ef18e893886156c1ac12fd59d02d7642ac8f67601194a79e430aa4c5377869e0d09eb2de3f7a4abae42c6e089083acc5ad12ae7f40abe9c6238ee4504cf36db51882efa709ecc9b0b7a0940a766855b06fcc27973ca538dffb34c8a1279f535145d1a33667088bd6fec4ae85896b90ab33bf3518a78ef3f25b2386e96daf24f7dd5c6c68bd7d7232eef17c48bdaa5ffb061ad56824643ce5d2f747c9bf7c175c88ced92cc5e10d2f2e13366905cbf1851867adf33bf02fe5e5954bb915d948585caf92a809526d2d0c4b9b43fe8069cc2a9a0af2c66321f094917ea354bb4070e788ca69ead723a339ffe4f80559f1b7b45800743e407685d0ab06c6706d302ed804f197523d59065788fed8bdb73eba8378802e05a13fc3f83db262fc87c3c8da2767420fd5e2520d81c3dfb9c9309aac589e3a3c37e11a6255108a1577886bc16b89a5466c9a8dc39a585fa919a0b37e5a9d56722f089d5b552050806364d0e2364553ec5b79ad5ac5c799e1b851e25ef68887095e422958887e961fa113d869013b52972c038202ef74c175700800550487eef1222703b86fa2193eb7bfa08fa4eb5ee1f68e1fd2110bf6927c21b4e38026cd2bfc7916687e5631ac88651cfecd9a7329cf8c59b80c772234d60623338df28cab4a886179b14bca9305252ea21b63d969964aa4c0a9cd757154537c5f2c55c29d7367a3612ada8d0796a97c81ed7bace5ccc2b1daf962448734b3a651ee06c4b505e408c46d242e8f089b494373843961a687d417591b60f6007a2a77707dc11eda73d6d91396213681eac40f228b54c52fc878ee6ea1e9732d74f0b8014932d336ba605763febecd58e0d124214edfc28285fa0b8a019e1d0f741c82fdf31a55ff7fc71c870479d47b06f58618bffe049ea979dbeeb67cec6a154950f587f9b3d5be9097f9f7754976d41ed7f862408e2deec3a2926371fdb6a06d674c19c1782e68826ff137cf273c9a5d4475778');
INSERT INTO public.resources VALUES (1, '5cdda16c-a064-40e7-bf8b-aadf6343f2ce', 'terraform_data.kept', '\x7465727261666f726d5f646174612e6b657074', 'terraform_data', 'default', 'orphaned', 'it left the configuration, and a removed block kept it', false, false, 1, '\x012aa2b591e7309a96e13d93b406a47f0d8ae086f9d3e65ddee1d02982cc6f11565d7f5203ab32887f42f143e00952836dd650428efc85feee15ab4c3126bdd51d52e83d9c8e3a7a77253330279f7a9e53af2644a1c9c31c2dd107224b18493366e7bc585c1c1b8600eab9f59eb041319a009ba02635677e0c59f94bfb6797b623b4789ebc74de9700c6bb0b7fa13de3a16c65d8a42206168ff943de2103605a1026854336b5543a04d3190a5aa833dc72e81b1d5162787c51632e6b2467c2240829c96492aeae5f768bfa3a1ac51701685a7ae0193c8878a85dd4354b245dec9fff4aa90c264926aed6f4f94b55132779eff3a89eb00ef5c18bc42252e567fdda93a1a3d6bb982b01c763b378ecff3b764abd437e31d938088ac3e0b7e7531ff4ef877e3de176ff5b5ccd0a554d40a1cfc3e9f98a4d5a43c87bb3948c71c9d11f4b0f98a82a109ce0bd3c426039a706e36afc5fd87b10f9eb2b7793d94e1d6357a58258679d8f41700519d567a7d2b7aa81a6c9666294117d62cb6d02ec1305f6f292dfe4ba58dc74d68547b97ecb0e8963a700a65d6936135fedd57316c8061008020f393e50ad6694c76a4cee5d3c2e6a54c817627f0a01c7923d625ab6c73668d78d99ef1b91b0933de2b8bfc9be502c83bbab85b0c1de4b74b04131af39a5c6347c2659679e32b40089626eae5c15e1038641051d68d1d78530010fb90febbd22631c37b8be04b6e3b135fc2c2c602893f1c68fea1d84e02c94cf5b52a4d06493f2605e2e7628fa245a0ee080ea5ad39c6989a362ba3cf50ed840b8c5f5ecdb353c4b03978c1488809cb92b3347f59dc6d8f6254d1f4b235a8d4fbc09e2a5ec5e7e8d09a331351e8a98dc13aeac4fa9372332a472d8736521d62b2a2f44f931fefb331a4d36458c8158b21a33a1dd0a610f30f0c41cf2a123a8cc9fc1c1b550f10234fd7be86f873ed6a1835e3707b170fd99cb251209e797d31319cf5b435af040949b168b29874d25cca3d25cd748adcfe02c7c45dd3ca700313409ef8dc4647ce51712cae16ac2bdeff4ac66406d32f10da5bd346485b479f87e75348a9865c2f95f715b4b91571ef142e537b59ca62be5c77a43076ee006b7768009255219c27bc0fe7b30b7bc13f0fe5c142b7f22e7a53b8e0b6f74a3810ef0f1fd569520665b7e');
INSERT INTO public.resources VALUES (1, 'e2499854-0c45-4f81-99a2-3639dd38d7b0', 'test_object.uncertain', '\x746573745f6f626a6563742e756e6365727461696e', 'test_object', 'default', 'uncertain', 'a create was cut off, so the object may or may not exist; look, then run `reeve resource resolve` with --import ID if it does, or --retry if not', true, false, 4, '\x0131bb65438edcbe7061f1b755e9c49c7b37206fdf5454c2f2ebc5caa9208080e58c50d1f8fafcd8071b7ec0691475d39e340340826d8ef08a3661f36dcdc4ce9a5a04f919cbeceee265db5a3c34c2cded05952cb37e3b0cdf3cc87bc0cfb4673c4e566dcc721e25aeaf09b5409dc55462c9ebf91bc71eb82d14e4ce0b9bae15da6fcbd93bfa08ed8974eccc001465a0699f05e80812845438ffd695b0abe4b8965288baf255826f86c82547df20540dd5836bb260d0d888412e1ce9a50c61a136b9c40b764564f2e187d430119da41860566663d1447c233d278ece2c587986c6061632f5e5eb2015e89705837a9a918cbb3ef16075d172f689e0963d3ae6f5e1fb7145789d4cba346f5baebc23a6581b379129f784678ec731c58da7a595ba35d285a69be4d286a18a80e53876244e7c68e999927da370be9779c93bc4404cb672f617f313418a9fb2ac25aea81ced5e786d8dc06d0d2194182fc00ea99868d8a98871f13d7572ce0b753b5918366b5daacd37b646ad6f1d0f2b2137217ef927884881b76e17da6c2a1f0cd139ea2742568cb8d12615c670f25ff81988e00652cf94d2a156513ecadf450c20caca07d347bd9dd82bcb7086775a46f71c7a3b9c20e7bdd2c8db9c3e0dcee8952772ea91b2c388c62786a6919d5c82696d926ee2dd1d24f2d25a7d560ffe2ad6c3af894461567761e9d9bdfe6cba460ee64119e5e11e123a5f0f56fb7fe20d2d1679e07def82e1d3252811d970893230fe1afe355db9a026861d2b28c5ef8c1f74c677240a8961d15ddbb3ff1749f512296d69927fcb4385fbfd77f6196cf1a96e6231e6850645bf31c80dabd558a5e7c10061139b6e63a36d0858b76f96c66052c6dfd4da8cafd7');
INSERT INTO public.resources VALUES (4, '063016db-457c-476c-8879-5b6fbefb840f', 'test_object.unreported', '\x746573745f6f626a6563742e756e7265706f72746564', 'test_object', 'default', 'deploying', 'agent default is deploying it', true, false, 1, '\x01aa50033eb158c03a3127f71a0baf844dd1de6826d795d441993bdef72c81844bf33387d329941cb1af07b39524df0b0c1eafbdab971ebda5d8a05e929eb67aff8e50874f98d9bf0763c40c6aa71f9dc7e89fed9e47c0b5f2c7469ab349054954083206abb3d9610b914bb47dd6bf47ae80032197f2de5f507d86f40df83f2951e2e1bb68d4229d0834be1adf34d4af8e7e0baaa893c42c2f37b1f6cc83d83073990875b19dd53a4fbb52489851fe360b6a40698ae7aff2547db3a5e15a0bd382130973b130b2edbd6d7a025c309a3c2c02674f555b7da4593f64173d7ae1e52e3bb1af797d84d8e4c84f9dc381879422ddd0f3eda20f10473ac4bf34af7d36703a3058d6a3c9ca675931c3469503209b8674135cdbd4b4255c8d558d54fba97ffe5312c989fb131a00c0325b6833c7b3d4a791eefd461cb18dfafbbb5a32925b017429649674542896b78efd807f94bbeee719c2f83b7d902235a8ef2d5bf1f3071271085e273fe7d29be805854b2f370827054dccfa5ab57efd3c886de2afacf6f52e39c88bbe6793d38c1ccfbb78c8459cd313b7709d7f8af84d4514a747a3cfc064b99771ef29a3111e4c897cb49723f9742be8aa5299b7744de1c543b7f9e662c9c0e467ee8eb0fbe9505ea4f91cf60466ff0c6d7535259edb19f49578901acaa0c14d413223304df3ca02f46b6fe0c4233bb74ee6abc081271eacd6ea374dad0b561877d61fb49ff633e0c54f646bd83a48e6c15d071cb723ef265d17b7b33255c9c56f41d492b79221542545cea743001ba46f607fb753d0e48004697a9a59b36b6e917a2355ca038372e62123a872c7cba0b8edca3b4dba0ee19fe7f99a174ccc2b229cce609d849cb6e9932f44cfb7f15f64c8e97859a3a607fc121e93720535948ffb317402106424a9dcfc8fc1e75f96972a06f56975c9f03bf825daff468a0d863b12e8b364bfdfd8737738edcbc7c91d3c16bf9f30e364790fd93c09728c743d3a7acce98b3252fe3a22b72818c58cd6530cbcb3f662da268cdb34624c045d58c93690abf5bc98d75949bd1b360c2debc99a6898232b56f89aa692134fcb12c7c2f080ab719224e18f4cd099145a9633e35a7433de9a105fc825a070c1229f7b969539a459d17f3715d66a03a4b36775877515cdc84761953ff3f7798e3b323d977d7311e0ce130be8fc43020aee12e947610086fe49c0bb54d40672fe45ec365f3347e8d659e01acda9bb69ff1a10cebabe64472161e9e46861ecb5a611b0c145beb64ab11fcdbdc22d760ba1024c3b5a97b024bb019a8d943318a9404de130f73c90df5a2aa4a183ddb43cbb21d85b00a2a116889410d7a0b3f28372f6808d00ee05227abe10c0d9b816f692551a3870f0c2db117199f387a18ca5835bb808ce1f74889faad1162c90916a261c2797d773ebd33b82f72891d4f9b6faabdaf9ef7ea460531e33af88e5a074979981615ca2741287b1ff70bad0e18666a8b745d8294d33174364ee0ca0e4aa9688ff16aeb629a3c44b16bd53542ad2736ff43430c2693c1e4db77a495c91134a86fb81bfa482c726a1e7de58876666856f1cef8e741da680117af411b4d3b233ffe482deb354ddf622d1e9e0fe8116944e00d009eed122146d02cc619982d96129f196e420fec10dec93091518b612ee5cb365ff4bb2739ee2545ce5588d2b2f7ea2c0aa9cbc8256a2009c13ba4eca99982c9d897455993d1a744e1bad2d810260ccfacfeee6a44741a3f95abd7663556e0074e0f56bff1ec8dc5361da1a7d8b66630e7b923ad814a5f15e51a1468a10142a404b93fd9082ef578c2c6bb77327486df0ec0712539633adf12938e39875f56f064b2c1860101e6c980067340567726895cde39088ff27a8ee33f3118ed5be4a9d64ad06a11343dfafba9a1c00753e763971869a9235d74ba43bf10ac6cbedacf9dd76ac172074bcd838400fab4e5f9e7ba7569cfc1feec15029eda7afc215fb7fe51d821a947ec08a947cb951a4372486d7f772ba22b45948395608286b1ca62027137edab913ba3495a2d8ee76d47a23038fe610b8b67f34f87bf53f7ef75f4e8a191d40d18c3db0eead03622905cab990f99a12cb3616469e996ea67b0a0fbdaa8fc53f7d755c10ee9707e103d35d59e6e2412f50c81ab5ab355a39e7bb6580b6059d27de9f4a956cbd95ce6b8286b98d265a7e740064c490b28e4ba31ee26d4c06ac505d0f382c5defed3cfc5682d2c239114d00184f5f2dacf5358a99fc657463fcc3210880');
INSERT INTO public.resources VALUES (1, 'b23e21c2-3de1-41d9-a104-ab34193ff831', 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', 'deployed', '', true, false, 2, '\x01da120fc5bd6da282703ad714d7f44834583489a00846efee86353f117b9b65ea597d01a18059075d2db22970145822dc726c8f4786f1871c1b7f5714d69e490d128684c29cf4fd5637aeb444366953cb19061b95c10ef0064eacc980e98cca55e105a3ac81112a9f9ed62d21b5f850f7558d21b36bffc1d44df89561d3cccef163bf8fe31afa93fd20d80dc797bca8c3a238a28cf3ba92b5d696328af5fab70f7b8b2a862ea05951956505e4c18a2f3dac6b731f1f8bcc47e76d50b4f78cb1fab2ad3dbff1585820f37cc1aa3766542c67c184a8e8e11b71c2df4c000bd5d37407fb07885891bc2e9f8a24eba3ed1d619f00cd447d961214cea6eca2f0317e6482e7f4571a71c24b6f9a3c3b673fe0da67d8470cc6e628dd91667f03b3c3cebf4a23cade980ad37bf4e8ef743b228a14251c7f285975d7c3010fb0ee2b25f60041eea240a5b0942cda413ffef9623824707a6e0c561f1db7b98e5f7c872a06d2458e4803ff5569dbd83fbb061211b52510c2674cbf8c7b3b9ed47390bf783c11be8e06970876b6f9cc69578a38db95b756f1c041b452a2f6f68c52ae6d6c3d7bef01da2c47be750712d2d96251e7beb3d5a3852bda1402a2a30866db8d6a99272e267751a4b627bb7bb6348235c6d0ca5359906d7540a082e543d656ac02e8cd6ea7541f8ee62fecd61ec41a89624f54e171db1b7e18b9a282a0f8857ba9c8a827caca7c1c1f0ad63ec7a592ac741a0bdf605dcffa94e965e914f0d1126d4caefa48cb12092de2a1abecb5b6b6572613dc662736dc8559658af5acefdba26212f305ac3b56835b890e7b72ada5f36d5f370f89e5b19f3de68a2887b3fae5f360d6f9e09f471343dab366315d51cb887e93adc5233264935b5960fc837394c7dfce7d793f86040fb21075a2a242c9c5bb700f65344b4e1fed2949617e1c8f3fdf4ce68adf1f11762609705074002e29d67b3e473b9c4fece84b911d88f9c8233d9579d7df496b8bf730fb6b133d2608e37cc7d6fcf1a5fc72a38f6be9101aea5ce6abcb2d5b87f622fd17907f0ec80c9217f1352b12fea5c15de952294267836e03dc04a948d9415a7699650a9e62d6b34af536da7fbe6f6df3dff235251a5826c8c560ae32313a759f566e827d2d1eac16ab7c4b49ec0c8256fda6ee947d7076fda1e26f875dead62f36b4afdb22a5f31e6262d2d072e5a84723ebb0c9acd31fcf7d4c1b78ce95fc5505f46c1125747f4ed38567c0681b03368ba68f2c7473abd62720f70fd18fd21a0a10bedc8314b9d441f89a3f072333d38369c1bb04b927e0b7b7c8fa7df66df6b641784eec61f99537897f6453aaf9ad5f81757a55821bb019fd38d607c88d18145a2d0ce219d923dafff00470867e2d6f855b9990ab9330201d18b442f70d1470974682e8793af14a4c1178affbb8defd3a6d97ccd2c495dd7ec1af64d840d40d5ce997d7896caa41ab51ce63588e8386aff4bb4bee6dfb02d5fa08079579281b1be5fa04d87bab654fe55f0864047620c3e6331e5a86fefa1c4b2de69422c0bbbd11838e4f896a5f5ded08e2cf57dc121041010c41dfa9daa1367d05fa7174a1069aed16fc26a0fbb191ca34441e2938a34b1539');
INSERT INTO public.resources VALUES (1, '7a72a8d2-52b9-403c-ac91-696349606012', 'test_object.tainted', '\x746573745f6f626a6563742e7461696e746564', 'test_object', 'default', 'failed', 'creating: Test provider: injected fault fail-partly', true, true, 5, '\x014ab286c9f4f853291491624361e14d519c059231eb1ede0377141c15da71c4c249643eaa54eff9bd36765975e21515f3babc7792dc933ae3f0e88f63e49120cf77a5ab8e6d1f2ef8303f48fe1a2501850d5a57a44d9a68fa3eb82b38a35f954b6846fde0ebd8e05d0f160ab5cd125c613cac9e36152dc8229d85d1153b5d31fc70c46f3d0140849e8d493384c3f0f636f62deb74545086bf1c6de13400976cbf38b3eed4653fd739fb7ac1e9f63698f14580dee2e7b65c9d8ed408f67baec3efdbb1826c69999d7aa2f80c389a5b832d1a17890d607feb90d697dcb808d9103deaed747cb88cfca70848c1084e91a954813e0f4f9690a25b9c5db27111b8b67d43fcdcf9486988260eb0de01cac6d0df1a56b52694e9e54374e8b074a1a00e01088e924d56814a0c9c51214dacba7940e07fd69cfb55a7e2eab3a84270e77495e36b0833e22883ab2aaf947e376e1d487b88b5d4173793d587a6dd803ea4db2c79cdeac1c8c521017f4deb02f440ec82aa6d490950cc7048ff054785d2a806f478b70d9354ae047f9104502f28bf6a787e5ad2780d989618fa22bc8865a5bd8d90977b0946428c027dfcf21399e10de5a8418a01c8853a2967da00a9f5e521619c0d6c462a95fb85cbb037d621312f785e888f2ab86797c1a3aebbd3b1670e653834a914b537d8924bc0a8faa6e8933271bb5a75d992e3a2fb6396ddf724291f2eeb6c516b923919fbb606b0cef5f8f1c814dd2a46c46e0c0fe6cc972218d939cfc49b1da33f4efb337b0ec7a1334d7de8799b91138f65ba568d31dca2f66f9b00168bc4a214cf1a178ab698267ccd78bcfe60ae0474f3cb41f1c2325564d6cb697f9956108e60f99dd1b3f47a3d92232ff8e61219527c8507c4d3e2bf9b8332d1d37ee9c394162ce242996a97c5578ab58a69ea320b0b4ac034853376099da744c7ca05c3c8f9e46fbaf42b90c0942d42d2c801975c0da7ebef321eacbaa8e9e2bd1185f8963c9d7f6bcf27649264e4cc035ce395a23c7584b81fe7a3b1069f05fd7e19306d32613225147328ee3cde2345064d15352f0a642fa318c113af09f17700f8fcff83cb43e3b3d2d381497bab3c44b859d5f6567742517594a6a2a3dd01ee0bc4762f6cc75bf3459592a6fedac59a648b791b3d3cbb5a852a9cfaf6140f26efad60b4d92cdd939e7ec7cfc5bf459f091c876b6fb503a0be67a5facd243adec562c67c994231841559ed6d5ab3fb7c9aa9087c00b14f61253bfddc1df77081fcfedccdcc82818490a1159828b57feeedf2acc7177ed684a72842e50421ceb86428f52ad472364ed56c0d30bb646344bd2910f3508ba276ec49539c312ef457b3c5331c13d7a53546c4b9539e2bbf46bf275a55702e7f04d7ba7572b9f0de9b830d08b7814025948f2e77727f8f5f2d06c7b12a524132b3ee6b0bf66410b0b61fe8b369b168adc8bad2c70476923fde493c438e3b9f23a90f617f9c6673ae7c7195336d2c2d7d47b558110d83a2298361978699ff84d31f840481c8791720345d5af70982012816b718cf037e6a4ce2ef7856f537b4f26c87dc7e0c91c20fba190ffaa64e57cfa919394b20b2d50b9f780484f09b6e26511febde8561ee60e844ffca4effb425af6300950a9f2ecea7f8b42072680f2292e8c5d6eff9aacedf16028503e9aed600c9a75bd3fde473d49ba30eae093f0bfc0c4e1eeed5a216b912a426142b8a85d720a8fcdaab8621449e46658dcfcdd9e52afec4659f87ea7e3bf30435b9836ba603fa174226053808668814cffaa82dfc1356c0a857b506b8a19defeef1b34a2fb6575413cf79bcc98e6e8b186b793c44869ed7cda74c8460fab7e75e81e2d4de9521f00449bd8fd2006f9069c9017e40cef2129f3066980a9826576e52df47be1f6fa591f79a939a12d86bfcbdb6629410bcc7d92c4e53e67038bd15c6d99b9555071350c5a99d2750c09280f6330fbe0fa45fea3dcfdcbb69aaa145383e80f2d03601f5daddf22486c31c009f3bf538ccd9018c1980bc735904a933154e950dc67e26245159ecb44c521ee6d6b3de7c7fd07990bd762cffbb27eca9263b00c55e7674bfb492a398aec6cd06363962727ed9c7eb9d148f26a0ec4fbc345325951206cd51e5663f68a91e4143e083da282335e5db441123b27ac1112c294df6bc205559ed7029842e5b12df91e7f7057ed8e2853d9410fe5938b83ae8063d5be8be7fe5c057f235ad70da8d84ee32b92021a6d3f62bee5ce14accc8ba84bd303e83fe567631f31001450201a09ba5339dd74cfdfbf7e8a1351f99703f56dad409edc79c54ebe8');
INSERT INTO public.resources VALUES (1, 'c7e75018-eb38-40f7-a333-5363a48e3368', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'failed', 'destroying its old object failed: destroying: Test provider: injected fault fail', true, true, 5, '\x01ffcff8c172e4d6a976a9f4db20737ac3918ce653b450bdac06ddc8e7f1334e08879295c1b2a70cbe317d4e0695b1b1133b6d1b3a9bb243bae215041cf5aa72994d2146e96ce9b0c08a439e58ed9c73ad962a7e7b5f2defd19728516888f2cafddb801d7c611a498d657920ad529120db39703fc529de0ebd4bc0a35cf508fae353924a4a4cfa410e0ed9e69139cba4b610aa03ee9f32d7d3800dd3e3193d9a42651f4d3fb1dd3e5b91049d513d5869940f01366672d402cad20b04a51dd2868b51d0372c5860097d2cee37db24f7f000a5f59061a558f1a879c1cab56bf2c7fe66564958351156dd147e01d6982354f8cc9211dd21a4471bdf3dc392a56dd68b717041dcd01788b7f38507909c515063a6ef284061f4967ec3f5ec2e9f929512a7eeed9105c5c3a983e40c5ffc366a7a610e2c982443a1a0e209f0e46155bf4e87b10672e5d7787e1c2d44f9dd44a989c9f4d8d066b2dc29fec52451be2439fd7cc3ccfd50211470067dc23831482cbbc2ef4ec3659f80bb2bf931a1b3fcb8493cb50082668a77c98db2236539648a3491264a9b1d4e2f04ff33bfed85e45f328ddf801853ceac3d2ff31c7aa1ba04e122c27d05d2afc66d42d2cacbc1bd6ace044b78a4f8e434d28e62b558ffd432c1a6872d43c363b34acfda2490593a2aadbf3fceb3626696c33e76c2d605d1137701702bee851d915f9da4fa0c3714c97b8234c1c45b1b9db3a10179c3fe7f3ca3cd1b32946ccdd4f4ca6dcc72ec2c5d9cfe8d39aa6a4f6d4ed453a23d0e38869cf43ebc09959776df1bf1652d6db42f42085821f29278089cad6cc15466f2e81a72342245254a0af0a3d902b18a23f8e68b303e8e7139d91a4b25aa7f8485cb36716dd946998839fb4c5cc66cb762edb9e526b96a86b4525ce3820e65c34991bb9fd35cd17f14d103a22d597a0229ba53102ac864ea1c42d07dfcbe70404948ce09ec80033928cb9d848e5b433ae3a3fa836c1d08afef375a7ee72fdbfdc1284bc686d0e00db62a79c63cfb2f7ad797d5a6dc2832a4f7f4e3ccff85e5778ce0bbcce77d981d6e09d62218b8d667eec416dcd07fa9e616c23052f65b23eac329296cfb52e30eb87a852ddc432b2f3a47d211bc2ca26c89ee679eddab20c3b56859d1a38f9ac6d76a9b68d44100fe8ba1f44a3c2d6509b8d963871b385d673b19e1e8cc7f8ed6af5f7643cf31224d9a6839f6b5bf738861a27dfb27107f1154ccabc0b0aa0f255f9fff9ff546880d3e0eea8ffedf4eae3d64cb89b38702f56a31374537e2f96a3fdb2b0dff0b9d6313d9964c407e6436355bbfd1c0b8fb5a410c3635491490f6a887413a6e3b2d8d0725f32d1685a1e1c4dcdafcf9e277117324d96e8904505ae7d61c91a596a5fbf0b8f6c880813c63cf4b92eb3a5dc96b09b216b2ca1d4789f29e8701595b7f8347f52f6f02b1feacda2875d6af0b95b669ea9dcde746ca11409013c12c9707fd96b93847d499d50edda097092147fd7f1e5ab1524ae6a8f38a2c5c38eceefba56a822113d81f950d379c2ee74dccad5e4d3f5c409da1e4c7e735c3517163e683e635087b46caf1edfa78d5bdb84b4bdb574c83361c5e1e12cb37d5c90f452ea61a0fe9a6ee0794b9d8334570e73ec85a3c0f7bf20f18b3c00efe8f5e4d5d05e19d46a810209218115a927bc0c1c05ce664690c6068fc844d773fb4601632a53c9406ab6e6d7475308fa733a15d7492415105cc21ec4c3faa5589d4208c4c823d6c6419078dcd0c0d0c2464299cdd45e3b05ec33fdac867095263fa11b7208d28078adf7b06c6f851d74092fb70ba9da7fc73026f5e03cecdc2766e9c0f7d0ccafe1351f7e061407f7e930011172842844bfad57c88db8e49b8768da91e604350e7738153f4f756570bf18d14edaf2b7eede3d2b0dcd82cce89d6b69c39b006c54dd2c0f1f79295d5bf64cdf9a7388ea1fc287960a5ca42c2fff77798862d2b0818dbb0e7d869f4c53887a8fad1365d4955c54cd80be10a5e88d8e734f640adaf3121a6ecbf6b2e9267266753f1b3934413039c8af09bdcd0b3da7a1e5f3f69b9812c1d5f365ea690e0849bacf43cff69d8db9c5cd1a33926aa14f86bd5f621a1e9e6dd8da2f70486c9f6603cbfcdc787406c413c93e9360a370d76841ec45c80f214303be309c20bef479fddcf84c25528e236c16d1bd6af074d4946eddc65c072906569d53b71dd5fc71bfd76d865e72ae6b6624c3c531b9e7a98ca9a08a9c0c3ae6f8a5c761d6f2deb239a269155e789513701e42e1fb9239090cf904795f5cf9dd55e5d931f3644c3445fa42cb39d265e229856f2fe53d29a1e51a791507572fc474a23b76ee879a30d74323cf1e1cdf14521ad6826c796b8785de745c7011dba86c48d17a0f7596443bbc6a750da06648f25097f96c6032c50d51bd7ae503ac3f8365af855e31c531e628dcd49e4ecabfb64a158c23f22cccbc7113566edb0dd6c851aa21adef4c87aa5eea35bdc1024f5a5661eaa173c3403efb9a750aaf029bdf257c49d396921a88fed2891e99501c9d5673b2755435af229a397ef09259c81c46efafa88cc2b6beaf7d7791a9e53ede891c6a3b228dd913944b70f676fdf0daa53881028109c6d565534786e9c9254daab3e8ab4df7453c1c1cd697b83c0640d1dfa551b84c09532c782d87028529e83fa91aa626018cb02602b046525881d55c75af724c41ba6f06746e31ef6954fad96f656be7681a3a6f78f31d3101b1e18aafe037d872aaab916d8eb57bee47efc91cfa1deb3bb8acb85a28eae672d92d0135f51ea0f969618c48475ea9166e886610462d5373303d7f908edf39326896eb864b2ccec6a4e3a50e7f3e54e991466581e4e327c3863b3d7b60783281835df9fc00b6bf36776b0e8b5166a2d6b4016e9ad39da8ee17012f313eed0ce01cfaa1f51f062b5696ab3499daca0228292dc0279e31ac874ecd36722dc6d09249a1dfdeb801ea37cf21a6ec7ef33e98b137b54b44318939d38316589d48d1a3f9ac9e6c8ab75e42051b392f95345c43299442b9a428843a1d0e34c6fbeb0139ceb2a33ee2d964fedf07589ce4b85846cf98cce46f9c31197ca5b5621a9f14b68a902efcdd6a8a0da3f6c6e870d57a95532f2104547682adebd8c4e0499b842811d381e3830ddefeb21940b841d552a9579e0661e8df688d59dfe83431952ecc8538a6cbb46597da2114e1b2cc55f0ce38f47bb9f0fec584248dc87d4540067f1cd1b5b5b17f6f1c7bd06c5e89235066a5881b2e3eeea5d76efd69636a55c6df0c6346be063380347f34efe021bb315a3f4aaf5a15fda527c421a2f1a1d15dd448cffac36a6878baab03c4155544e1852db0d68958b9c2fd1bb13dc7f5327daae26180def6f67489cb87b850f0d6c5baf98d2a659209cf9440890a5ca82f7bb47694722bfabe0f8ec72105667442fd0c892268ad15cb2149a01e479d487a1b24d065e1861ddefc9638e6390f249f75c6fbc89d95b89ed36df1e778f30f62abafb7228b6cd31385e3a66bb75923f3d1cb2c511f7c4156864580b1bebc848c04421d5e319c7766fbd05df8ba377947bd321fdf311a09d61b1db2c6b1f9d82c1cd15a6a257e887d0788b4f85476fdeb3159616a0bb88b36b4c42a37dc0e8c83c471a3e387b003d37e00260ba830f4fc4222cecc8e81c67f5f0058a22d770b6b6f8fd4b44ad90f2cc0b65cb54187c392a6e9e330a7d34e3afe7978038e79635ff571433b22f5977d8021d4b49123ff3b37f298bd73456b496fcc9ea89f58e10351c43e42e250a9053bd1095ae44f6d4ca6510e8fcbeb9dc7921e6408f4d02ca5caea40670ff291eb355bfca131d623f10ac06e8ae62edfc1f76c2d43ea1892537467c5fa91a6599992b50eb8057aeba919faa92ffa7e020268bf20ad3de9d26eb4c36c665774231d38f');
INSERT INTO public.resources VALUES (4, '8bc9755c-89d2-4d8a-9d65-bab372145793', 'test_object.cut_off', '\x746573745f6f626a6563742e6375745f6f6666', 'test_object', 'default', 'deploying', 'agent default is deploying it', true, false, 1, '\x01bf3b79524b8f17ed31a92fcf8ff60f3ba4736e71a4b0382859db428cb537f17e3bfec5096066f5033741db5fa78a60c4a6caeef28984b88ae4a4dc47ed1deb29b47a4ee04f0b5dfa82a23fff2350edb38fa924542701a1769d09d03bca03422d8dc1ee5272799954490a9172aeb0e8d12f075832b0abcf4fa8599be1bc166517701626ded855ef7d8b103443617d5d050687ed4f95ffcce9630475908da15e34a99ff48b6018e749ded15b942a813dfda5963cd45859a5b2464bf2a8e16073f70d9d7f191b754d1e638f20d4dc908f746281f225013fc816dcddb9b259875eeeaf32247d5fdd158356df1fe66f7b0c5d8dd242e7b720255940e844e80d8acd8bb343813fa5abd44bf7a509c12e61c58be47fd055028285e9e09b5e9aca9c52b148b20f1d8f2e195b21c14e955983fe9abd027f0f95cfc780155b83963663d5e785b6c7e8bf0373e196933372a9ad92847eb669ced8f6630a78b82ddbd9dea41b1f70ef5e850e48dd55cb8e5e2369c81e195aeb135dc54d5bc438a2f9e74cd6ad1b42eab504b218ba4c6220556f155800d4e2e2646ba1fbf8c56f3864da5a6721498e2967a380a4ab8995579dfeea096276219667ec3c17a0fdef687691f0fc2260e7b12bc6e6061f8e17df5d3fdbb49a60cfebcbe1495bc752301db2f42cff66aa52dd9d83d838418f4a37b902064947b4efa0e42ea26607390ffe5a7027b91cbd0ed86dee0fdb99181cd8a0c7d394fdff642dd4d97c41ae211c8847ddca01e593d85a336a57bcb3a254ec4c384d8a5741bbdfa524c709a8f8c2aba7fd9cee398223ddd2113460ad142a27ffc2deef937670044b99fb5be33d22cb866bc5b10205110f5bf349d869322e14b01e6fc3f35a4439de4ccc6b488145a9cea1c06a9a033d53d5b719d644307a11d93de603f1755f5453c3e49a3f722c73d5a4119caefc40b6408a92ac2e4378a983d1c0efda99771a0d56a4cdc0de4f9094697aa1405c0c83caa84f1426503cd42d18587a840a0b8828b07403c5de34e17c5392d5599042ab88d8d96f4106e6043b6744fd6f6b5b0eff0c145538e11af659297b8e01859a1ab9df3ae5049a409d19211b06646e3aa59e8a9ae7e31dc1d295d9435499a06ab3280e8a5254c1be2450f77f1618f41d25b40610e8a19211f9db854703d9140b87f954c965dcca66db461fb6199164516e80157665f4992c4fb4c5026347f73490ee74ad6fc2b5417ed249b0131650ce3595bbeb5cc508a2d74c1691055924a743adcbe1b43bc82b9085c293a608a5a707c48d05da0f64a17d956f4469bae3c5f5e9e97ff76f1320b6426ebd46d0f7615d5a0a8d5b59a444b33ea69a1573cd68a9a6e3c969abfda0a82e6d869db9bf7f99943917d4d34adb231cbcaa7c1a82fa274f173aa9211329504d7defca9c91828b94efc6aabe7e2208974f398774ad5fe7ebf0396eb7e4e4df3558c7acd54233cf05a72d2c8f8c5ca4a1b580215e9482e4dcefb939a325c5a986ab8f5f48b6537d4d319143b4a7e1f36a387c6e10e4de7467edbbb1b9d0d0f453d66ea876db3ac151a3795070e00b3a89d734d8cd7e41e931d763e77b5a501554c9bac849c65bcb6719c6482c8a00e1fb9673e537cacc4d167616ad66665b15bf0d3b02a5f5dc554a054964611312c15b1aee1971510cd906ea25fe1547f82b54dd175157976fa382d5db6f7062f06a45a1b8e7fc2e05846d74821152141c8b7eaed6eabcb6e3dc55472eead05a3186b48d4b552f92c380ac10dfdfe1149becd95876ba770416b1bb22dca2afe1c2308eb7ef42969bbdad298c0ccffda53ed7fdb99a6aa8386f65f2e6be0a230d69080194fcf3d3c10258e78635d64d6870ab86cf687fe63a03316a747e4f63775704aa43a0acf57e66ad5f6c35362fdb599d6f77ae9cc092aa21799da040c7ed62bc6625eba1cef25d69512578bed7905ffe85551e5675405ca0edf804278379c289a1863e383bf93529c7cb01180b78611b70bdb48004a399c44ea22d363433887d0b1b7ba12d44db48d2d11f81d381abdab0a6f6d333e01568212f3a6dc01457808e9d6c0f7344388aa91613aa4d5d8c344ff21aa14cea5ffc67bfd92869a2cf98c6af7b01347dc586a6b6c58a230d8c5a6ad164e68dec0abce806176b6a6d97ac73092fc4ba148850a6928e61a0381ea136844ba1e33ad90544e4ec3285280d8afa9ef2abe639ca9d4e9fa3e4678995421a1f91f25096c3fb8be2c6ada05ed9ef727b852ac01b4109');


--
-- Data for Name: terms; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.terms VALUES (1, 0, '4a4895e3-d9da-4099-93f6-4409e83c6b6c');
INSERT INTO public.terms VALUES (2, 0, 'ec8ac9f1-8620-42d9-8d3b-27f15bb19404');
INSERT INTO public.terms VALUES (3, 0, '57dd31bb-e7d7-44bd-a430-c6dabeaee6d5');
INSERT INTO public.terms VALUES (4, 0, 'c46c5dc6-3422-47e7-aa17-012b68332298');


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.users VALUES ('admin', '2026-12-25 09:39:28.044728+00');
INSERT INTO public.users VALUES ('owner', '2026-12-25 09:39:38.869295+00');
INSERT INTO public.users VALUES ('pipeline', '2026-12-25 09:39:39.213378+00');


--
-- Data for Name: versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.versions VALUES (1, '54fb7c28-6a44-4adf-ac59-c73c34ec1f60', 3, 1, 'host_directory.www', '\x686f73745f6469726563746f72792e777777', 'host_directory', 'default', '2026-12-25 09:39:30.15504+00', 'b733f260-bb31-46f1-9ba2-eb64f29ba27c', '\x0181b48b94ccd82f4b5d15b8b3f88cc2e50e72c5203c4c8832c8723a9bde576431b4c581b69726131fb978e6e0aeac2513e3c82a1fb49f48f53ba7f7c7256d46d4de35b408d2e9bd8ba08ea3a32bac67199c206c8d70cdb5258811e077cbefbdd4dd25c1e1ee672f9d59e9437c91faeb8a029f57879ad1dfd67975f162da614a6513a857e2e3e264fea98fcee0a19f28e831ef74bc0bd5bc974fd234d91ca458c738c52cbe8682581cfbd42d0913a4bc3b00386001515efb4081a4cf8f4456f3004477ce1fe0ed7ad674ca9739f55cbfa6054b97e89f594e6fb1ae9f3eccdd1d5a84683e6714aa938f1857cf7dd4862740719450842361a3a3222ce6b585db9c0b922a1ba8cc083a');
INSERT INTO public.versions VALUES (1, 'ac66f642-8eff-443e-b622-2a47c892c975', 4, 1, 'terraform_data.before', '\x7465727261666f726d5f646174612e6265666f7265', 'terraform_data', 'default', '2026-12-25 09:39:30.300366+00', 'c30d1753-c4d3-4cf3-a8ad-91f7b69d5bc9', '\x01877309d22a90e871dee4422221185646b47754451978334e8bc5569a59d07a16db4c9ad3184ace80b3759caf370b67678ce4f58c87277afdf0b076b30e206a52667cb05876ed04fe3753768c985ce2d5cbff5ab8bfa25bc0c1973cbd0ac350cec95c2114d65c42e03895733bea2486ecf2c5cccb3c9eb57a0bee8f367cb9ddaea3db6bcd505f9db9e54fd10eeb98e45e738d63bd37249eb755c38e6f1f088b489dec5f303755c2c5da73f58523c4ba47241e7c7daa7019aa4572409224354cc8961201ee6d9f50d23c417076a80549256afe3b3714f0c9eacf40010d367fd8256ac43c0d4d101454c66e3421768f13524a23051d45b0b61087f11bfced12daa7626113fc8f456b621f307e7dca32fb1fa4d927f95427a3cce6c24e10fa50a1d8e311cde965d9974e4f5bf0af1a059215f6b05bd3ba3d98c94fed9640434775b6cfc85a71fe0210c09c100ddc8de08363231d1ab1942065f9763447519d053b09192af2d6297bb7c8f6223b25c87bf387b70c49306093c8fc52aeb02e5c43625e064a2d3de3cf2213bbbfaf8d8e1b2c1b1c3c4d7189f58931');
INSERT INTO public.versions VALUES (1, '5d70e70d-560f-4e54-b568-7e1ccff00002', 4, 1, 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', '2026-12-25 09:39:30.300366+00', '17d1762e-e199-4605-a6e4-1e5a6cdd2453', '\x019f843241424cf05232895979524f2812345cc9e1547e12329bea49a103cee6f6d1c2d4f9b113ad6b669d0ea0fdf3ea7756c8825d1dc9e7a65549772d505b77b7c3cef081438e2d552315de328aa41d0318065d5c11d4170ae601ad2ef49cc62dee723a3adab476a7cb1a5a21243cffb68696840d6f9ac8f46a6c9554479deb0b25fff956fc1ed83ca59c9baff5b963b6837cf46bc28bcee6356e8901959283f396fe706cd73800dce786a6c008505b5757ae70be16e8b58d2ba69da3e0ee1f2eaee2afefc33854f7583c0c41d562a6eb7b395a2e25240817c8df6cdf7bcdc50bd29c19254ed9b91ea00bf0608cd5bc72212b5574bca6d9e7dbe71227855ac4e9cfbb4bf2c70f10a3112c408a488375f6');
INSERT INTO public.versions VALUES (1, '5cdda16c-a064-40e7-bf8b-aadf6343f2ce', 4, 1, 'terraform_data.kept', '\x7465727261666f726d5f646174612e6b657074', 'terraform_data', 'default', '2026-12-25 09:39:30.300366+00', '0e87edc1-92ff-4be6-8498-3d8760ab526b', '\x01b5b0b7e97e2d95186126c7404bff3893a8a72cf12655133dd5c436b1d6b91012fde222cd0a1dc3bb44361cb96b18ae24d7752f04292d7038ea3ec81d8ebee2d93d0880d8ea411e6793fddcffb7f910d51fb1f61eb4d684f478f4dc65ad31873795b9681f8dac9f181c0d4b8a8ddb65a22d27118e885a27bc37239c8208e421507dbdb8558c1b4f4cd877d6075e6c9d955e9ae0de665d5d8c7572cd62ad637aca87a1fac7a132add6597332e119878e7c04d632e4a5109efc2d6126af28d8bcd31984e5ebc4c8cc4055dd0e6c86ff82f4f5e3c08f1fa70743979e4cb43d3f1e4e559b045f9aa1e48fe5add919b2764758316f97d81e40587d905db37fa1a59cb21ac11acd7630c7e5368f59b4dba236ee');
INSERT INTO public.versions VALUES (1, 'bd7d2b8a-9a04-4050-af04-a78c98b4f50d', 5, 1, 'host_process.sleeper', '\x686f73745f70726f636573732e736c6565706572', 'host_process', 'default', '2026-12-25 09:39:30.45804+00', '431ac4ea-852d-4082-9a41-61158f98f7aa', '\x0174bb80e8e5208235136184f492a4c090aa9e8978c90f7353ba43cfacade81d79e89c54a5ac2d8419b515dfed2b5805cf817d77f2f1704c1597c52243674b65235345da208f9ce94ee9857dbee3556912f68807759c8bd01d4020d55e0c56d9626f56c6c612045af5ec73358359b1d719a750ec82131e067354b3cd8b6001e0803d5cf017adf6c9e71c59790f7d176831208594bfeb29930b1dee66761043d2a91420ba96f67d55a43b93ba9d9a4e13e86a1084765c88761aed27fa9345aca63f851c477078548266bd8db217bf7afd8d346c5b6d4c50a481a52c69896c868a4ff243854af974dad9f31a7070389ea35d7095e59ce18c1acb3205231ce91be7e5d187fea8a063791bd2f7139e2a6c75fe12f08c41f90d5cc860e3fe8fe05c2d8fdc92d7bf2cacaa0636fb28156925bc33eb6282ea673a13c0469cfcb522e1cf24d10682008c3ea1fa51a07074a7917fb2b7afd72b697b68a55cb76c29629ce19f087219ba73c0b2ca2acf6152619761d27a6aa22cf97885a018d05a3d5ceeb1b936c71226fdecb1665987c52d348121c5ba960174c553663c68d112a1');
INSERT INTO public.versions VALUES (1, '15b19a8f-5e72-4d83-8d6b-ab8fd8faf604', 5, 1, 'module.page["café"].host_file.this', '\x6d6f64756c652e706167655b0022636166c3a9225d2e686f73745f66696c652e74686973', 'host_file', 'default', '2026-12-25 09:39:30.45804+00', '3be2340f-2f92-43a7-a88d-506a851baec3', '\x0127b30ca2a40f2c03c1612cd74d81b177fe9bc48eba3ed687a8f9860c73747d8cc2f27614777c7076357b90eff4688ea783e6006ad878a8d313cecbb35cbd762e87d70c6563089503d643ea13c1c78960df511065bf253a4e0affe2f7134931a99375f457c342425c8e3c77a16bc4856dd7561d7e0e2fd1b8936521f4a4f37bb223ed8fb6f884312ce80d37d3736f071605fd5ac3941114eb51267f17b7f65acfece016033a7f3d94a7df5bcd5b1de7a2b826400688141549a9926c5865c5782450a9f716a030d12e7526e2816dacb92fffa494bc002361437081a33300ccc3927ffdf7d0b215540c92693a92d2ed2953b95b3e18e039af567d60970022f987fbdaa9fc097e7b7c5f9dac7432082b583b6dcf457e5cfe10606480b497df3381513d8aea43d7542d2c04f0944ccc54009f94a347b83bae73b265df73101a2a405d869f12087891a19c846f319510e4a41a3ca843eaec92394c98fa1b99962330f16b82fe99c731f5d228034dd769dee6d09a8da79e5efcfdb5bad879bd9048b10ddfbab448f72cdf0d49974fd853937301f064118c3cba04c01c5180303176f89893dc82b9be5e94479f72d552bb52e64ce2ab6627484163dadbc03d9ffa18641fb9a2a5131dec5217485bfff95bb06f0d0f6a25c87e5d4a2388bed733df918247e90387b3ce272befb777467b68043095768a1c1ea76bb3f191b01ae679d98e87f5de3d747f2a0f4d2610ae926e272f37648f1a34930248ee305564065afd3707f665e05eb5ecf548e485099065b1e53a27824be33a4d1d2116acc23f43b091d1e08000d0e1185f91c6e100793b2f6fbe25ce17f78ca77ea5fffa1d62f5d9e408c3acfc7883738f6983f806a3eebe1271eb70a2639772a01ef4788198b0526e5b5e7617fcbab1b223d259d71142f6e0dddde6df95bb2633a46a627cd8d2647f3c0471526dad4be4a8163e5ae1ba2f1762c6129349f6434f6cdccb2c');
INSERT INTO public.versions VALUES (1, '1bcedbfd-29e4-4dc3-955a-67ade9ba7f80', 6, 1, 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', '2026-12-25 09:39:30.600985+00', 'fa196e47-f78b-4053-adf8-e373cece5dd6', '\x01bcc523732e6216e3b727fc89352961b33b2d83f34140edd08c7aed5bde3bd177d6ed867d2cc83732d21436535c36589291410e968439b921a0c3709bdc676d6b622f0238055f975a66fbcea288cc6d1962cea18f26f05867514e0e035877e070abcb90be39743d0c6143e3a80454c2895b7cc52e0e753c5eeeb37c33c565b42b5731ab1d9961b4bd8318601edfdae2e7b4db832c566912d15ecc135f56bfe6b2bdd36448f6950140de56d4f01e6ef4f7193af95433c091b2fb8d90761595384b03ceb9712c1e00c0d98f3fd3eb370ec7b2ea846d07634141755989dd375fe4ea4ce800b6c2b1c1cfe230ee77f0c80f788792b3073d0d00fbc7bf1fae0118b67cab7b40689aab469bb9c476bca0d298ff8beb5895f3c24e82bae0b6fe2230b62861c83996c02d246a0e878f0fdea3b8c0c81d104fec1493e8d738fce0a1e64071bd88615d38bd14e08e4de17117b8b90e0c432502410eb3fee84cca06bac486080b08f126192de7a8ad99f25574a476412e7d41fd5c02f1c45a2775e9704b930dd8b2e3d9b7c48a24a9583458f88f7c85a734775f2a35ccb763a5b1fc62542e9a33e73f2e1fe9bb6bd5312415bea398eaf0ccf1f4be79a8e406e0f9f71c3afda2211eb08661c9a70a389e65a32af0958545d19790c6e7f1655c9f8bcd57faecd6e8d1fd2c7588478f359c08dd094d44ce6c4054e54355287ae9478f5d87c18f76ec513d6f778415aa4ac520ade0e17f72cb52aa43d5583dc8e3ab54fc49fdce774aad2a067ca2cb772cd6be92275b5e4174c32c7f3951faddc419b7d715148912735ffc9592e2eab98222601aa4d406eb3e5d97949a804121ed6a2cfe30df70a49a944c7ca900cb4712b77d4bcce9a288bd3990b854edf74448ca59f5b5571328ac17fd729c5fc752ffb9b594260388491038f09005216435ad830930f1d70eb112e28e5d62c82c6b61e42a69302f59e384cf368528a0bd412da36893288657c760b6100d1dc98a895fe3b3a104f1f8b5f5d5dd2ed515e071e814d83a6edd3aac9893b1d701078d579cb5c8902d65e787a87ae453baa7116a36a5e8236b079ae45dc34e52a172330bbdbced1c18ba3f7fa5d4db3444598e8fde2b14ff07ecc57a2468b0a1f990dd036579a712282bf32764a21fc19c84c61e0e8250005fbf');
INSERT INTO public.versions VALUES (1, 'c7e75018-eb38-40f7-a333-5363a48e3368', 6, 1, 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', '2026-12-25 09:39:30.600985+00', '48d7d763-6dc3-4ca1-8c08-dbaa14876b80', '\x01ec0019f527782095e4e615c2e659e4a5a4605710ae1fc1e6f9216016587f8b068359da6a484ae7122332d6170d80281827ef730d601d5472ec0123d7d1025bf69a987934d954092bfed227e1609c8d2e29f0f26bbbac96378810b0226532aed63aaa1aa5be54361a304fbdc26610e67b2b79d989765419347a4346105b50ac8facfd581f4fb39f627c7a9879e8e8bc6c273d7add9f40277441f4623a1522ee131b375df5ca3cbf529905fe17c86e248aaae6e8008980a037c815c1e5a6d8bef38b027931c7f427d5941aac969e231127beb60a43bb35c75091b0787e83cd41bffc773995d10486e2d816d634f7409ef38a043068868a9c595bda66b70a04aa3b1e1e86ca8fdfe892aebbbd3c45c169e511a0df8f45525deb304a141b4047e0a58f412728f5c7e6b28863de349f8f3b2b1052b7808dac71b71426f9947c6611767136e9599b2602d85a1ceab03cb3a6c726141549cba902253ffec320d4cc1939d9e9b97b4b5e906d541f58f5b360721484e1bdac7f5e3e3733a45c7fabf8b7b0fb3374c3d7cbec998e4b874fa937c79380bee4ffc85656172874b22e1d378e991a7e27c5ae2c8dc7e04314a6480a3bbdc0ff2d48dcb544b94f1a6f904b198005daa2a34c74f1fe800bb826a04cf3b7a0377450d0c7213d4982ece22f8ddd4784544bf9b9861fa7f81679299dc8def9088649f6c2519f39b46e694ef5527ff35473d06b70dfe9eb99e56f7e7e773d94a84a4e2211cff8d1f302649be538b70ddcbad2bed7bb1262cd890e8f58b6151761986bcd9d26e67678d8520c2f986b0068dadca993d45b67987196263c63be328647901cbaed51a5b5b0675b5aae9a801ca06915c00dd388a47911b3836313ee7188912e503db2cdfa481292541fe1c123b76f52f7408c1e04fd26ef0d7ea07cc5190922bf4d52eb1ddb69d0f86a9a4a0e0a5076ee5b5e66fa3a945e75a27b81c5f399be9f82416464b25581ff2e0237ba6367a109cf2d020f6ee93c0ef1913b4a52284fdb5e07');
INSERT INTO public.versions VALUES (1, 'b23e21c2-3de1-41d9-a104-ab34193ff831', 7, 1, 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', '2026-12-25 09:39:30.661312+00', '71dadd38-e671-4104-9fed-8bcabe111abf', '\x0137bef87011aee48622e1220bf52436e5d43669dc34717fde8f6073092309ab53a0b8c6fac8e04491e0dc32a86e2b81560e97318c4c803c2bf957d2d2a98a3e1ee902f26c72dae6d7937cc7b6099904d9ba755bc316f2ac1093b00ddb64d3c5c5e27f3ffe9f8a53a8c40c47af6ca48d4eea47570df61395c3a42562ffc37778e4d316ff99eaeb8b5e5c16672f4b7915d0be478960e4f0acd7f144d0abbdb5d9c33018288e44ab8f715aa877584542c0c70d88d96d89a2f80f427a78f320892d4ba6d1c3a49741fe29df98e37f6690216b92d3de510fcf125ba2e1d2b0f94794ef5fd840abe37979fd0901eea132c8c20cc5106cef9027760805e6f27a5532dfeaaf3ce21a4b7da851d5ffc5272fff16a8e8547df3a6a8fff73580439b5b2777a97a3db1ac8a571329fec9473d0a6868da127c2b5f165a22709de58c46f3f25c866e5f314ea0327b22afa4fa93e13ebc0888ae16df0cd0ca59229469a345270e08ec64b7914c221231707fa3a05365d03bf2a4e7b94fd12dc5614a6f78bfa786b2df2961633dcaee3797af7687bc3672a8e8d2bca56f694b6b0fa6c926e72baae734c56da9b30711021e91a781f0fe8da81c8814a9068f476e412f30a1bdcc1fc6e95c1a9742b2ec71ad911e97a5926d28fdd4133d6f9c8119f65e1d0ba29bc70aed7f59a17415e925abd7a1a5db7397bfb6df37');
INSERT INTO public.versions VALUES (1, '724d49a9-732e-44b1-82f1-183ce79f961f', 9, 1, 'terraform_data.account["shop.db"]', '\x7465727261666f726d5f646174612e6163636f756e745b002273686f702e6462225d', 'terraform_data', 'default', '2026-12-25 09:39:31.55628+00', '5480e1b1-767a-4235-bedf-0d08a0b5a04c', '\x0151ac79d8727a7f097c646664d1149c6bfb0c76747344b9e867cc074daeb49d2a4f685f64b8c58fffe44a72fa53b123d76d2905796bec44019cbe9303980588dc62f54b2ae5318e3edc38eab6ab0804094bccc42b251164af0d737b111bc6ed291cb37ee301ffb5c60a18e3140e02fd36dfd119dd0d3fd02ba7afe11a88880a743b4f9131f0d0397f456bd4a9802833bafdd383205de1619fe8f8eefd0399797d40c110c091d1c17b8d4fee6b24334236ce62246c2542ef881edf554545973eca6bb5981a7e26e4d4cecdd6c9d5d1fec79de298c0d4dae2313ef4ce3512762bae9981d4882392f32075fff5d1974e1c4a4f437641ea5af1ed56c8e23e7fd82a1468ba70b546cee6c62078c498994a9c9af48ba3d05348a9dcba7e8ba22c180717e3d7adceb4cdca3b1e09c1f957e0eeed');
INSERT INTO public.versions VALUES (1, 'ac66f642-8eff-443e-b622-2a47c892c975', 10, 2, 'terraform_data.after', '\x7465727261666f726d5f646174612e6166746572', 'terraform_data', 'default', '2026-12-25 09:39:32.062879+00', '', '\x01acae9f022c00d5778da11ed794ca6e5e28e3c94c7e2866e3189e55fdf122ec6b6ae7f931090a6b5a8198dd6a08a873283b3d09b6c087e62994d8e3f4ab8a57819485ec30e1710d83261f53db5839fa3c4f81cc708fddb17ea439e9392753e64c7d97677ebb508c8c55830ef635373a5a34a6fccf2f032963c1a79f5b8cd32c04c1ce0596ff468c0b7d25d0b9489d29d836bf5f5f9409edff674c1a598937e6b27c323f104a618cd613f96973e35095b297d9273bc29bd8386ae8d90dfe085abbcb42868f0936b38824505050154319fbce2ebb7b049d5372a91ca3507f6d6e10c953e305786fe424c040a5b5e4c955c2be9088e6c27683231868dbd390511f3c38132585076247e21f99dcb72c84d3813d234104d7924885175827a3ac951f386fe3e4f4d5bb59965d5c75f10768c3b54cb16f0068b2b536f0539fdec0fa05fb887b74e3f52f2c4db90191902c5e659b9b095378d2c0ba743ee76e656ce2ac9deb09823c43447b4ba38d8299cdcb5eddc9843a2ca4f0315d498b773abe3c38cd869c6394f351691d8191a40787ae45d2df65674479e7ade8');
INSERT INTO public.versions VALUES (1, '5d70e70d-560f-4e54-b568-7e1ccff00002', 11, 2, 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', '2026-12-25 09:39:32.211751+00', '9b8121e5-3c9a-4a1e-b6af-fa6148de8245', NULL);
INSERT INTO public.versions VALUES (1, '1bcedbfd-29e4-4dc3-955a-67ade9ba7f80', 11, 2, 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', '2026-12-25 09:39:32.211751+00', 'b688c4a6-f2e6-4893-844b-a261e4bd7a48', '\x010aba9d976a6e3104d3f0077dd86d80cdcd92ce4dcf6de5e5c627c5b31a6ac74f3c8678dfeb47c2e0c0c1ef31bdffe8f01ee3a3ff12b67662a216d8498d115308cdc58fcc043fd41d48d200ca2d7e88f4c51fb878dc4fc741bbe40af339498118bc98fc9e77ef0b6cd228d61b6108436f116840cf7e2a7e60955cc08ec49a4aa31aa7ad0f50268a15c0f8dfb77d6c0d021c04af5a2f58aed816be1ded60775cc992eba9fc6698104e1db24e2428bd05d2a78bfd533534fdf443b0ad0db5c83e7ad89705726164bb7163a5d88730a12a2924806a702ff3b5f9a2866aadff788a7f00320edd918de6419bc76a4c134de487e3af6c9e27e74d3ad1427bf241b6f2e6b9891c12a290eac208cacb48d49664bb82c25896f8d836245c9a11e42526059f73397eec1160c820c8393d70b8c17c3297522bafd2294f1252f785fce782131932803c6525234ddfcd22197163d0efc72c5279c189948ae859e3f80a42cbf908a38cc31dc88688f170e1647ed99027d7f4eb7492651c6a42a1361e1435859881ce496d91a6297e708f0f800b6781786b2775e7972829c3db1dca56650c008228d51c3317e235aff353adc51470df801325c341fc8c9d0e9efd202c6f9c49f7045315b7d58f0e1b97da4d0f28f4b057f7ccc0ba6c7d0cbe93130e8d3e698c895dd8606f5d7fa3b860e7a7b13e0ff685b1a54b8c20a1c3f9554f7f61da8e7b0ffb1a8453b52a471549be6017c14ae6f3496d192dda0d686a8d258d3fba2c4a4631b0dbe7449feb3c37e263c906f06c2fbb7bd2773bc5acc1bd5c6cd08783983a95b0c918ee9b6de21c00f5395a45d249a4254745a994280dfe47c583ecc434e0c2e645154422a4ab46150b9f2f6855cc4dd9094584dbe7f701c70152575bbcf408bc17953db4de5c890b9e248cefe31522c20dcbb1efba2dd0eadc954125e8ab6b6db97ad7171c10fef007c4396ae1ae1bb505cb80853586478773c9dce995976bf18b465cc57c720afb906cb7b8659e2e42ec8184cde3c33fdac2358ce9eebaa2e218d922a1dfd7f5d720d679d4616b40750c235a646dba0b6928df9faf8a7eee720b27fe1d26294528b76e9173e25c28503da368522be916c25ca452ef246f783be89f9a611a788632fba9f6b7a353ce118138e54d14e96c2c1d52e946b2');
INSERT INTO public.versions VALUES (3, '89d93e72-449f-42a2-8c8a-5db1ba603a74', 1, 0, 'null_resource.adopted', '\x6e756c6c5f7265736f757263652e61646f70746564', 'null_resource', 'default', '2026-12-25 09:39:37.81667+00', '', '\x0120442dcf89a0a4a4cd4caebae10b326faa638765f34d03d024a12fef47a2c3d367269d66d2773eb71ab1ad58382fbc33965db7ae9664af00a05d067c6f60de0df733032be0d2a2cc015b2ab913300f7f14c4fe515d1f78b2597a55b30b0cae8533ab214b541c32c940e40fa69ecb1a10133f489efa50e0017eda5bce560b54325c9c0653a19e2e6fe2da59143a0570ba221078f8f58e8ae437dbb5538070a10d46432fac31c7faa6faf90a0488bb79c3d0a127ecc25df0604ab926e06a1422da89c69f222ac44651bcad4a6081388f91a83191357f267df91ec3');
INSERT INTO public.versions VALUES (1, 'c7e75018-eb38-40f7-a333-5363a48e3368', 20, 5, 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', '2026-12-25 09:39:35.51137+00', 'b710e086-be3a-4967-bc06-1adaf814a7b3', '\x013156dd4b9c79d9b37668c1d31449ad624f3b067296dd7c9bd66c8b5b9d89229b4faf7b7ae908d93287594ac3af9f6b8cf9d0d180f5cddd798b907466c892af5d8ab35a7a32a2f51d0ac06fbc098050949d96975d4085aa6dfa6a3bda29365dc30b5831d60805d999570b9dd4b1274133a834db55b2d532ee5fb1ae58d69c3193dda7468713b07c1a5ac394d67b2cf847f394c8474c6f48f9f515f797251fb984300eb2e4b66416f62f44bd119235218371027f5d7390f4d6273895fe29dfbd2286b5341a2ac646fadabcbbbe472735dff3a12656d7be5238d855b65318fbd83ec6317a847daf01e60360afbd9dc4ddcc8b773267ac22fdba43af918b4a0ae7a66d44901599f2639f020c3113f620759159dcd1a3fc0bcb5fdb7046d3bebfae8f1fedc194cfa4c10f92798c987604dbaf22e78a8eb22a2c1902d3568ee71c3e6b30363bb51d806599e3f5ae9b21de25d314c69d78a9b8b73208c5e21eda86ef3f0af04ce60be8c10a681652c0a9ce229b4e3e154a3c53b67f4e13b5420a5682853f31647b333a0d59ce7f322f99cd9524c148262735e3c951c06509f8436803961ffdbe1bcd8a15f72ec2ff816b5259776ec853445fca97d4177f65504b0c6c10d7d089a17d337076b9af466f06e7d5f884e0626fb76b46cd38ef95cce56c704680adcfd2c5fe31a303fda2ae01ccb48201c5b7d8af0ebf0465f813b3921d658056e54590bbae276da68212620d81731c59d3604729b71efe6b7a1b194621f75d8dcf2846207e86e1310ab5445cdba7b261d639962916235ede3efee621e362db78ca63b518246e000b1fd32f13c0c728dc6b413e00564ec25002c5262d130134de5df81e34eb603ee8aa3cc00cae311a645c20b3b1c75c485af244ee78036f012e3ab1e7d231dec6bc21cfc5805a276a1de0b8dec2dd3c434621f7547865c870ec8965227440973a5527608a439f58d15d797c0505cc5f0411bf27063c090135e4f9a0b2f6368d1daf3d7df1d009d9be01a7054563b9');
INSERT INTO public.versions VALUES (1, '7a72a8d2-52b9-403c-ac91-696349606012', 20, 5, 'test_object.tainted', '\x746573745f6f626a6563742e7461696e746564', 'test_object', 'default', '2026-12-25 09:39:35.51137+00', 'a9c48d94-c18d-416f-b986-d472e64ed5fd', '\x012282b88e45e1651b0a96bed5a5ad07f0423de1d0a93679f48d5a02caa7b8ec76a5e29900b2cdcaad5f06c92e28761034c7c5d58703c7e59360ded135c223cce7a1bc884a9a230b828870309bac4bd27ba069291d976db43fe98131a698bf86a91ac9a7bac10a32122fcba4d3126edd47f79506f757483f62972154dffd52da6456bdce553a00ad30f5caf713c955b009eb12558873c3529d6612e77e1c6c34ae528897721a3e839565daa3aafc0aa379bf00af8743a13eb15a64ea22e6bec43108aa8edf74216789b0246d16e86c62d87e4741ec1671a1cfb40a8198056e44001a6bf167554cd9f2502f4a0e8f5fc6a857b3125aa0777675dc66927a695bbaa521d7dc1ace1206724f22c483998a61fa18258f7be9caabc0dacd81e14995abcfc49280cd8458551d5bd725b234d2696534c5b44cd0f0d99bb11515e69ee193cf1c85086c8665674f1f9335df2ff6986138e877322b484a55ac60ecf2409da83502335431e80c08a218f65eae0c5c5f7d33d648bbc41bd74e6a2edb4b6d0689a7bf82f54fda84e342e1fca8911e183556e51ff4d8fa9317194924d371bffdd9d0554fce7c8f2a9c8f6e58a79f00fcfef58f58e5d971b1b0ea6fccb6c95eb2273a186c3f74edb0539c6bc0a033d18c73de91eaeedacecbfd71697b9ca4ac1d3a21c63dc778fa6730599fe3739dc55b1670464c908625beabc014b97c7e0e2230ccb1f83cc5ea78385b0235df3b02fd5d600e97a19d1b56a51c2da1df3dffc852a46d6264f9664c242821b6aae1e89b0ff54e278066b1aef259b288de1e2c2cbfc863dcf4634961ac58a9db7691443ac6183cb69d4b56d3b804ef8f334ea792329c587317b1e4f577e5d89396ee31522cff89c12063dd352dff7dc337a825f397e807ba3fb96661e7171048cd51319c6cdee38ec80f62bf98dc6a17ffef6588b5d54cf7c8ada8b986391d7c402fd6e2e09a52296459b09b154786fae2e38b798c2a138104e46bbeb84d39c7502d510b28d7cf6b1fba9ff06d030a7830eb4dc3');


--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_id_seq', 41, true);


--
-- Name: checkpoint_releases_sequence_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.checkpoint_releases_sequence_seq', 1, true);


--
-- Name: checkpoints_sequence_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.checkpoints_sequence_seq', 4, true);


--
-- Name: environments_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.environments_id_seq', 4, true);


--
-- Name: reeve_migrations_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.reeve_migrations_id_seq', 7, true);


--
-- Name: accepted_offers accepted_offers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accepted_offers
    ADD CONSTRAINT accepted_offers_pkey PRIMARY KEY (environment, name);


--
-- Name: actions actions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (environment, id);


--
-- Name: agents agents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (environment, name);


--
-- Name: audit audit_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);


--
-- Name: builds builds_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.builds
    ADD CONSTRAINT builds_pkey PRIMARY KEY (environment, source, build);


--
-- Name: checkpoint_releases checkpoint_releases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoint_releases
    ADD CONSTRAINT checkpoint_releases_pkey PRIMARY KEY (environment, release);


--
-- Name: checkpoints checkpoints_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (id);


--
-- Name: checkpoints checkpoints_sequence_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_sequence_key UNIQUE (sequence);


--
-- Name: contents contents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.contents
    ADD CONSTRAINT contents_pkey PRIMARY KEY (hash);


--
-- Name: controllers controllers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.controllers
    ADD CONSTRAINT controllers_pkey PRIMARY KEY (id);


--
-- Name: credentials credentials_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (hash);


--
-- Name: discoveries discoveries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.discoveries
    ADD CONSTRAINT discoveries_pkey PRIMARY KEY (environment, agent, id);


--
-- Name: environments environments_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.environments
    ADD CONSTRAINT environments_name_key UNIQUE (name);


--
-- Name: environments environments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.environments
    ADD CONSTRAINT environments_pkey PRIMARY KEY (id);


--
-- Name: grants grants_holder_environment_registered_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_holder_environment_registered_key UNIQUE NULLS NOT DISTINCT (holder, environment, registered);


--
-- Name: holdings holdings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.holdings
    ADD CONSTRAINT holdings_pkey PRIMARY KEY (content, environment);


--
-- Name: keyring keyring_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keyring
    ADD CONSTRAINT keyring_pkey PRIMARY KEY (single);


--
-- Name: log_marks log_marks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.log_marks
    ADD CONSTRAINT log_marks_pkey PRIMARY KEY (environment);


--
-- Name: offer_departures offer_departures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_departures
    ADD CONSTRAINT offer_departures_pkey PRIMARY KEY (grant_id, relation);


--
-- Name: offer_grants offer_grants_environment_offer_consumer_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_grants
    ADD CONSTRAINT offer_grants_environment_offer_consumer_key UNIQUE (environment, offer, consumer);


--
-- Name: offer_grants offer_grants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_grants
    ADD CONSTRAINT offer_grants_pkey PRIMARY KEY (id);


--
-- Name: offer_members offer_members_grant_id_relation_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_members
    ADD CONSTRAINT offer_members_grant_id_relation_key UNIQUE (grant_id, relation);


--
-- Name: offer_members offer_members_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_members
    ADD CONSTRAINT offer_members_pkey PRIMARY KEY (grant_id, name);


--
-- Name: offer_replies offer_replies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_replies
    ADD CONSTRAINT offer_replies_pkey PRIMARY KEY (environment, offer, key);


--
-- Name: offer_requests offer_requests_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_requests
    ADD CONSTRAINT offer_requests_pkey PRIMARY KEY (environment, offer, key);


--
-- Name: offers offers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offers
    ADD CONSTRAINT offers_pkey PRIMARY KEY (environment, name);


--
-- Name: outputs outputs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outputs
    ADD CONSTRAINT outputs_pkey PRIMARY KEY (environment);


--
-- Name: pins pins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pins_pkey PRIMARY KEY (content, checkpoint);


--
-- Name: presence presence_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.presence
    ADD CONSTRAINT presence_pkey PRIMARY KEY (environment, agent);


--
-- Name: providers providers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.providers
    ADD CONSTRAINT providers_pkey PRIMARY KEY (environment, hash);


--
-- Name: reeve_migrations reeve_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reeve_migrations
    ADD CONSTRAINT reeve_migrations_pkey PRIMARY KEY (id);


--
-- Name: registrations registrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.registrations
    ADD CONSTRAINT registrations_pkey PRIMARY KEY (name, version);


--
-- Name: registry_names registry_names_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.registry_names
    ADD CONSTRAINT registry_names_pkey PRIMARY KEY (name);


--
-- Name: relations relations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.relations
    ADD CONSTRAINT relations_pkey PRIMARY KEY (id);


--
-- Name: release_parts release_parts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.release_parts
    ADD CONSTRAINT release_parts_pkey PRIMARY KEY (environment, since, content);


--
-- Name: releases releases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.releases
    ADD CONSTRAINT releases_pkey PRIMARY KEY (environment, number);


--
-- Name: renames renames_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.renames
    ADD CONSTRAINT renames_pkey PRIMARY KEY (environment, resource, revision);


--
-- Name: requests requests_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (environment, id);


--
-- Name: resources resources_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.resources
    ADD CONSTRAINT resources_pkey PRIMARY KEY (environment, id);


--
-- Name: terms terms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.terms
    ADD CONSTRAINT terms_pkey PRIMARY KEY (environment, since);


--
-- Name: users users_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (name);


--
-- Name: versions versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (environment, resource, revision);


--
-- Name: actions_environment_end_position_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX actions_environment_end_position_idx ON public.actions USING btree (environment, end_position) WHERE (end_position IS NOT NULL);


--
-- Name: actions_environment_ended_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX actions_environment_ended_idx ON public.actions USING btree (environment, ended) WHERE (ended IS NOT NULL);


--
-- Name: actions_environment_sort_key_start_position_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX actions_environment_sort_key_start_position_idx ON public.actions USING btree (environment, sort_key, start_position);


--
-- Name: actions_environment_start_position_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX actions_environment_start_position_idx ON public.actions USING btree (environment, start_position);


--
-- Name: actions_environment_start_position_idx1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX actions_environment_start_position_idx1 ON public.actions USING btree (environment, start_position) WHERE (end_position IS NULL);


--
-- Name: agents_environment_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX agents_environment_idx ON public.agents USING btree (environment) WHERE paused;


--
-- Name: audit_actor_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_actor_id_idx ON public.audit USING btree (actor, id);


--
-- Name: audit_environment_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_environment_id_idx ON public.audit USING btree (environment, id);


--
-- Name: checkpoint_releases_checkpoint_sequence_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX checkpoint_releases_checkpoint_sequence_idx ON public.checkpoint_releases USING btree (checkpoint, sequence);


--
-- Name: checkpoints_environment_name_sequence_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX checkpoints_environment_name_sequence_idx ON public.checkpoints USING btree (environment_name, sequence);


--
-- Name: checkpoints_environment_sequence_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX checkpoints_environment_sequence_idx ON public.checkpoints USING btree (environment, sequence);


--
-- Name: checkpoints_sequence_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX checkpoints_sequence_idx ON public.checkpoints USING btree (sequence) WHERE (deletions > 0);


--
-- Name: checkpoints_touched_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX checkpoints_touched_idx ON public.checkpoints USING btree (touched) WHERE (state = ANY (ARRAY['active'::text, 'deleted'::text]));


--
-- Name: credentials_environment_name_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX credentials_environment_name_idx ON public.credentials USING btree (environment, name);


--
-- Name: credentials_expires_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX credentials_expires_idx ON public.credentials USING btree (expires) WHERE (expires IS NOT NULL);


--
-- Name: credentials_holder_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX credentials_holder_idx ON public.credentials USING btree (holder) WHERE (holder IS NOT NULL);


--
-- Name: credentials_parent_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX credentials_parent_idx ON public.credentials USING btree (parent) WHERE (parent IS NOT NULL);


--
-- Name: holdings_expires_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX holdings_expires_idx ON public.holdings USING btree (expires) WHERE (expires IS NOT NULL);


--
-- Name: offer_departures_environment_expires_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX offer_departures_environment_expires_idx ON public.offer_departures USING btree (environment, expires);


--
-- Name: offer_grants_grantee_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX offer_grants_grantee_idx ON public.offer_grants USING btree (grantee) WHERE (grantee IS NOT NULL);


--
-- Name: offer_requests_environment_revision_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX offer_requests_environment_revision_idx ON public.offer_requests USING btree (environment, revision);


--
-- Name: pins_checkpoint_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pins_checkpoint_idx ON public.pins USING btree (checkpoint);


--
-- Name: registrations_checkpoint_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX registrations_checkpoint_idx ON public.registrations USING btree (checkpoint);


--
-- Name: relations_environment_name_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX relations_environment_name_idx ON public.relations USING btree (environment, name) WHERE (status <> 'dying'::text);


--
-- Name: relations_environment_name_idx1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX relations_environment_name_idx1 ON public.relations USING btree (environment, name);


--
-- Name: relations_environment_revision_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX relations_environment_revision_idx ON public.relations USING btree (environment, revision);


--
-- Name: release_parts_environment_content_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX release_parts_environment_content_idx ON public.release_parts USING btree (environment, content) WHERE (until IS NULL);


--
-- Name: releases_environment_number_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX releases_environment_number_idx ON public.releases USING btree (environment, number) WHERE (status = ANY (ARRAY['deploying'::text, 'waiting'::text]));


--
-- Name: requests_environment_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX requests_environment_id_idx ON public.requests USING btree (environment, id) WHERE (sealed IS NOT NULL);


--
-- Name: resources_environment_sort_key_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX resources_environment_sort_key_id_idx ON public.resources USING btree (environment, sort_key, id);


--
-- Name: versions_environment_sort_key_resource_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX versions_environment_sort_key_resource_idx ON public.versions USING btree (environment, sort_key, resource);


--
-- Name: releases judged; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER judged AFTER UPDATE OF status ON public.releases FOR EACH ROW WHEN (((new.status <> 'deploying'::text) AND (new.status <> old.status))) EXECUTE FUNCTION public.record_result();


--
-- Name: resources renamed; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER renamed AFTER UPDATE ON public.resources FOR EACH ROW WHEN ((old.sort_key <> new.sort_key)) EXECUTE FUNCTION public.record_rename();


--
-- Name: accepted_offers accepted_offers_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accepted_offers
    ADD CONSTRAINT accepted_offers_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: agents agents_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: builds builds_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.builds
    ADD CONSTRAINT builds_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: credentials credentials_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: credentials credentials_holder_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_holder_fkey FOREIGN KEY (holder) REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: credentials credentials_parent_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_parent_fkey FOREIGN KEY (parent) REFERENCES public.credentials(hash) ON DELETE CASCADE;


--
-- Name: discoveries discoveries_environment_agent_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.discoveries
    ADD CONSTRAINT discoveries_environment_agent_fkey FOREIGN KEY (environment, agent) REFERENCES public.agents(environment, name) ON DELETE CASCADE;


--
-- Name: grants grants_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: grants grants_holder_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_holder_fkey FOREIGN KEY (holder) REFERENCES public.users(name) ON DELETE CASCADE;


--
-- Name: holdings holdings_content_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.holdings
    ADD CONSTRAINT holdings_content_fkey FOREIGN KEY (content) REFERENCES public.contents(hash);


--
-- Name: holdings holdings_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.holdings
    ADD CONSTRAINT holdings_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: log_marks log_marks_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.log_marks
    ADD CONSTRAINT log_marks_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: offer_departures offer_departures_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_departures
    ADD CONSTRAINT offer_departures_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: offer_grants offer_grants_environment_offer_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_grants
    ADD CONSTRAINT offer_grants_environment_offer_fkey FOREIGN KEY (environment, offer) REFERENCES public.offers(environment, name) ON DELETE CASCADE;


--
-- Name: offer_grants offer_grants_grantee_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_grants
    ADD CONSTRAINT offer_grants_grantee_fkey FOREIGN KEY (grantee) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: offer_members offer_members_grant_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_members
    ADD CONSTRAINT offer_members_grant_id_fkey FOREIGN KEY (grant_id) REFERENCES public.offer_grants(id) ON DELETE CASCADE;


--
-- Name: offer_replies offer_replies_environment_offer_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_replies
    ADD CONSTRAINT offer_replies_environment_offer_fkey FOREIGN KEY (environment, offer) REFERENCES public.offers(environment, name) ON DELETE CASCADE;


--
-- Name: offer_requests offer_requests_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offer_requests
    ADD CONSTRAINT offer_requests_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: offers offers_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.offers
    ADD CONSTRAINT offers_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: pins pins_checkpoint_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pins_checkpoint_fkey FOREIGN KEY (checkpoint) REFERENCES public.checkpoints(id);


--
-- Name: pins pins_content_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pins_content_fkey FOREIGN KEY (content) REFERENCES public.contents(hash);


--
-- Name: registrations registrations_checkpoint_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.registrations
    ADD CONSTRAINT registrations_checkpoint_fkey FOREIGN KEY (checkpoint) REFERENCES public.checkpoints(id);


--
-- Name: registrations registrations_name_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.registrations
    ADD CONSTRAINT registrations_name_fkey FOREIGN KEY (name) REFERENCES public.registry_names(name);


--
-- Name: relations relations_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.relations
    ADD CONSTRAINT relations_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: release_parts release_parts_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.release_parts
    ADD CONSTRAINT release_parts_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: releases releases_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.releases
    ADD CONSTRAINT releases_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: requests requests_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- Name: terms terms_environment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.terms
    ADD CONSTRAINT terms_environment_fkey FOREIGN KEY (environment) REFERENCES public.environments(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

\unrestrict t6ADFuWF6gGAHVjWNuUFSW3E1tletDcbAtPJ0wEaIDhtzrpiE6T6EAHSKWDESM0

