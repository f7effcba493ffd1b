--
-- PostgreSQL database dump
--

\restrict 1ycE7gG2maNozIeF2xkAnLxmNXuqn6gpyCZAQDcLlOztzUhMEMjQKoq2hGMaTJq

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

INSERT INTO public.accepted_offers VALUES (3, 'elsewhere', '\x015f90b75e734249b1fb7a6f39f54086f2ad41e98adbb8d0c19fbb466e8ba1e80a4f47a1eae9dbf4be56a22d72eedd6a155a554b23478fa9c8028a1afb94511a9c366e90b365eee3284ad4644f0eb89d9ad76ad87dd4253a178db8ed4ed87419ba3a9473e435a5d8863c454e28f7c34c26bbf03fda9fea58f3c1f88eba046dbec4a69052587dc5f04c1dd24ed66e8c7395090ee0b45ac58fd2ae7868ffdfc28f393bca4deb33b14c92860a70cb191c5b14be03e74db9a315674628dbcec6c9734626ccf05470b254941bc4c999d706461dc9cd5042b6ad8eb5965c3dd71cd1bb159f63d8d8761f4acedaa3606294276384fd4aed6d433855c480760486c1a6eb080ed01e7a64cf53a2e58ed11407098bd2d4b1c921a318cf1aa50fd66f98612f2b3ba493e2ae1c4519983d0f96d8f65c69e2e684ec309db7bd66c23d6969d8');


--
-- Data for Name: actions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.actions VALUES (1, '00f8c789-e442-48c9-9c51-025f16e85292', 5, 9, '914abf6c-b78f-4dc9-821d-d6d973a29da4', 'terraform_data.before', '\x7465727261666f726d5f646174612e6265666f7265', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.159583+00', 'deployed', '2026-12-25 16:59:15.216307+00', 'created', '', '[{"path": "id", "after": "\"7a953d12-819d-48d9-a567-e410e901cb3a\"", "before": "null"}, {"path": "input[0]", "after": "1.5", "before": "null"}, {"path": "input[1]", "after": "true", "before": "null"}, {"path": "output[0]", "after": "1.5", "before": "null"}, {"path": "output[1]", "after": "true", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.200998113Z", "level": "info", "message": "created"}]', '\x0144d1b0f7efbcd538b3bf958656626c458223262a9f62aded1854fae37bd9b264a813962763bf60baa5371a6072f976e2731fbe73c4adcc60fe91fc2835fba665611f9528545ab2dbcb5328adca');
INSERT INTO public.actions VALUES (1, '5879bf9f-d8d8-4b22-957d-31eed42eb152', 6, 10, '22a3303f-dc39-4566-aaa2-cc5d59ccbbe5', 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.159583+00', 'deployed', '2026-12-25 16:59:15.216328+00', 'created', '', '[{"path": "id", "after": "\"dc240809-4be2-4b2b-b8c8-3b013fa7dca2\"", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.20276224Z", "level": "info", "message": "created"}]', '\x017fc0dc1d5eba1de6ae8eefb2870b4db597e04e86745118a0b1fef69206b32da39422ddc6bf09808a2897ef8213e76351de2a0a2e0ecc366da5210f14578b02d4e399547522b3607cde79ef9f6d');
INSERT INTO public.actions VALUES (1, '7ca58aae-95ff-412c-a811-01b5a01f4cbb', 7, 11, 'f149365e-b9d1-476f-ad8e-77b6f3611b19', 'terraform_data.kept', '\x7465727261666f726d5f646174612e6b657074', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.159583+00', 'deployed', '2026-12-25 16:59:15.216333+00', 'created', '', '[{"path": "id", "after": "\"50daff93-5a47-415e-9132-aa2b89e7c6b2\"", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.202889036Z", "level": "info", "message": "created"}]', '\x01ff750b007b983c6b9b7005d8ab9e4f52fa709dc0a5883e9a69bdd24cbdef5c6eed5f4e808683f34597f8243828aa1b1e1a81e9da211a709a758f5d991cb026bda9873ae47f7730523483dc1671');
INSERT INTO public.actions VALUES (1, '3cea6663-e1d9-4a45-b606-b2dcf9c73918', 1, 12, 'dabe9b27-025d-4541-a2c1-f9590820ac62', 'host_directory.www', '\x686f73745f6469726563746f72792e777777', 'host_directory', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.159583+00', 'deployed', '2026-12-25 16:59:15.216338+00', 'created', '', '[{"path": "mode", "after": "\"0750\"", "before": "null"}, {"path": "path", "after": "\"/tmp/reeve-baseline/www\"", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.210217737Z", "level": "info", "message": "made /tmp/reeve-baseline/www"}, {"time": "2026-12-25T16:59:15.210282315Z", "level": "info", "message": "created"}]', '\x019d244f21acbb622ae20a7c179b453c22f00563c13860b7bed84fb86ea70860790b3d9efd27549388417d1bb1257f7b65a247ad1b88afa9b50455a40ec9b0fc2c67fd8255295501eb3ed1ee1fef');
INSERT INTO public.actions VALUES (1, '93a55b11-c0f7-4fa2-ac29-60cea85e8b09', 8, 13, '04ddaefd-e1e9-445e-abe9-2730e25b125c', 'module.page["café"].host_file.this', '\x6d6f64756c652e706167655b0022636166c3a9225d2e686f73745f66696c652e74686973', 'host_file', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.216364+00', 'deployed', '2026-12-25 16:59:15.254365+00', 'created', '', '[{"path": "content", "after": "\"blue cefce014009ab7671bc29ce911d55de87a552158f43b90b044c37b5cd0da118f bfdeaeb08cffb6a36438bcd12dda25417e3cdd36f1e7e482a2849d539225288b\"", "before": "null"}, {"path": "path", "after": "\"/tmp/reeve-baseline/www/café.txt\"", "before": "null"}, {"path": "sha256", "after": "\"88731e23d70abd3827660aff0795acc5f20de79f66c41068ce947e94b52aeb96\"", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.23932569Z", "level": "info", "message": "wrote /tmp/reeve-baseline/www/café.txt"}, {"time": "2026-12-25T16:59:15.239926627Z", "level": "info", "message": "created"}]', '\x01b406aa67e8c24296574a64b4dad6c0a88c0d329294167b53c7b263130c3ce3c1804bb937b962a4d74f843b4b194fac4227eca39e38733314719f4807ee5197c46b75a319b124f66c4dfa241a48');
INSERT INTO public.actions VALUES (1, '5be47a24-37be-443e-9819-066f6c7c3886', 4, 15, 'b2a1dcdc-1fd5-4ba5-acbf-a16577aff9f7', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.159583+00', 'deployed', '2026-12-25 16:59:15.421182+00', 'created', '', '[{"path": "id", "after": "\"a6yqakp4fls6\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"old\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "size", "after": "1", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.407238664Z", "level": "info", "message": "created"}]', '\x01716a567cecc1b7112d92e413ebf311679605b779a1384c3ab285f5083231edc00641021d00e3220e6eedabe6e07e5ab2fce424fd739633443751243f188b1ec1fd1a982365e065143ec44ecf16');
INSERT INTO public.actions VALUES (1, 'db6c8132-1540-4728-93d4-4829d23f6ae9', 3, 16, 'dafffee9-a848-46b8-b629-18dd8635d392', 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.159583+00', 'deployed', '2026-12-25 16:59:15.421205+00', 'created', '', '[{"path": "id", "after": "\"os3rk722gqmy\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"full\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "rule[0].id", "after": "\"os3rk722gqmy\"", "before": "null"}, {"path": "rule[0].port", "after": "443", "before": "null"}, {"path": "secret", "after": "(sensitive)", "before": "null"}, {"path": "size", "after": "9007199254740993", "before": "null"}, {"path": "tags.tier", "after": "\"gold\"", "before": "null"}, {"path": "value", "after": "\"first\"", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.414500757Z", "level": "info", "message": "created"}]', '\x01bd6c443462610ea0c52212ebde7c6e3a870092cec6eaa30de78cbf713863f0a19906d92b2d9121d3cc45ad7f49cf28ffde8c801e078d8b7d353387ed39080c0bb977e15989f31de5f4db9d352d');
INSERT INTO public.actions VALUES (1, 'd9b18cd8-1558-478b-94f2-20707974eb6c', 14, 17, '36bc5244-890a-4c74-9aeb-dbda58d2f33a', 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.421214+00', 'deployed', '2026-12-25 16:59:15.434234+00', 'created', '', '[{"path": "command[0]", "after": "\"./greet.sh\"", "before": "null"}, {"path": "destroy_command", "after": "\"echo goodbye\"", "before": "null"}, {"path": "stdout", "after": "\"hello\\n\"", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.431289185Z", "level": "info", "message": "stdout: hello"}, {"time": "2026-12-25T16:59:15.432333838Z", "level": "info", "message": "created"}]', '\x01b280f2ca8beff029a07d9fe67c387715e6d6f102659da567a806eeb313137522046e4455ebb34b91ec50f2d8cb8456b6b95a6940a6cea4cf256886be27838cdfb8238bd4b5ecb073cbd053d567');
INSERT INTO public.actions VALUES (1, '82f0415b-6d45-4497-9670-74bf2eeeb573', 2, 18, '822e9dde-6121-4467-ac88-1fb2b55e8525', 'host_process.sleeper', '\x686f73745f70726f636573732e736c6565706572', 'host_process', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.159583+00', 'deployed', '2026-12-25 16:59:15.463556+00', 'created', '', '[{"path": "command[0]", "after": "\"/bin/sleep\"", "before": "null"}, {"path": "command[1]", "after": "\"600\"", "before": "null"}, {"path": "dir", "after": "\"/\"", "before": "null"}, {"path": "environment.MOOD", "after": "\"calm\"", "before": "null"}, {"path": "running", "after": "true", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.210067052Z", "level": "info", "message": "started; its output goes to /tmp/reeve-baseline/agent/processes/822e9dde-6121-4467-ac88-1fb2b55e8525.log"}, {"time": "2026-12-25T16:59:15.461987189Z", "level": "info", "message": "created"}]', '\x019fb62e5d1789d2ac8aa1ff5a7ee75d216545b1e3e3c6493519d2b08a7beb6a85abf40002a393c1c5b5ec55184fd1d39d6041146e945f451653de0ce8ba3edea1b8527e952ff5f6228fc60822c3');
INSERT INTO public.actions VALUES (1, 'c002d34a-2729-4c6d-a037-eabba13fed73', 19, 20, 'c3638fbd-e95b-44bf-b00d-97dcf96fbd94', 'terraform_data.account["shop.db"]', '\x7465727261666f726d5f646174612e6163636f756e745b002273686f702e6462225d', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:15.791126+00', 'deployed', '2026-12-25 16:59:15.818697+00', 'created', '', '[{"path": "id", "after": "\"5451b638-ce33-4639-aab5-47f97c9a8bbb\"", "before": "null"}, {"path": "input", "after": "20", "before": "null"}, {"path": "output", "after": "20", "before": "null"}]', '[{"time": "2026-12-25T16:59:15.814806084Z", "level": "info", "message": "created"}]', '\x0132f414f321ae15071aa2a785ff2bc38bc0b4747a9264608bfe5b06cb5eca2ee8517f96ce5ec7c2f971b310b68af74277e0dc56e2ffc9dd4380feffc010ed9e1d22323dbabb4a01a19caf59175e');
INSERT INTO public.actions VALUES (1, '88ff1d89-44c5-4cd9-be19-0db2055de429', 22, 24, '22a3303f-dc39-4566-aaa2-cc5d59ccbbe5', 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', 'destroy', 'release', 'admin', 2, '2026-12-25 16:59:16.063773+00', 'deployed', '2026-12-25 16:59:16.088879+00', 'destroyed', '', '[{"path": "id", "after": "null", "before": "\"dc240809-4be2-4b2b-b8c8-3b013fa7dca2\""}]', '[{"time": "2026-12-25T16:59:16.085327986Z", "level": "info", "message": "destroyed"}]', '\x01d706c336b2463851e32611291bbffade1e5f4c886a05b43760c5da119065e45019f0efded92d32487418f6feded5ac6424f8d6078f605cbe8b9085acf35c47d5650c6d93cf9d1ba85c4f854953ea17');
INSERT INTO public.actions VALUES (1, 'adae7302-f9b1-4d5f-871b-38e552815cec', 21, 25, 'dafffee9-a848-46b8-b629-18dd8635d392', 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', 'deploy', 'release', 'admin', 2, '2026-12-25 16:59:16.063773+00', 'deployed', '2026-12-25 16:59:16.133017+00', 'updated', '', '[{"path": "revision", "after": "2", "before": "1"}, {"path": "value", "after": "\"second\"", "before": "\"first\""}]', '[{"time": "2026-12-25T16:59:16.129706231Z", "level": "info", "message": "updated"}]', '\x01c2f6646f9bbe57356ed7dd95cae52a4afac5509a1813bbf14545759719255d54f00195818f53f0224002a10d757d1c462ca13d9230364c03cb833b20380ba18b52445405ed50882216e21b03c0');
INSERT INTO public.actions VALUES (1, '97d22ab8-b40f-49c4-81ab-941185a0701e', 23, 26, '36bc5244-890a-4c74-9aeb-dbda58d2f33a', 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', 'deploy', 'event', '', 2, '2026-12-25 16:59:16.133048+00', 'deployed', '2026-12-25 16:59:16.157132+00', 'updated', '', NULL, '[{"time": "2026-12-25T16:59:16.149066933Z", "level": "info", "message": "stdout: hello"}, {"time": "2026-12-25T16:59:16.151036219Z", "level": "info", "message": "updated"}]', '\x011381b043d49ed2581153e928d376008de2cc5d0f1123ac70fe8a87efb3385b7e98f49be6d55046d1ba55bcae43184690a7e03b3948e854e40c8bc6575a49ffdf2c9cfc3accc47063fe423ef977');
INSERT INTO public.actions VALUES (1, 'c50837d6-37cd-4627-a0e6-3d74f5c47eb9', 27, 28, '4126418f-ee09-4e7f-99a0-6faf8543c8e4', 'test_object.uncertain', '\x746573745f6f626a6563742e756e6365727461696e', 'test_object', 'default', 'deploy', 'release', 'admin', 4, '2026-12-25 16:59:16.604265+00', 'uncertain', '2026-12-25 16:59:16.710962+00', 'none', 'the agent stopped while creating the object', NULL, '[{"time": "2026-12-25T16:59:16.624158857Z", "level": "info", "message": "began creating the object"}]', '\x01634e53761aa9a84ae76e5340a0d7ee4c1c14b9571f867445878808157c0ea4c53b16f41593815efa1c7318bd535338a4df4242451f58f504abf1c453297cdf8613c6c9002ca36a530ec9e1eb');
INSERT INTO public.actions VALUES (1, '8266be3e-e1ad-4179-b9fe-cce71f1615dd', 30, 32, '2a1dae5d-2545-4f75-9233-f218ba83f393', 'test_object.tainted', '\x746573745f6f626a6563742e7461696e746564', 'test_object', 'default', 'deploy', 'release', 'admin', 5, '2026-12-25 16:59:17.146594+00', 'failed', '2026-12-25 16:59:17.54985+00', 'created', 'creating: Test provider: injected fault fail-partly', '[{"path": "id", "after": "\"y2v2h5epau5u\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"tainted\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "size", "after": "1", "before": "null"}]', '[{"time": "2026-12-25T16:59:17.535416473Z", "level": "info", "message": "deploy failed after the object was created"}, {"time": "2026-12-25T16:59:17.535431628Z", "level": "error", "message": "creating: Test provider: injected fault fail-partly"}]', '\x0119b1c1f51d90daa59368e1c332e839d7fa0d86b7627b189c59f9ec98a8a004f0b6e04db0500d235f891ddb8c26b0a03ea1da4408810c23dc29dfc2d2ffd5236de7d27695be5d4615280388');
INSERT INTO public.actions VALUES (1, 'b0e81dd0-3ec2-49b4-9cf8-e337be1e38d7', 29, 33, 'b2a1dcdc-1fd5-4ba5-acbf-a16577aff9f7', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'deploy', 'release', 'admin', 5, '2026-12-25 16:59:17.146594+00', 'pending', '2026-12-25 16:59:17.578727+00', 'none', 'the object must be replaced: name cannot be changed in place', '[{"path": "id", "after": "(known after apply)", "before": "\"a6yqakp4fls6\""}, {"path": "key", "after": "(known after apply)", "before": "(sensitive)"}, {"path": "name", "after": "\"new\"", "before": "\"old\"", "replaces": true}, {"path": "revision", "after": "(known after apply)", "before": "1"}, {"path": "size", "after": "(known after apply)", "before": "1"}]', '[{"time": "2026-12-25T16:59:17.577091513Z", "level": "info", "message": "the object must be replaced: name cannot be changed in place"}]', '\x01dd9a99e92ef4a8be3e0ec483537c445448327e6b0f3fa34531da8274472e92806dbbfd39da0ade36bfad3fa6a89018d3f7bce6ccdc7f38181a3a8e18fe2420d9b0b589922aee12b557842350bd');
INSERT INTO public.actions VALUES (1, '0bebca3d-d6ed-4e5a-912a-a157afebc4a6', 31, 35, 'b2a1dcdc-1fd5-4ba5-acbf-a16577aff9f7', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'deploy', 'release', 'admin', 5, '2026-12-25 16:59:17.578769+00', 'deployed', '2026-12-25 16:59:17.61339+00', 'created', '', '[{"path": "id", "after": "\"3jgu7v6qjjan\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"new\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "size", "after": "1", "before": "null"}]', '[{"time": "2026-12-25T16:59:17.611830842Z", "level": "info", "message": "created"}]', '\x019a6ae012c561e3b4bc25712bc7ad98f4624753fe86a05e90e2c0262e8066f17da516026f9ea386fa3857efa4ece7085b42a0eacf09154bd59a7036ea1603277dc612a5bdec86d93535f87ad797');
INSERT INTO public.actions VALUES (1, '887fc4d6-a7d7-46f4-b3cc-d1e87c017cb0', 34, 36, 'b2a1dcdc-1fd5-4ba5-acbf-a16577aff9f7', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'destroy', 'release', 'admin', 5, '2026-12-25 16:59:17.613448+00', 'failed', '2026-12-25 16:59:17.636156+00', 'none', 'destroying: Test provider: injected fault fail', NULL, '[{"time": "2026-12-25T16:59:17.633296969Z", "level": "info", "message": "destroy failed"}, {"time": "2026-12-25T16:59:17.633309631Z", "level": "error", "message": "destroying: Test provider: injected fault fail"}]', '\x01b35475dfc1aa49b57106b7511cb67890b4c4d712d4aecaf1af5e05257f6eb9400b48c1e623c313fb37559f1064582b36abc6203e8c2479febaed53cc046779578508f97a033b202e');
INSERT INTO public.actions VALUES (4, 'f799cf24-e8d4-495f-8c90-6d3a270c94fa', 1, NULL, 'd84b5e9b-505a-40d0-9258-22b3a753ec6f', 'test_object.cut_off', '\x746573745f6f626a6563742e6375745f6f6666', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:20.337885+00', 'deploying', NULL, 'none', '', NULL, NULL, NULL);
INSERT INTO public.actions VALUES (4, '06c20da2-afd0-4c93-af8f-3f6fc9bfbe41', 2, NULL, 'f4e06fba-092e-4e56-b261-67dd7bd3a9b3', 'test_object.unreported', '\x746573745f6f626a6563742e756e7265706f72746564', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 16:59:20.337885+00', 'deploying', NULL, 'none', '', NULL, NULL, NULL);


--
-- Data for Name: agents; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.agents VALUES (1, 'default', true, false, NULL);
INSERT INTO public.agents VALUES (3, 'default', false, true, NULL);
INSERT INTO public.agents VALUES (4, 'default', true, false, NULL);


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-25 16:59:14.166636+00', '(controller)', '', '', 'CreateToken', NULL, '', '{"user": "admin", "token_id": "896c5a214939"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (2, '2026-12-25 16:59:14.478637+00', 'admin', '896c5a214939', '127.0.0.1:46982', 'CreateJoinToken', 1, 'default', '{"name": "default", "lifetime": "24h0m0s"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (3, '2026-12-25 16:59:14.535274+00', '(join default)', '07f1ce02e6e4', '127.0.0.1:46988', 'Join', 1, 'default', '{"name": "default"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (4, '2026-12-25 16:59:14.636928+00', 'admin', '896c5a214939', '127.0.0.1:47000', 'UpdateEnvironment', 1, 'default', '{"settings": "checkpoint_interval=0,destroy_limit=7,workspace=blue", "environment_id": "4b6b2680-0ccb-4055-b6d6-69756db678c9"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (5, '2026-12-25 16:59:14.721834+00', 'admin', '896c5a214939', '127.0.0.1:47002', 'CreateRelease', 1, 'default', '{"release": "1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (6, '2026-12-25 16:59:15.520706+00', 'admin', '896c5a214939', '127.0.0.1:47012', 'CreateEnvironment', 2, 'shop', '{"environment_id": "48724697-787d-460f-96d8-3119aa050022"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (7, '2026-12-25 16:59:15.585556+00', 'admin', '896c5a214939', '127.0.0.1:47024', 'GrantOffer', 1, 'default', '{"offer": "db", "consumer": "shop"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (8, '2026-12-25 16:59:15.643826+00', 'admin', '896c5a214939', '127.0.0.1:47036', 'CreateRelease', 2, 'shop', '{"release": "1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (9, '2026-12-25 16:59:15.752876+00', 'admin', '896c5a214939', '127.0.0.1:47050', 'GetOutputs', 2, 'shop', '{"show_sensitive": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (10, '2026-12-25 16:59:15.885993+00', 'admin', '896c5a214939', '127.0.0.1:47060', 'GetOutputs', 2, 'shop', '{"show_sensitive": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (11, '2026-12-25 16:59:15.963479+00', 'admin', '896c5a214939', '127.0.0.1:47072', 'GetOutputs', 2, 'shop', '{"show_sensitive": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (12, '2026-12-25 16:59:16.034257+00', 'admin', '896c5a214939', '127.0.0.1:47074', 'CreateRelease', 1, 'default', '{"release": "2"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (13, '2026-12-25 16:59:16.262421+00', 'admin', '896c5a214939', '127.0.0.1:47084', 'CreateCheckpoint', 1, 'default', '{"checkpoint_id": "a2630912e27331f0"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (14, '2026-12-25 16:59:16.400754+00', 'admin', '896c5a214939', '127.0.0.1:47094', 'RegisterCheckpoint', 1, 'default', '{"name": "site", "version": "1", "checkpoint": "a2630912e27331f0"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (15, '2026-12-25 16:59:16.460218+00', 'admin', '896c5a214939', '127.0.0.1:47102', 'CreateRelease', 1, 'default', '{"release": "3", "checkpoint": "site@1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (16, '2026-12-25 16:59:16.582168+00', 'admin', '896c5a214939', '127.0.0.1:47114', 'CreateRelease', 1, 'default', '{"release": "4"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (17, '2026-12-25 16:59:16.909739+00', 'admin', '896c5a214939', '127.0.0.1:47158', 'CreateRelease', 1, 'default', '{"release": "5"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (18, '2026-12-25 16:59:17.736175+00', 'admin', '896c5a214939', '127.0.0.1:47166', 'SubmitRequest', 1, 'default', '{"kind": "pause", "address": "test_object.tainted", "request": "1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (19, '2026-12-25 16:59:17.804688+00', 'admin', '896c5a214939', '127.0.0.1:47176', 'SubmitRequest', 1, 'default', '{"kind": "pause", "address": "test_object.server", "request": "2"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (20, '2026-12-25 16:59:18.25072+00', 'admin', '896c5a214939', '127.0.0.1:47188', 'PlanRelease', 1, 'default', '{}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (21, '2026-12-25 16:59:18.717159+00', 'admin', '896c5a214939', '127.0.0.1:47200', 'CreateCheckpoint', 1, 'default', '{"checkpoint_id": "6231310517f7380f"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (22, '2026-12-25 16:59:18.820388+00', 'admin', '896c5a214939', '127.0.0.1:47216', 'DownloadCheckpoint', 1, 'default', '{"checkpoint": "6231310517f7380f"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (23, '2026-12-25 16:59:18.917118+00', 'admin', '896c5a214939', '127.0.0.1:47222', 'CreateEnvironment', 3, 'imported', '{"environment_id": "7d3c962f-f77f-4632-bf7c-cd7aa3677653"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (24, '2026-12-25 16:59:18.981835+00', 'admin', '896c5a214939', '127.0.0.1:47228', 'ImportState', 3, 'imported', '{}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (25, '2026-12-25 16:59:19.068536+00', 'admin', '896c5a214939', '127.0.0.1:47238', 'CreateCheckpoint', 3, 'imported', '{"checkpoint_id": "618008ccc23559e8"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (26, '2026-12-25 16:59:19.134874+00', 'admin', '896c5a214939', '127.0.0.1:47248', 'DeleteCheckpoints', 3, 'imported', '{"ids": "618008ccc23559e8", "glob": "actions.jsonl"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (27, '2026-12-25 16:59:19.197964+00', 'admin', '896c5a214939', '127.0.0.1:47254', 'CreateOfferToken', 1, 'default', '{"offer": "db", "consumer": "partner"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (28, '2026-12-25 16:59:19.25404+00', 'admin', '896c5a214939', '127.0.0.1:47270', 'AcceptOffer', 3, 'imported', '{"name": "elsewhere"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (29, '2026-12-25 16:59:19.288346+00', 'admin', '896c5a214939', '127.0.0.1:47276', 'UpdateAgent', 3, 'imported', '{"name": "default", "paused": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (30, '2026-12-25 16:59:19.328441+00', 'admin', '896c5a214939', '127.0.0.1:47280', 'UpdateEnvironment', 3, 'imported', '{"halted": "true", "environment_id": "7d3c962f-f77f-4632-bf7c-cd7aa3677653"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (31, '2026-12-25 16:59:19.430078+00', 'admin', '896c5a214939', '127.0.0.1:47294', 'CreateUser', NULL, '', '{"user": "owner", "token_id": "c416fd989f40"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (32, '2026-12-25 16:59:19.597085+00', 'admin', '896c5a214939', '127.0.0.1:47298', 'SetGrant', NULL, '', '{"all": "true", "role": "admin", "user": "owner"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (33, '2026-12-25 16:59:19.676821+00', 'admin', '896c5a214939', '127.0.0.1:47306', 'CreateUser', NULL, '', '{"user": "pipeline", "token_id": "532f06450126"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (34, '2026-12-25 16:59:19.74611+00', 'admin', '896c5a214939', '127.0.0.1:47312', 'SetGrant', 2, 'shop', '{"role": "operator", "user": "pipeline"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (35, '2026-12-25 16:59:19.791717+00', 'admin', '896c5a214939', '127.0.0.1:47318', 'SetGrant', NULL, '', '{"role": "viewer", "user": "pipeline", "checkpoint": "site"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (36, '2026-12-25 16:59:19.854428+00', 'admin', '896c5a214939', '127.0.0.1:47328', 'CreateJoinToken', 1, 'default', '{"name": "web-*", "lifetime": "24h0m0s"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (37, '2026-12-25 16:59:19.90794+00', 'admin', '896c5a214939', '127.0.0.1:47342', 'RotateKey', NULL, '', '{"key_id": "03d89eda"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (38, '2026-12-25 16:59:19.961013+00', 'admin', '896c5a214939', '127.0.0.1:47348', 'CreateEnvironment', 4, 'edge', '{"environment_id": "5b54ee15-fe13-4f80-b647-6b699339baf0"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (39, '2026-12-25 16:59:20.019292+00', 'admin', '896c5a214939', '127.0.0.1:47360', 'CreateJoinToken', 4, 'edge', '{"name": "default", "lifetime": "24h0m0s"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (40, '2026-12-25 16:59:20.080228+00', '(join default)', 'f5b2e55447f1', '127.0.0.1:47376', 'Join', 4, 'edge', '{"name": "default"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (41, '2026-12-25 16:59:20.19639+00', 'admin', '896c5a214939', '127.0.0.1:47396', 'CreateRelease', 4, 'edge', '{"release": "1"}', 'ok');


--
-- Data for Name: builds; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.builds VALUES (1, 'reeve/test', 'de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4', '1.0.0', '2026-12-25 16:59:15.119921+00', '\x017b22636f6e666967223a7b2261747472696275746573223a7b226c6564676572223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c22746f6b656e223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d7d7d2c227265736f7572636573223a7b22746573745f6f626a656374223a7b2276657273696f6e223a312c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275652c2273656e736974697665223a747275657d2c226d6f756e7473223a7b226e6573746564223a7b226e657374696e67223a226d6170222c2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c2270617468223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d2c226f7074696f6e616c223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2270617373776f7264223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2277726974655f6f6e6c79223a747275657d2c227265766973696f6e223a7b2274797065223a226e756d626572222c22636f6d7075746564223a747275657d2c22736563726574223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d2c2273697a65223a7b2274797065223a226e756d626572222c226f7074696f6e616c223a747275652c22636f6d7075746564223a747275657d2c2274616773223a7b2274797065223a5b226d6170222c22737472696e67225d2c226f7074696f6e616c223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d2c227a6f6e65223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d7d2c22626c6f636b73223a7b226c6162656c223a7b226e657374696e67223a22736574222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d7d2c2272756c65223a7b226e657374696e67223a226c697374222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c22706f7274223a7b2274797065223a226e756d626572222c227265717569726564223a747275657d7d7d7d7d7d7d7d2c22646174615f736f7572636573223a7b22746573745f6f626a656374223a7b22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d7d7d7d7d7d');
INSERT INTO public.builds VALUES (4, 'reeve/test', 'de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4', '1.0.0', '2026-12-25 16:59:20.324725+00', '\x017b22636f6e666967223a7b2261747472696275746573223a7b226c6564676572223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c22746f6b656e223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d7d7d2c227265736f7572636573223a7b22746573745f6f626a656374223a7b2276657273696f6e223a312c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275652c2273656e736974697665223a747275657d2c226d6f756e7473223a7b226e6573746564223a7b226e657374696e67223a226d6170222c2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c2270617468223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d2c226f7074696f6e616c223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2270617373776f7264223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2277726974655f6f6e6c79223a747275657d2c227265766973696f6e223a7b2274797065223a226e756d626572222c22636f6d7075746564223a747275657d2c22736563726574223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d2c2273697a65223a7b2274797065223a226e756d626572222c226f7074696f6e616c223a747275652c22636f6d7075746564223a747275657d2c2274616773223a7b2274797065223a5b226d6170222c22737472696e67225d2c226f7074696f6e616c223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d2c227a6f6e65223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d7d2c22626c6f636b73223a7b226c6162656c223a7b226e657374696e67223a22736574222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d7d2c2272756c65223a7b226e657374696e67223a226c697374222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c22706f7274223a7b2274797065223a226e756d626572222c227265717569726564223a747275657d7d7d7d7d7d7d7d2c22646174615f736f7572636573223a7b22746573745f6f626a656374223a7b22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d7d7d7d7d7d');


--
-- Data for Name: checkpoint_releases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.checkpoint_releases OVERRIDING SYSTEM VALUE VALUES (1, 3, 1, 'a2630912e27331f0', 'default', 'admin', 26, '2026-12-25 16:59:16.483428+00', 'deployed', '2026-12-25 16:59:16.492839+00', '{}');


--
-- Data for Name: checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('a2630912e27331f0', 1, 1, 'default', '2026-12-25 16:59:16.266845+00', '2026-12-25 16:59:16.311145+00', 'admin', 'request', 'completed', '', 2, true, 'c10eed403fda5429aa75d09ea589c88881bfdde1350211b3572d3eaa25b22300', '\x011e445c817b360bd49ae89f169876f2c6e9b18a113cdcafcc913881b069a905063f2207661f3b25822fc2fdd3ecbf337eebe1d06457b291c9d1f38b340b60a9f4caa67fa93abeef9cf8b96834779b39cc4b1588ac291a52a7b2dc04f5eaa0928bbb39815eb478bef779a75936c6d057c069a38404b53f3abd02681f8f2e6066de1e4b2fbcc0d1d7efe8a3f61cf05350e3e38ced684d3bda459691a5dc665871aa123362e2db62acff1d6bdd6ef7c14d3a268a6c189c7f42ee425fc9abce509d9c7e365243517e7a74770cc0b6bd6f248d0a6ce6bb1e50ba2abb7492b01e14e9e9614460330ab9f09982a640a45bb3cddaf680dd040b24693929a13fc2865902e448b196737b70a9aaab05a34ca431d3234362c737f95c984111a7737d83ade81e43bbe0940064231690932ce12fc31c9ee61fa211e9724408491dee0fabb0d98619e863b60809f01cd7b1b616daca1a7211c2aede4fc4a2102c8a132ee9dcdccc5bd4f6f35082a663e0cd55a311dcb898869c9c93c405e87713125abb0ca325f5cc9deaaeb2fbbdd2e2fad80eeb6585ce7f879f5b3dc318b2865181d523feb37ce7ca8debec120ad28e009172145f3b9bc110413141bc0f450cc8f466312f0a9a78924ce3977e0253a7e307ec0404a03415bd3750556bd40c0e6bfc68002fad442113c3bb7cb47a7b572fe10feb31979f436c163fee30852fa643cd97e651a368b923bfade49980e665c810cba0e09ac49e38883c82eb1dfbbd974ce96ca8c51173dc83c6dd7f0a23f26802506d3120adba98f0a667bb6e4b82b24c26c6605899796b2e515cb631a236a4ffac2776bd8635ab92ef9717c6ceacede014978b81600cfa76b766ffcb4afc38fdcc589810a8b6df51e1d73292b9edbe906d84d003fe79ed36052cd2222b05143d16b469bdd32ab79b210e71e7ad5b606301fc10225aec28b0a74448641aea533c5f1e90ec8cab9ebc959715c8ae36cabd4c97b8dbeb2dfaa4a7df524f8b5038d0ad21f1f778ddeff73eb12738f1cb73a888dfa44ccc563b749ba0135d52ce082b7e14dff7650ad942bd07e245eae5a59f1fe72a487784ced34a65a6b9b73d32cbd41ea4b8ce635da74ee19fd123e486a0a506c0935700111cd8f768c9cf43dd64b0b7e8d9e1ce57d8dadf7f7a8f6aa4e6f46d43cb5905b16e1cfa40eab973a7b2fdda94a482afb735a28f946db96fc1ad7e570bf40b983a625f6d9fbff3c368ed985c6261a9af05bb6127e2e0c2aabb0ec3c4876beab69e680623b278298d8311e181e38f85f67d28bbb44b5acd0566d7ab8316132b022c6e88c763a93913497b2ed8e4140bae01adb9666e5b91348df986e25dc87c6ec7ecfb0a15cef4e0c70e21bd2659977c31917074de4f14cfb0ee73d906abd9b67c4677cb1edc27c2c5afe1da3f953a86ca161528e1c446ca04c19f663b5508b489af869897b3a70ec49f22cb8ca3a6a61627fc6b56f81da5e55e5ec450b9bf7052d61b7b314683b78c47385faf9ff287232322fde6faf62e80b07d68989116e76e1b51b7e77e9a76d29a7e19ed77624f6f2ba5e836082035d8a762265e88c37944ad50301ee328465c212a8b25c5f6bc46d76b0e7582aa2b80366cddf39ff098aa9ed9a7c03f8bbdc27eeb54200175fcd15cf096c4481995c5238a601f9bcbc51252ed1805e5890c26b0dd247c1a396491f3d07f013b6b2124593e78f530d0cbb7706ab5300a8186699712d1f0be7667f11d7f278c4083a5ba7a174d1052da590fc7b585eae0122ded3135120c025d9637974dffe96451b338e5a277a77bd1310b8d2678f46c28510a9ea568d4b9a413dd6ed1da3f841e95729a15f3bcfc3fd905aa624f38745e4f70b54a3b387580b7d2fda6f3f71d9336c9a6f9c284faa322d0a70163847ced383750209ba178b06394e21bba3ff46092e75467b85b0e6e8fa7255c5f5a22cba9700f7316c45b54d4c72d22a006b12e7bc1cf369db8ed5d75fbd83282459b2b180339ff39d3cd3a71f62a0c2fc3ac4fab080e1b5dd86c1f3836afbaf46ca17be309174902dd99ba9f1b0923b570329b78327a3d9d9cb1cd4069fb0ae398f26046bd18dde3ac8e92bf1e446e9d742a728719a444e5e4c13a2356939ca9b9f31fde147a04d3cbe939be578a507ab7d12bc189f51c14f14e46d5633a7082e23d8800fb0f7fa4ddc04216858be8ae5b4a75678c2f2f6fe805d0b58fd68ef8f9a00a6ce5d10aa62c8bdfdf0ed1ba63409d24eab6b186e659fd79', 1, 0);
INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('6231310517f7380f', 2, 1, 'default', '2026-12-25 16:59:18.719005+00', '2026-12-25 16:59:18.751534+00', 'admin', 'request', 'completed', '', 5, false, '7940ba313c22976ec77f27776b38c0aa43705df1eb6a6ac13d16e1bad716b224', '\x01af516a5ee2feebcd5e8b9dcfacb60eefdb9f9d62eea66a5f537045aac9ff211316a2332379d8b74ad991fd729e51cfd10fa922ad7654549898b45b1dec503e3a7000186f3bc99232ac09b4d002fe17c172c60449265c3c77e4dfab0cff7d564c533eaa6c3087fee117b46b7d7f423c74f12fe5a5f44fa2439785677b9b19fd4fa56ba8bae42eadad063cfa5e8452e84e8c0984072b8370fc20002bd90f8f9dc854c968b6d2014568156aea392ee68c4f13b82fb601df959b0a558f7a6192e9b87fd9a9f117fecd5b27c0bf200c347619c54f060b949aa880ad789f64d2e037c6db238395916841280c6a0abdd2e191e386160859f6f5381c9916149db1cd0089d1729f8dcc92d1127095e2daafc77ef489a1725479351ad1f5a456f2573146aeaf97526e2f7e14f103fc3c8042c2c0d87641457f9298db735fd2e6d78006e7fe9b0341bfeeec037c8e2bc748285e49a1ceb8f1e8874c6c60e2524a0cc0eeafb42d4a122931ccc399cb0d812ed28e7fddaa9e77c38ca6937807fd006e224f4cb9917ef4f4d850d017e4dff6aac4b91e685870a7b3faaeb74c13990d9e83c44a5b1a00870c8fdc99fde8224ac8ba64b2fd93c892b99ef8e5bacded4710c4488b130fc31266bb2393de16b023d196b63e67d76375838c3434c9c7d7052712a9ae031817eb7b6179707ac931009bc2aff669871314c51515d15b83c5bdc9466ebf3fb644ef7a8aa79ee624d04f950b07be52f973bd0956f41c4cbf17fd3873d12c8d19a5d74c8966ea93373b6baf5736d75ecb3cb185fae9bfdcdce3d31646c901790359c569142fbba5938be6be6d3e1188e9614423bd2b4b818576e33bb925e3e8674ab7a7b6fa525cd128fe95ed56dd38075c8c014b936c33d6ef4972ca9ade1ce6a492c80ab5d112ef1179fe4ab93a25bec948dfb22964c51abe82153a2a002784283783b81ed90078f037bc557903529f40243002a4f0374b291205c12829ea38a044ea960ce78a7c091e6c4ca69047498beda10caecf6c2a39e34791a21054aea4e06951e193189c18402c1f5c724643b87557225bd8f977d2dd6fe85e6df47f3d85d2ab7ecffda547eb097738fac6577b38afae849a027b0ff36efc354ec69ef135dc2bd3d8a92d8b2b42a0a806cb195e0e512a6c062d3a22ec25391d7a3f1beb084a4e21c37a2ef6669cdd2937c309cc78c14b79189e199561ebd43b7bf158c11f9852380743b25c446f126ea874fec10da3e2868d7b05dcb83b430c87ddab3c595fa9e0aa07edbc3c56e425c4349bd86a21c75f84edd300fb79739b871991c3887056b1475d7e645fa7876da1764a3a873a28b68d4d4f6e2dd70d0a0485f6293eddbb21bc810e09922edfdee38b27d27dfe8242dcc5fef8a6d0b74acba8fa71904841b3eb6e1d47812a1d200ecb2dd8d80852ca9daa5490e60002a95a8deeeabfa5c100d4d7d79bbab4344958fdb43db4eb20ec487a9dae9256435193564fa810b615e755cca442a1bf7df0d6a203a31055e7a087d85f14b826bda9fc6d15b3efb36a49a9a350c6b8060650bf4db0de5a3127fbf00658f4c7a12f1fe240031c3067ba6fc9dd87d53666f11c34daf66aa084806d13ae0054761f46ed9c98c8cb9f692f221e445dc4b3d053a541c79064085906f7bfab90a2f6a5e2c767a1bdef2daf90f2bf91b65f9b8900ea60db33307fea63d66e174c426ce7cbd8b92e69e71f4f40104c69ea1c5694d4c9f0c3af5ed612df223dbc923a9cb0b8daab61464f5246bfccf45b93e1982a346f5fa3d3dcf7b409173b1ad437cdb89a67968c524dd8c71bd7d91d5cdd14be9d3b0156c86e81c5fcae556bd3b3b0cb697e44848a2d22bd8380e57621fae894a61b2858e098702555493303bde9ba76b3eff56cd8370910129b9be91e34234ff50503cba36086c5830754f65d640c104633df15c43312447c83bbc683b7e237c4a3ca269310524758bed2a3f0b4e0a967160a6f67a12b93a67abad7e569b121f305482445fe431f524ca964bfc815fdc84e8e4395de9ad06eaaed92126dd614a3dae5b0637c114d177dee080029da52c47f65bbcf2a1ad9f16c0971c897ff8fbc22476cb5f9625cf17c406f58d60117b7004d43fe186440edc4821e9ad4243d178f864599770093c3f2ded6bfd1905b28678c05a93df2c18f9966efceae26979d457cc356848eba4d0d47c7e4975c9b824c99c09c0248504b5d2ee81fa98f2cf48e7ae5f4b02a1de6da654bdc17a6847a1b0c6a902b58d204351bbe1a64c58b4b51ee4e88f367bab3ff90555776205401d8901cea03822b6d68b37f2ea8eabba8b4d2ada916d58c0feb5b22f09a324f5921ac3275e4685da1fb73edb7cdacbfdb54b452c45317125b58ef597c23166eba77e464f409e5485e25e440e29ea666d2788b8c75929dd279815bbdd93c03f4da649251863ab4a7b47cfe133e971df658d3c8fdae2a84dd37c6ec081b662662d32ecd514ba41138b2d8ab5620656477b15bc16acaa66a9f8d14229ff58402fc2b48e8e0dbd125897b2ef34fb88766d684cf39344e81d82a97c04ab39e957077443b7a1d1b0f7afe93a20a28ca8a02f7031f25cf78162a25686f50bbd578e325fe39f1b3757849ccc1d32be04df5711c12d00d965af4a832f3adee99ac852fd59810dd720dfb6ade553586ba03d8', 0, 0);
INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('a47c4a5df6ab2efe', 3, 3, 'imported', '2026-12-25 16:59:18.986832+00', '2026-12-25 16:59:18.998293+00', 'admin', 'import', 'completed', '', 0, false, 'd8c6ff06d84df6c03054426136d41049c1772db5ef1388b7c6ee7a6857d07164', '\x016cf2ea9438af5eeb7d4d9c934793f36c02b6b57a52fa29e3e5f395097459bcae68d2e007428513f8fba655d82f62d6405c9ce7b77851058cfa879315908b28e6c42f6d29d468cc5d1078d785f00535bd4ccc83778482b735880683b3cbf5b480b7ace8a469f50bbe7ea0b86fb7f360e9cd878c22538d8cdd452fd8c4898f89c3d4338b7117c521f3267c456a9f705c2087cf6636e4ca9e871986a47e15a0fb896eab4bb2742e2d82f1f228ad3e4d3992518ac24e76a71c254adbfecc2cbe224e1cfd971585dda729c8c5955242d41a47c22def78c0a86f4532f4242d9957f81d04dea25aba6429ad584e7768d12f4c979572d2c5f1a152f7ba615d40d928978078feb8fccebbe73f9e774adeea9f5e6290bb93e01940c60a0aa2bf1fdbb4c92d958ebdc392992b0ef540f993a8be86c9d7f727d4bda8837ea307e3a97c26b034c9c24661911866e3b07a23a49e1ae106f1d8b8873ff56a970fe28d5eda562038c3d370bfee2ec081f48e81cbe8933f10f0b1e18badfd19bacb163cddce1d3d1a3d56490dd1d21145139bf9e7f21d9a7ed425c8e8915c3c6941fd1ac62e6c6ba5e4dabf246565a653e131d5db26d655d53eda746788a96efbe37410d5a11ba891d96ebb64e7fc419d44cd63f2bf7d000f458cc73ce691a65cda7c5df6a77b4b9db0c6b76d6dfbc5b844b2fb9736ae922f3b7c722b04', 0, 0);
INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('618008ccc23559e8', 4, 3, 'imported', '2026-12-25 16:59:19.070028+00', '2026-12-25 16:59:19.135811+00', 'admin', 'request', 'partially_deleted', 'admin deleted some of its files', 0, false, 'f8538ed9855a4c9f150611f5692d19a125c30003428eb2cf0e72b0b99100b764', '\x01fdc177ab27b9dc81994cd94600dfa1df84ec005a5c19d86f6778140138ff75988cc1dbf4307c941569d8b163d66459771232f99344c3a166d6e3979e1c9d854f699d910f3ce78720436d4016bf0cb2027f2e0c07f08b0354adf6570ccb35361f04cdc0b8f8a36e9d7b926e93396d3b3f695e8b5fb8c5aa9a83bcbb2cb30b3223ae65dcb6b885dbbc06bee0aec81d2a19246e57424bb4a9e38c99cfe6ccd2d24d4ea01e65e0516346b7b46809003daef29b23077a81ad1f38112e07096f637f427b00b17ab016ead6d551cb96eb1bcb943b80aeddad5e07ce8dfdc64f75b0d449b5001a67edc5c1d03416ddcc30be26b7a3599c1735875c8787c523a9ec8e14d00dccc897b3cb8d38cc459a82cf99713388aefcf98008ba876531386801c753e885798deb873f4d36148c771ad855ae42c294f034c1ef5e3c6d602e4d652277b8edbcf2146cad8b1f3bbc27e0bb75202774a0cb698e41ef52d239b9e24d544691361cb601bf42f6a5212dc08b40e751809fec46dbfa735a1c3ce67e3a0a414a8b5cb7d77d9c3e5f4ffb8c4b8d00ce96895518a7bd8f7a6cb44c72588119d71b1989a0a936923baef174b5e83a564302af7296ec4a6c6fb29c18', 0, 0);


--
-- Data for Name: contents; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.contents VALUES ('\x1de5c126cf4a87316a1e601744b9f303e3e8e2ba16d19d9669ea9d9734f6856d', '\x019bb997b2d25106dbb15a35b5bb222102e21717f863f72285c224cd4abef5b7d2af45dc91b382851ea87b7699176cd286bad693a862c4a28e5005dde0ec1f0fb76bbc579666159c09007a47b2915045653d5267de772d70aaf3c1eb5c422f58357e2ed685ea779664c686f2cef033bc03bce785b121b0e5118ee72300cd33b84e83f971468fc253d3c82aaba3f01f92248d97a5945583565f3093937a05238e455569ece9bd381436ec01b5eca739f04fd1d8f63803530a5b7ba619b3db423f768c49b3b3e11f326e5dda94ca1d1506b27356d5306a474bde287d9a7f73cba709d3c3603528f3a5e11190cf580ab63623f98862c5269f460f0f78e5d1a1ddd22477d8e54daeb24a1ad449c3cab64027df8d4a7a4700e111637e00ab0751914073dd891e7729f0a95ad1edd8d1c78fee740cf83b6d3c5278b0b8c90879565d496c3caee5d8a0df8de4dd65ed6ea4636227ed9f3ddca86515168ae861c9f4b2610955f2be7ef63af80136d24a2a577830b72fef6fdef0f73bf7a85fbee1855fd63ae48224bf412524f19b7179ebc4ea23b265b4841fc70f2c512cb332eaea216780d075e350f6627675e43ef250ea583398435367e129b129cebc9b4f62f7e83970206958ff314f5e3e216dd0c00731ab6753161ff48043bed957d4acc13f3fbd4c687953c0e65cfd416a92e6240221181eeb0cf8373eff344a5e8e6e5d753ad33513f588c14a3a13c3526059764645b01c996503e7ea310190456e78e88b34cbf8fe12c3c7febfd1daffcc76e8146c561d20b630a6a095a213f2d5dda24df44252e383603546ddb94e87f8b96b395b64c93ae0e5594d703b61e7477f2d3c9211f6a8b90736186ff3328c8b65fdf0a2e4db417e630ff1753eb2902f9c8c506d1eba907594096a9006f2b99dfb98f8ba0e043ff600153434c632a38c1fe5d85fde4ffea9790c52829601e6826dd9c5541099605f520524eadf96e6ce60d6565ff040cd809f50c30d6c2b67e83449f50664ba5330b12e09d823778c5cbab1e5348c7d9965b849ab21993a81f57a80968684f92c1ad30109c35344168eed7f6fb31910ffc6709cd24ef861b8ec5b72ca787ac6d3b0b8bf116be9376c6278c6db86caf88ed7098f4a67bdcfe821cc9fb719e4c118045aef1f63ab5122738a3958e8dd46cd9d85547c8aef7bfe9c893a0d9bae2287ba858bc8b202643950a0be5e6c4b8aa1fd278984c832b194478df458476e456f0e129970f58f7ee4d7d56f9a2ce5b2b47ae804c0a2386eb16275aa4bc41b87ab18fbbab0bd49c9cf0ef6fef4c03f9df18cedfa24758a8830a29c2b7ac7035c50e01bf276a002d232c228a6b3d853048221b2e33a84324d6ab17f402aefcb717db410b05e89c5a9747cfb00735fa1d17ea8cf6b19b968b5b58eb9350f4df2f17ebb6bf1d7705b3e60a0d1c3d8060d7447b819e1eeb6ef0c2272b3ccd422dec17cbf61cbbe957c174f98cf0f2dd88f16a7dfd0d1514b2361b67133904a9873cf54b34cc209c9bceba01a43042679f414376d153d501d3ae16588a5e5b4350e5a7c5f196c01ddaa12b3d564468f15257e5d5f6e73c86a9c8ffb9a77442eebf8e65defee3dd912864007ff75ba84fe4d50a4635d07a889a5e1872c3388c78ff0d3084a37f7e421d8eec8a78894e7b6f3d2e451ab6b5586e402841570852ae091173a4cfcc46587e3cb419e3e8ede4b5c65d5c6ecb28e633d6d56a2ec4be68f2d8675c69436702ff286bd703a35796ad6df7f434d8bf1cc842a678547c30ac679f31d33354b5e5a5d10773fd1f31bb4c511802717aa9c67dd6843c8c2ca9e5a8cce7bc260090f012736db87f1c30e71f796d7546007794a43527a874e0af7d1fd55cf6352c3cdb7a065ff265c44c4d8dabd64f7170ac4b5aa58f8f10fbe9a644667b94574a9824b8560e6a482a602c6ac8c6a5eeb6152ffd21a2293421463e9277598c42d715895675a954c401a7fff194a36cbe4bad14a6f07874a30582d70f56bc7601325a9ec691484dca47e424e47c8723e093b5eb2ea44a03f2d39a62dde1019f4abda4a459afd700caca4662268f14faacfc41f39f06e80aac5ced4411916a94848d7c8662428e48f058187578d6b27fa870447cc2845569483fcb7ab4a80e5d02a35af7aa011fff3a4c7fc457ba8a09f75dd7b987d294c95d13105ede14b1af6c3fa4c13d1ae43caedded595b0be898f132cee627cab75dee7acdac19adb2c14cad4d689fc34bdd9ac504615358d8d188a8c5ad58bdb3a2fe5e897a65d66e697b00d57f07f54bf18631d8a4e2056473bdf48e615249ee76d6e9cf8e0c0a8ed807c3680079d7e86');
INSERT INTO public.contents VALUES ('\x5aa0ca772a9982db5a552e907cc0111d0713815cecf27f9df03481083dfb5341', '\x015862d0b34c99f82ac268316b35fa62b97289a292fc6a2ef98608e12565ea54bb6c06d13da184f1c4c8acedfb307b007a6c016188b34ce4294feb24d17d2c');
INSERT INTO public.contents VALUES ('\x864ba6154762420af2612c523b1ef5d6d9b65c8d9e0f2075aef4a62a2c031ac6', '\x016fd7c8d1b5d39ba2a4bd0947594eaaf0bd886be2146149f3bfb24005b920e5e5f7fa535cb46397ec61d6b5cfbcb08d1afafa0cc9499baf635d762c089e7318e10f2ff15a9ee579dac8d3bceb3a2c807779bc178141c8a7d08b0a2b03f2283a1aa59ca46058ea5cfdc8f92ca96ef0a947b24c6daa6a3a975d87bfb666d9f4667cbc59884efac569d251415c76abc12b892772d9afda952dfbda23d695f7f92ed3dc601cca05f4819d553a131ac78dcc7a1790a72afc1ba01c560950fdf88cc3bd4a4f2f05fe25c6cf468b6b2d4b');
INSERT INTO public.contents VALUES ('\x9b95524a815c6f188081fb3eabdc358e16ef826ae7f5cbf7c2fbee1153d65788', '\x010f53fb287dcf36514629214d282e6b6d794cccd58b71a7cb74eeca3c3068050814cc66103fa48fed4d7ef748834270a8ec4470aa5b122d63f96c9a2ddf239fc3fb1e15ceaa3d5a1c49829299b02ee32a3ff2d5e5773fec7b545fa8442f725a53396c6ce6781468d1843d5b99bda50e8362187d69547973e6df8ac757bfb730f162e46e959f4848aaa60b0893307d966214db0f7bde12435751c5cd1502415038def98cfc49080a43f6f55afd811c215d183deed997d34d35967b59ea0e4726cf56d10457354c85d49dab1ef142f961fc3d1c1ade0e880e32dc02d45f570449aeaea67f7f93e4f97869a3a9ec580808ba5a');
INSERT INTO public.contents VALUES ('\xe1278091a285ce3a4dc41528111834c9b105729b99feef8700f6187e93319294', '\x015ab7c80ae62d74c1ebac43a1fc5456122d9406452e996cb8bc4a10787d10fd40d75f58eddb9d5fc46236cdf3bbae4731c15337d71c076069689b4f6d7c84c9f35de35d65f9325bc5fea6335b078e002412d1a3de17c5f6813c77fa208655e4def8f46cbdcd79ebdd9aaaef3a304587949a25a4edfb438ec57d82deb47a0f46006356357b09e7c2ca026dbd050ab43c974183c26a9df303b78a066c7726b1e3c0a22f757b4f3385d68661003262ad4e3373862a62');
INSERT INTO public.contents VALUES ('\xee73afe9091fbf5ec7358fb796e8de7b6485666425b13937c410306975098b7b', '\x01b36f923163ff16bdd6673bfcc8adfad27ecc6fa78d1c2701908f79e1616e0b5485f63b221f8ece1962b79d23b1484bac2cd4c78ea62eb7f721b80df5c033e44b2ce82e1eb2c2f50c55fe34b72f374fe7b6a2eec7f4375db479a7c9e5e48576f8b1c73510673db1ad2223ed22721c4ccf293b37995761a8f96a71fc176a8149f976259e6f40afd8bee27b0bc833dc942025b745c296d0733aeaf18d46993f26ebe503d6a98ea65d890934b689858df3b8a922e642c71d8454e4442c4ee7c079ba7466a0eb500dfd2646dcd6081174dcf4e14822134e04fdf824');
INSERT INTO public.contents VALUES ('\x2bb09c8db1afb73ad6f5f9605db0c6abd4b30530cef27bc8f4cbf5d4f240d3df', '\x0193ee09749a4d59fa08d6acb59d9d9273e744e1e9f38eeaa76b72034901b54ced1496b27598c940502f48ef3298c390c1adf14a07085ff40e1bc0e3e4ed3598a62b98b3a162e162e999697f3902bc28e13d668c726da5f97b2c8a05ff57cb61b07fdb3945bbd710f3cd238a9474982ede4089903cdbcb9ddb3531aaa5f8a5b55be49f5084b1ce81a415007a5ad39c42fe');
INSERT INTO public.contents VALUES ('\x6ddbf073896b896b6335b30f816435a0c29aaeba167383e3657e5dafbbac6d51', '\x017d3e0585171238aae83e313e179ef1a132747f7da451b8e72339ddca1f59e13a9f85dddd7c1debe221e211874b363f6e0dcf7a88c5c3aab6219c5cf4283c1099a5feb6e43d150b0c2cac99b2ce37b99da50f46b3266208a9b6e1f42d4985fe92bb46a7dffe83dfab7a389a9870defd1320d5e9e660b637f079b2c2775e0710de5cbdd9742018710c827872dbd013052e5b0bca0c15cec7c4a2bfbfdf0721c7f06fd1200e749bc799e5eec5f9c31eefdfecd79fc0dadea19f92ad89ca9c8991d88af54dab8600154161eeb3a5a6d6364939163e815686dd4f27e98a1b36c62a63e943f6800185c7089d2967d8155250672334a0d5a3b88afd064a87fc84e3b8407a30cad58c35bfe56cf8a2c9c39a75eaedfb4b072a65016ae7c84082c8168def392bbd14cce6592032597510957c458d11f0eb6bcf5948b58ea4f194f036d5412c46adcb476abe2bd4c80f9c1fa2c6edce7e76b8e741ce921c9e82a364f6024d091e1305c2367997077fdd269c9b4e4c0e513dc48c07d8ddbfdb3603aa69f94ced8ae366593294cdc098150067f4289399c021d2933971cf3bc50c47836094e126dbb4a263a19691ef6e0d24e6d49b5b7e0c263abb7ef6ebf1f58a1f663944ac1e775ef51f1389197f331e293ab0b0814b3ceade5e6bd19f38bad0ec533c1b2a436dce3195af0fc0b195d623bddefd09a0184c8075a9386d7198c6772ff5cfd55bb91be04aab06403761bf91901898fba79a400dc7219ab6aceda151be54088ff30c1ff291a0b9b96b824162bf1106192c39cc095d5025964c327d846f2283b5a06c61605598e3919e526b7fe28207a472bddced98d7ec728f3947e8fc5bc2f9e8f0b18afd53d15d0a7256274f9b2e72fe12c91b9b29c8a73ee26cfe389a7e450773ba145283c5d8743d');
INSERT INTO public.contents VALUES ('\x89392e7d0fa885153f8c5b6c18ed879a5b68929732ce523026b2e39fc684fab0', '\x01d1a7e79f86cc4449a17eea52476963a1353ed6c5c559962cc3348aa3f60a5dcd4dfe56b952cf958643e8457e4f8986223f8d9f17380d1b143f70daead4fba86f06522c09ac5a0c0c4535e88c91acdf0008ca2e95008855f6b537be705377e9b156dff1fd60787c1234c321415aaf375cfe107bda6022fb6899696ffa40ed0d');
INSERT INTO public.contents VALUES ('\xca1d132a5e786fff88e1648354fccd34d18125278e6d29e5bae632e034e9df1b', '\x01c9238ef28b327fd74b496f8ab74c8f9381ffeea309a0ddab13b73dd202033802516991c8e3da306c78114988dc7c7a546af02e3c74');
INSERT INTO public.contents VALUES ('\x678f3e2434f0672aa037cfafc6b330c5dd3ecf397f1b611c1b252362178a249c', '\x01925ed98dce2529ff76e2d5c1c359c1575ff6585752ecc68cdd40c29bd29f13800ccb9e1530c117cd8734b088eeaf92f3d0d1666d826ed576e96bee2aa2c48fa3c43c35b6d76cbeeb8c244c1db7f88e64fc881fe6b4e2422b6f45436548ac1f8a0871a4a484cb2c66d9f9cc612648026efdf58185eb5345b33b1d9a5a18b45cfe0ab8a95873e7e9c315b066cd1cb7eb46f7f6024f87609e733af23d0d251c25be009d2fab6c690dc6bad956b08b7bb702bf48fd49a538e7d1b567daaaefe8aa9789c8cc0c5d9409478fe2e125017588926656c3ccb6855c68e1');
INSERT INTO public.contents VALUES ('\xba449e33d4c10b9d9586a68ce51443612c504eb1e3816477b2c9abbf662b85e0', '\x01a51d4b81bcad1f06cd52ec389670341cf09e3803795937a30315117b28b4664493920559ee6f4b5f0856fb1381bb654afb4fe7a82b7be480e2fe4804aad03aa9dd3cf40fcb1d47e7b407be15755c67da4267ee0db27cd6fee63b96025ea234918a8425ec44db2965909b4a91fa9d2f3b335515a08b7daff9e86e9eb8e5be71a535464ff3e7a6901ab2c4eb073dd4f28bafc4d1');
INSERT INTO public.contents VALUES ('\xd4f486b13fffcb9b91a459fa9271fd1bcfd00dadf98dc3335cb9551e5d74b17e', '\x013268fa381dbd46df16d7c6ef7c50f7b4cf03a2e8a43e20ca2720f5f22e0d239b361c81760ad6a2cb365acd020397941ce5f6557523ae85a4593d2fba3c0c84fa253c56051549e739a2aa370393928b41259c9fe63bff3130fde4226cd82c74870c6511320af1686e590ed8d66625a5668bb206cc00b6c024c84a3af0aa0f6d5ebf18cd4c4179dabcb9726fbd4e858473641b084c53b54e403374ef520946a4feb83e41e531d0005349f2405b7276f28b02c0fcdf689be9e1c90eeef40f3898e963ed6f20458f714c0d761afcf5a811daaf9b746743abed1cd104f34dcb374d3d3d0878393285d3e62c259e5514d0efd8aa21c0cbcdbe9f27a68795f0da5c6c0d4cea5ca5609f140babf301e81efaeedb4ecfaa05c0b50d39');
INSERT INTO public.contents VALUES ('\xffcaecbd2434ec3359887d36534076033a3bfca0e4337a22a199cc6dbb13cdae', '\x0135d77b730c71c2650b3b91f45651091ef29d2b4125656893df6c464e7b6232a378b9f7c71c380748a92574ca72bab00e8a912b847b3882da5bf3585818bbd2a292863986c3ae2e5d389fa7b638785b2be64e5c8069370591cf929869a05312e744cfa86f9e045c2a89325b162ae947c7f666e5c76f2d75aa10afa955f0bc407f0f1603e7dd565e023c3efd5680a17451b8e37ebc234216ad890f915df8aa2378180b3d310ed63e216e32a35064a412c7d675d66938f0bde838bd9f6cf196e7f053e4063c5a4c2906153506bdd72666ad13f224e09420d9e03dd677d06129113e47bc3a2f73bb130a19cffe6b0a53821c7288de2a44a8a9547e4283d9ef5df06e8beeb97fd8a07dc7e06def5c30453fd3ca97c58919bbdc865e78f65f06906ec9c358cffc33fceae29a471a711bbe44e8fef4b001eca1fb7c8c1bc45c3f99a946ee02ce44065a54bb978ca64cd6038c930258815e704b58179632c2e1744b9fc713b6c86d0e5fac79ffad309a204d348864b7c415c5d3c164ffd67a434afda6bba50c28b64208c3b52fa129e06822db8e9d133b066875018a8490f22932b28010a33df343e6a44198519e25084bd342633c0b00eb25c29e288ace1aedd796ce7dc10f2bfd46c22eeb1ed1cb7d54846cfe16ed776373152814209fa831003b3ad9fc65e980ebecdec7f1da1ef5e9ee21cc5c54424b3319e9b758a5e00b2260aff5fd9b45fb6840e7846fdc834b3fd33a62a33c93262a188b3ba37be7366538ac408fb5270c5eb90bb40e94698d642d48f04b4a09dda324678751e9337f13c8029c158d7a13d64dddafad0a6f47ccd492eb12139f766070afc83aa5bbcd6ba75da3a03a99e2062fe3f4991c9f5487aded3e96107567532ab96ca3322ef354eb56e2b6377da11ba4f4026e6f');
INSERT INTO public.contents VALUES ('\x4ade5be247a85ce192e43fa599c87a37215b441826e377720211aa47ea4da485', '\x01be61b1ca52a5e8af33d5890ee17df4397855d8c8f5564102988e6fa2ea8ea72bf66b6499f901d84c3df54d669c2db972b937877e9a8315bf014f3ff5946ce2c3633876be3442416dde8a44c9b05346167a230f236d69d105ca51b066b13f82f935de341dd3ae071af579df3a68dcd9815cbebcad064aa6d42d0d46fccfb7c853edd628049c0ca6322dc4e396c7fc3795755345782d04f4af62d8c42f5916a096b4495c70c8305d7d648d09acff663b86304a796bb5e88ea6ce1f35a19bc44e047481a17260300df00b8a4ddf07ac60d26995688ad0349d5217595eaeeea4bb1c69c461dfc072a115762728f8d6804c7dab7027f2a991b62c6b82d2a5567e830a86b517dd3d0437f88d01771b23297c8e8a2c79e08feb4e62e880cd25b083ef338697e0bb6fc3f932f1bfb60c4b7d4ff4b19b3392f1ca2ce5e4175ff407789ff5f70e3132247b9ce2ce2154ef8ede84fde70695487a392bbb417d8c71a228202a590a4612997bf557ae5a3fcc048fc721190a4e750b48d9fb9e28d9640ad448d63cbf1a843b26a5bf6e1991589b5deb41188f2901055103bbe6d9ca00cce9c7355e541a9dd524c614205803280116b8e86b6170b813a01eea4b1f5673c5cb5a05bf1b329cec91677b567a729abeabed274b672ba94825b1480e4fb850495ced28ef99ab8e01d171c22cdab5e15ba80a84d29ff7d3827df4f1ca8f9a549602a1ae37ad9c970a9d5cd23a33cc8935b80b3f081b2a7a02bde3b397a87c6070f7b420d72ed90972dcd5680f3c6b39e7629b39fb9ae2bd73adc3360f70e4d95af96986155fbb7bbf2823fa5d5a0d71dbec8537463670efa09aca31147c92542d7243023ab5cae7375c24c06d1e1b039e968b9e00751cb6d45982461bcefac01b017e6185de2d0af1f6acfbb6b7d2cec511eba876ce090e4487258eff4d0c09b450a69fc98fccce2fa5f187782f4ab53c0f848fe7eba768baef25903cefcaf71db8abbedc01b9acaed2092db64e88105c6447666d0af2d820d274a08830fe24d4d5c9c8e4fb555559b1a3cfdf7f320a0110f117d5665fc51fb59f85abe554f33fe87850e95dc9d2d67f4af128eedb6cd099f0795d2ca19ee033febd8cc0a3d4ff79fba0bbce02aad607df3b75877df1b747a9a1b973e067e3e68996b53b31ff1aa31035f66b8df3608baddebdc54dfc8b965d85e20ed58539e200c63a4b4bb78b4a8b12cfba539dfa3107fd3152002760f1ec2253f306a72d9cd5a3d50864ae4d40b34f0f43777e7f70501370a9d6c082ad93c36f22abc77fe536b321ab289fcb2621f1abb11aaab41c75d5c336523f91c5d8b31d81ced80c0ae2536251edf239c87106567e48ad1c22a683699eb5e7fe8625e01d9c3eb69d70f63da7dd36c44567b4adefddc09840044cdb86ee76d8f0fc607185b587fe4c87b5380dc0a0009a29c7bf0475efb236f139d39d045d7aa7001ea1af620510831d948c9f49ec805fd55a7bc77ebb07493ebed5e487d438a96ea94bdbae08381244f3cc082e87f0d00ceeadd451faa55c11c85024e1e332af1f1a232fdcdf9d6683348a4816477cad035c68633b99a621b8c3e323851f9da682e45e638012a5de24e51f503562c917bfe499a760d753d7929f32ac6ffdc7033beee3a85f3a8c61d1f5cdfa520bcd13eaa17e3f2f08d9e49e1c51124820d53f62a589b3d510c02753747b829b93e6ab57830f80a80dec8e7148b9e6b211a592fa22b7cd151bf95102f3de9f9c4954ced1b06fd898198f7f242d179bd407311be5cf6fd2a0110d0666b69c53a92a9274a333de36e5c6f3cbcc932dd9277738354925f08937c72ca60782ccfa853c4a3c34b88b4d049b1ec7fd6a1ed07602ce188311572e4ef5d70575bdb1e346125689b9e7a7c0e86b28c6055a5fe618e6329796e1fa36202edf341137c27b4a51c00586af127a6872c78643af6958d386a27db09c555cf4eae3ee57adfc8d82fdcd424ed71eba64befc6818cbcafbc99777c656863482c22b97555a5f72dabbd85b59aebfd5c6b1d6963eacaefdb3bd760e192b87ee54e2932a');
INSERT INTO public.contents VALUES ('\x9039f9de789e7d1e50075eeae9a2c96b103010750f48d97a0c111a36d014c07a', '\x016c556459ec11000dafc84d3cd11099a166dce2e0e9e75b1c422f08980c08145144a6edd77fda245adae8cfd99c428cfff6b5d1137f068473f45388773a297f1b6d38147634607f522877b08221191f94a37057d4fcbc223dff10cea93a4e159ea53d6268a65af0bc45b2239fdccad65bc010fba5a3334099bb5d780b9d6b418a6577bac32b2fc3a256b50c7fd5165693b0d183d664f8e2e4a91c8f3e2085880289fb0a6fc43d19e8100d3ccd7dd31c837859bc4121061134b9336448a2f06ca093bd4aa1dbd032a26c4bcef9e7a2b0b86c4865724c0d267e58f7195dacdd74446fcdf930b31291e555303d8e78be0df784a25dd4417aaaa4b235cff38bcda87cb3bf712898654e3d7ef39a96f9826dfca5da68cf8437657df1f6517bd4197d34278d537d017f9cffaf27aba637799104a99d2a587328e6f19252a61f780ce5aab9a59907f4eab0924570e1219b66de3b01cbfc3993c259c67949b97b7bb93fc42e53951773bda464d8e49cc7a63dfde82432b29888d1ceefdb85c27b9f95019935f425885bdf65c776581c9924dd05c654ba0abbe9a6e55c468afce9744c140b82928ab671d7424aba7a7c6900f54ccabb1b322cd64b92d14c93f61847b3979e96ec728064675ca959743a6ecd3ea5630a1f154c00a6a7116368a6071056f52c23707f701407c1203301e0aca35373397f8464807531b8387054cedd3852ca2a09897aee21a5ac755c88e70712d6c30c642fd09866bd694b174b99751ed80d0664faf01a8e00440df85524f9ee779747f886bc6dffb01f47c046dc373cb41b8fa01646942d23c060791fc802b6bf4794eb788673aba8f5af6dd41fdb1001d9818fb36b72b50a3443bb278d2df171b26e08a5b7149518d5a4c4c3191b7bbbe5e930ce8785d6a0b694c533f093d21c9451796a7e7d984d13c5d8eecf556ccf2182b46168c85b040f6915c7ff7641015dff54b1aab0f7d701fb11d8b2586d1619907273db9a14df49c14e5145d109c25074a2c2ea3fc75e9d00986bcaac0d09bc122b5b18ce8b2b0a0970be9c4cf0570867a91099da47d68ad97786f512fbfccbec8fc36ffef462166bb2861db9bbc856626f1139dfa7d17c54f6edc72d6641e6d289797a36ef1d1fab7e6ab89360f64e8964b5261c23e31c00d3c682e562fa69ee5521971283882afcd2c862194301759deb219761a0c078322a445824013399c41556e432da9d95ef9cb3cbeb669ea1dd2590086643e03213a2713a5deec557b5755ff9f10458530ba14e0eef3caec686cda21e16ff4c066b0cd2f6a122f9d7019270deb8d46a6405fb85b9033817472b610d591cc209048d81662e83f58b81f6a1f523997c11a881d150652aed864f5fd8885d056f85ed9c3136edf7a685b94ae120aea1c1ed27dfeee58b98194593096b82022844f92054fe8224657b2a481fbefab6c2e39ecf5af0d8e332bb240879c4308f7b7d847168d4c444904b18baae2ad13cb03d4224a1e28cb13840cadeee5f37bcf3f420d387fe8a3ba4ab9bbf8d696fbb0c5ef3179babbfe98a33326cd6afc2adc682008d1dc5f1ea31ca7796859f056904b4a6523a0eb41c21866d2d6526b1bf63d53b2d587042924f22ca08ae9d96820d44b2625070122bd84526ae8ba1f6fdfbb264d7e80e1fcbf25b10399ea9c84a884feb23ebbe7cfc62a171725dc4eb1fd85a6102ac22f6173127e68599b98871df1d097ed46e6af40817ccecb28e920c9bd74d1151adfb7f7effa2c88ee7366d3fa134c0376e24185716790eb13857b66d1d2220eeb5dd9fc563a0e3d4c6b02d44e715c918cbcc4b7c76f82be2042869c673831104f36e96e56e50068d40e702b5e3c61581b9491d0a72cbed5b5d69a67a974ba3952e12a3efd2c4fbd6a2b7b3ce14dc456824acbcdff8f7901266841c215160e087f308ff31e61455d08f64967dd597e7c7469f14cf146c3940e194eddabf116d69b463f85ba5619b691bebf5e26fba5df187d60a734987d6c54fdbfd184c8b45497ccde79c20ce004b6d1300a74787875ae4f028b89c09ac6d507bc4d1487d46a416f4ecea786820c767c5f66236e1eb1a8225a84b1d2b2da2cc3a4022e5f5ee340b1d9c5beb4f285d369b19a18e3ed837b22faa99506aed30f62d768d9b23af5a36df03908b7b5cda4d2f0b9608d57efc3f21880496b59ba9d7bb3258bf7d2a756be9fc7475be44c0974b2a48fec0a9b69c888fb957b557834d55df565a01e9211b66dc28eb1045bd924160b3833498675c55c5514984f46c0b8657bb2cd46504a5f509f7e11732de4db7c60c73c88e44976f8962cb36d2d8c53068c0be295e508bed09dee302705da72635fd26ca254adefeff117929843b412001cd3064dcb98e0db0f1194c94e754d09d40b3ca5f571dfc7b897f143cb7bdb51bfcba437ef64f75ebce97813d892901b34102893d06f2486da6967a8f30151903e59e1e7dcc6346a1a8388b469335f0bf640c17eecc7e66eabd1686eddc780972b199079c2ec3f8c6d3fd00bff641c9a681a4df300576a887b08fecbd039f6da416ea31c7723a351a36acac3dbb16d9212f8c714113590d7eafba9e858800893fa06d77afa1304ccfad85067f3cf16f7db483bd84bca3cb4d804649c038ab79fc35400b3ec275c41bb6541580f9a3c30b1c786717752b59018342f7342b8307aa4ad5d07eb95cd517d50a2ebdd2f5fcd65bce77c410f3bcbca7b06bfff776c9d6e6507db2339be86982e03d7c3d5339b8cdb12b72fb44cee8902c78d5eb36eadea0b6f7d16d147503c59af5163bef9cf5fed344d0c02f023808b6ad826f6f6c655b1b0a6a9beb64fe91713d5aa572f9fae072944e3dfd43339576744da377cfcd04403519f9181ffbb8e2f23cf8fa260c346368bfd962843a6c01ce91430e42928810dfb42806f58eeb89d9e822aeeb85b598e760569ae026acb85d540e11846fcf9a1476697eae047f48c6c679404a6b6e4099a04f05887ba42885eadade7ac44a6582a5d51240be52335fb76ef83bd8bc4aca9812d54ab6c3c6ec2946eb854209acaaf8bd32231cdbee85b1012c9dfbcbe92d0e97921f4f315c25aab0958051979cf6bc943a834712ec2ee7881567cff83ae6069af67b4400b3cf4e2e419f5dffff6390f0f764736217d51277afbb83e4db77efbf9b7f9c97fd9feee80b9f58462371e438776a126bafd5c109e6499cdea5d7e04d59027d48e8de628be8da07d6dae178541f88fc58e60adf697fe9b73a7094da263d7b204cb01557e857b21a622b605ece77c789033ac6f1c003af4c3487691fb9df65cf78c283e4a323f2826225eb47d7f84065b90685dd9976046b0c6136002f35a9fe150c72fddde6b34ed5a948ed8eefae4a0bb6ea6bab1e69dfcf9fe7830d532bc64424394d6d2b7f9ce963becdc1f81a1515ab120be5fee322ce8ead0167053053c3e91c91c0269bfa0a42e07e54ef25e70764dda4688d259c1dea4142ab1b2cd7c64262b5715ebf49ffedeff5db8e01c2453b19790c99c2cb1f309bd393c7d1709a495bb56cdff9f484e255cc5c0d5fd97af6b0f496255dd1c52d982b71dc9a9ee01f59058b6944da0abf8a0e743c8c12d516516b43833ce4996a499448a9591288a5829e415d1172178814b1f0c82f2389a568afc1b1ee90b6a2998118489906530153626211f95642d54af24a675241b5d04a60c78ca9cf8c73972d17fcc632fd570249ad972bac0b68edee4dd3b26891c190a5c495d8d3687b804d4f812b03d16fb8a08a3c731129c82f3699365fb9a848447b8af2c59fb61f5c3be476045d2ed96ed9fb5399db18a06ae43026ca23af392f0816b22c760c6aba6f470c4248dbbba77b1bdf0c64c136b853059f1e2507175888d848b4ffd73806cb72c777d76ec09774212d614808cbee592dc9cab427fd1ec27177d9c54538bbc8b39c37d6c9dee5b5ae970d0311d95c28ebecbff12620aed22808f59513b58f355464453437d5577607a9835f077ba64a1555afcf81a56c55474bc49d5521c08d0c0412418cf562f92e0e0e4c724ee90ae1e83cd5f1343cc86512b4003d2644ecd9adc5a90ac7cd4d7644ee82dc987c7291396344881523b810140c563d8e50a1e211a9b552c8f6a568da8ddf2997f0103e82cf4cb2ad75415d6326deb08b3ead43f811dd20d0c29571f311cc1b0e5208cb83a7fe2b347f4420fa6fecd81f07c47930679af34cd0623d81c1a340815e59da086da4a894be1fde2b2be052137649e763268181750eee09f0a21e8c0809024ef1a2af7e27e14465f534e79368a650f1b61f5a535543f3bdf8db8408dc85fc0637c14a57673bc24f65633a1944927bb608b4ca255f1a390e8572aef755a9301c392a0ef0aaece0a14dd4e56d54fcc045340a9e0847b3db3fbb42944344cf2ae01f04dcfc9586e3525b1e9d0f3ae8b97950ca4a9e6542b01fcba02823fd653b593a62d9b641f627d6f3b9635e7ddb0ca7194bcf240ca6eba699aea0c4a3df8bed937bdb5315185de4ab5ae1f2e898a759148dbb252637a113b727615f44c7bbdf625ed32983c54601ef20160d7e2506cc518d54c2bb2e25db44cd08aece29ffe7cfb184acf4fd4097ffdeee6d7fa42e8c07513f966dcf4785c2defe756920e250df5de6f5887b9dc4a920426010bc1ccc8d440624d310b9aaa28330c8ec84431f0448ddfb3da31fdf6df6120c2e0a9deb782ca4261fdb197eb114806888b72fda3312b7672cf2e786c7df506a77480d09a6efdf2eb5a979ed8ed7a79aa58a20fc81af912e78c1f62e6b067983d571f164333c6e3f2a31fa4437a4d19049df0ce44bcf223755b7875e1f5d20497b406073e45465bfb2e69cda3309c566063b91498791201ee377bdfd48497e9f9f4f7cf981107321f26d12f748e8ce480de5d6600beeff367add40cb3a3d10ec96585811a28c66c58e65891af6404a6970b4f31eb7ed41c53be4e35edad2d39a6c365906f834cd3b6c59e27f1128a211ee9c55752512d31fb01f07e18e5eca522fe9227fe219946e2ab63c1b8e');
INSERT INTO public.contents VALUES ('\xb7d1927ef61fc04585a743961d592a661e28fa3c81380a2e2c60718467c66fd4', '\x01cabe0ea0899c22bc44f3f6f20e4335de809b694f0c2aa9e56f30f980b653b6b9523e849c5737690775e60db2a1fbd293759d81eda4f4d5c9f6508170ec2115263827553eeb574a6002c2a4ed97e7c02ae27a8137cf47448ec7b2edc26a437ecfeb1572d861607b38954a701aa6aefdffbf71414c6989bf91b8583d4c8387af3f9074c1b1e0ba8d626da56c4b2b213c4cd24f61f91dbd967269f6d786eccc7b526e1fc133c2deecbf47c46bcf35a77f80d530a803a1383d47ba77700425512d8ad040ad6477385d1a5e19cb7315');
INSERT INTO public.contents VALUES ('\xdac4125cfad24cf580ccc37e74711d6a557791a116919b1bbf6b27552845c629', '\x01ae600d9a6dd7c2a8d8688bd94757d91866d47dcd6f0dd172ef9bb872b15b20408028818587e07fe6c92c087a81375b6f92b7401884b0c27cf198ce89470803128af251daa753c1d09b9ddb7cbcfc17dcbc60ace59c3f53e292e2b3db2921bb6d17afc66ae8784b2fce5ee913b7cd6528619d7444d4aa200696ec32648750b0f5c48090f8270a0b2b364990b38cab4aab6f695e6773b66554b9c1e9b36478de4aecc61d2c49f11b749b72fe51e8f3a33a4d55523875ad088de7ad47205535b30f2afab10b28f88fada2a19b79988690e3ac7e41441fd0611cc5fcb5e90ac6b81140890a71502135f6882c5c44c0681a4efb0198476d73437a4b25cc0ed83cde096d578fd3da021ac0aa1bc7b5d248eb34144ef7f8a9771f1d93574a289762be910f10a9a1e9edc7d6269d0cf8a4eaea88fc5fb4eb4f75360743be13b6501e4c87c62cd3e81d06cb9034785fa44f97dfecc93880ec936c4a4c63f5431f3db7a47a9549a7f6a046b42fdbb310794149bef2e114ab6396a8c6094f33cc9a47535a69f4c5b93817a3495ccb51057e7559c29d3894ff176bf664e9a2d6c0f61e4f601296c3766424d0da389b98806ee22904316b21e090f0ea571660bcd997fc64032e16aad82d87162b35096a1eb511428543ae0addebc29c44651ac7564be923b1ee9e181001b5507560be77b9f20f71b7ec32f91e50d0df34fca9b254c2de36b9a5d18fedf5346a6e3a1ef610bda749f7643fbc586b440f7d7f1c25cc1a36d6483b97fc1ae5519762379ba8022bca4738458e65616c33f68a0857fa4c43e83a93b18de9fe23e3d6322117e9ecf7de098b9b29464e335b3131d9b48a8353640b62946672143273c9865a3a39d4559b384eb9db9264fc3fad990d91b756051343abf2db3dda7e45d5c80cd9d3b3b770c808dbce94a33db61369f26956fa3f788001df791e1fb25c21f2391892dee084b2db5c28819db63fb17b01aa6d172f17ca28f9dac006468b0fbbaea2e839da4bf4c86a1931a818d8bab07ac198662d4f9e336836970504fd033e06967ff04014cda6f416c399086a910b22b26f48168bca1c46c94b21e5af261588c65dcbaff82fd5d6f13c2ec7d9cafe0b89f3a4764dff08397d3a680aef39b13ade0f26bbeea58409e4e1649ec1db91315c2c839b349e018dac54feba4932c1030c847c1d11e765757a5ac51b44809af890ad5f4738bb8ef777f9462c9043e52d30a21cb0fad25d070c00a7bc829393b684a9d8d8253d8edf1e9e67678d515e40bca3a1507f119d0c82cca87ca03c095bef7acb30fe7f79c5447ccf42a35b9e7c23095247ed5cbbd122b88bd0209f294bf979bf29009ab3508daf88ec3e2e1d5765029f27d099630638df48daf7d389704c7bd0ecb0adad78c67057e05ad8011e220f3d5864916e88f899c9a39ee914fe8c55a316add3741202a842bc42c5bbcdf59ee8ad2f53d907e063c75b4bae361e40efd55f85d9f4f368d983e8074992e0c50294babea09c4521ce8f3e4a97cdab8f68c4305953ab51298fd3c10386e3fd111b35893b04415f99d9f9b666b4f2b7797c01e5673f4f78f4d30e8e2394246489f714ca50faf2b6eab3c0d3e06270643da8e60cacd4a0634f415718505efde1e855acf93395fdc848034904e93ec47159a24836ca935413b8d3d5334fe57b88312e853b18dc6f1c6e39b873948d373db1947c4b8af3c12b1f31eefbc17f41d369d28e278c0689f8774e41701da7db000f85c93582a34f4e70ef90786ddd943286b99014dcc1199bd2a43026c66c9c50d86ed66804114b1a869876c05b5ab2db177332e64ec024dd2136713a293ff5b3b7f8a920252fbaa4285d2c576a8eab3845dc811afc06f9ae144ee9bdf0bc5a27024bcdb005dccf8d12a87bf01a6238f2a2f511fd2c93b738fd731b1768d04e26f7d6bc763e26a798abfa644d2856b4ebd949a1867a9b099c1119246679e88fef35674630adb9214c4b911eaf413b08ef2f6941035e7c8d3fc95733748d63af7c9d70ac2bbc413247b9dbacc8fcfdc8444c4858c455b8c2d66dcd7017b0103c472612534a86fdf8f404079856b139e1bf1cb5b9912871248d400b11aa39f6d343757943650ae64b8a6b6c0106dc3fce73ebfe4807838e15e2b199ba0507f9ffbb29838b56d197dc87966211e5b8e48de1ff2ded2b0de58c962baa04c2d3ddce7445cef2a25966874250f1b20a0587f34cdbe5ed0ee1ed6955d4aad09291417f760d776d5965208b18d69e28d659e91476a13a61ad6dd2f8ee9348a39772b6a5c092cfc69bf5c481af98f5c55643d4808dfa5c0193f9b4d42ce6afc2df41bb14e95706fbf5a2b89936ebd5dc2eb1999a8812e888bf5982a0538ed7dd484bbef438ec024d5cc554e9864cdd67fc42ac9b14002b50ee3d7eb16ea7fa71b47707f848b8842251203e230b29f40c338c886313bfed5057988579a3e88f330a4ee9bee13f159f24194ddf19594ab623bf266d6c22798bb533cbcf3c25b9bdf912ce1efbbd8b45344c22281d283d415bec0d96a1677411cf89b74d3945bcbaeeb481fe3b442944cc79d463a6d824dcf5e01ddd71c437e8411e67f36680dc0c51809cb5390b607d7642cffbf72ba6fc4461502ca788f6a469253926c74882bac5b5741811bc3bd0941b028df8ce97d4e7a66c2f5776aea5372ccb7d37231d9f68f132033b0b1f7613edb74bf5c56ecaa3796c787ae9d509fe99ed9ac7e0236eaefd2f012a469a680b6660c6492954ba4ea12af41a5b64bbfd6ebc7827508f7eb300e10b6dd45a41c0e641d3b6da148a695d4905eac7a68fa86a75d071b6cdfcd41d4d2e5e0412e772d44fad5d652b8e4e3439f7068db1daadef3a854d4159ee2da81cc72e7e4efcc9b3c7d9dd22cf74b83c077a25859c776adfba9db301f68f7763d1afe4c0c6b16fc095318a76896f0e35f86e28a7813e9d3f52db8c86e7197e87b789ce110d9fd5a8cf961af791a4f7591b9cbb4efd6859406c722e461646eb1add6c3f5edccd691bae9eeaa7203ea86e2939ff29a3b90757d61445c1bd060c5b8957353e95ad15eb90d6c4d6c458af460ba6c34ce46ccad3d3edbb6f36977df531ea674a3f81edd4641ad889d58ab1fb817b00c0e1491f014f3d054c8fd0953e15a32a9bca9efb176e1253c121b5e914454d5e63243336021ca224f82b0c');
INSERT INTO public.contents VALUES ('\xfc0d5f4ef1028a837e2b6cb9270a13ee9accb5362889bd6f110bb4420630420f', '\x01019e4a9a519946f5ff6f445a7b704543a32d8cc244c2326fd5c517fb832de4017444ec25898ee5f9460c6ab5d09ebe16f5d0d21989a85f15ef4696e5c3a4ce22c9cf5f39d9ae3e679af7fc680bd56fc2abc81faa34eb8cd5000f3fb243968206e3c31b6806ea51d6bea5e07b03abe396ea64f3db382cef97382bf2df2d183c54142e903d9e8d1c00fc8cf07169fefb215df37b4bcc95c625f51b85db29d0920bc69477180b47840449f35de4f650cb0b66bf07afb5bc178eef9d08c9c64bc8f7b3385f68fbfe5b0aa2795cab1e8ecbaac7b277f43b25006bd34b598a897f0d44ceb6480c471aec0536a17c61ab8d0b82a5a41079ad3bfb3f71ba699b7a88a172100ec346ddfac6132af7d697b6fe85b075d7954e5630d46fd5cf1c94afe162e85240bc5e97eb696dd39027f31e95c9748edb87bb653855f1000a7451603a536685755b17d4a53deb1e0aa3c8730addd3a6d3d3136dca98c57e332757a19653ff1eec49db5fd0f326e0ffc5da5691833a12a7bbdc35bbf6e2526ee3d690b5073dde664c2e370c937e13c626613f7483978ee994675027aacb0ed0a81f2d42f629025db3209428810744f24d00620abb6216d950e3030d8e8fb357bc5c5feebc0fef3c67a005703e14a023e85dc903450b8b541d9a53b9d2ad187513bf3abaf78f96b3e99c539b61003886be06b26b8314f272a26d2a2f1a59374edcd055d55d436827cad90a471fb728c6d19bf9201b987aed1b8054945a9119cdcb89eaa8031194d22d30b57a21a5ae44c20f9dca0dede8885565275de400a6db94ec181ef9ec84cfdab3ae09d3e286cec09048f1efe6c69d02f3a405c94178a6882ea14a2c4688f164770257580c8dad49ec3b19369f2bb87babd84e1975c59df947627f656d8e950ccff2eba28fbd0759299c5cae8b146b4dcb383b14fb00252e285f852e119997d19a1b864473cf101a2c5436f25ba67517d334416bb7c6c219b5a7d7f4fe92e8b61bddfdf37f372608bcf4ac1fbd7ca637391226a28c701bab7fce35538896dc9a4ce2178ffedf8659c8b27b246a7a6f5d47ce8e5a35c9fd920b1ed5f87550584021b83830f935633bdb50b0c6b1f31245760a492a0a49c07c6e90d734acfe8030a1b39f538cbd86e0adafd3d6849687a4f852ecf44b4e28aaf14c96ee7fa3d215f80d87febf09aa22c281b38900c0d2c02dc799ab4f4caf23ce1c27913fc169979b6a25e9432d34ba76050115939a43b97e633e22bee177bced3de754a28dac238cc29e0b35582e2842c307300e6341f520e7b049763600fb10f7255060a24065772cf28ad9f203ce860c3ef34be19c3950baef50db217ff5d1beee4aa502300365763a10d35f721b7fc71ed488c3025af02803c16c8bb1cdecb329fa92ec604991290cddbed8756c6030dfe97b0a0097d7f6eabe095be3fcd1ab558253a40569212ce8a7053139dbb66c7a6467bbb1036ad725bde425dfbdd0679a5ee1e5261203a29340231fa800ef6d0a824842431be2b9ec6382ab53661bac50f837cc6fc6481dd2779e4c9b35b13714e419ff85eeaa5dba2cacb5aae624ab1dfea167f2e168c0a08bff363268af961a4959d02fda2519fe352c0b63c4837b6cb012a4c25910dfd0c89da9dcb8c2f6f65181e36bb97ebb0878abb84e3067289ce0b34585477b7f3feae9d49c0df65a3e597ae963c72cc5cc7f3eacb328f85ae7ba6a6560d2a9f872c1a4abaa08f1ddbbe61913588b81c795b76d1aef8c52aec525336c68329202160a84f4ac94184598342b6ae0b4ec3c2edd5280467173f4542abd738882f5abfb612235615b0e71ac426b9c3c23f6a3c1f7dbb1134509221f3703c2e65149c86f12d13e46a891eb54fc25450db9de65cd03e6943440f614c1843d980802325238f66bf493a09636f2f4ef62828dd2b2c7574bb24036a8c01f175d01a2b988a34f0bf5e53ee24b95b6b9a98d90c6891451779b6f0b3263afa4dbc4844a89f4d442d3546f556a13628caf0667d3f6a4a314083427c91f58ef70790c290af87c1568b41088dd19fe995614245a71ebe6444d2fb51495f691a3b160de3d257f1196baec6df3354df657b2a55b119e43e12615da34c3283375a1880c3a395f89769907a956712774df218856cfb7f60ccf0471a924bc915f9c253197980c0acd2150b4c31c7afa2af487786cf3157853e77a5437c45bd2027a0184ca822198d5ae540e07bb8eb44fe71b05a0baf4fd40701fba26bb39635b359aa629fa8daca7e5d9e9d8d14b662c9a8289204c52f82cf416309f29dbcafaeac441898203d1228788a529131afbb2de73e62c4226aa49ed3a34e0cf0609e3ec9cf5e790764150bf8f9e56871a46d3a7fcb79f1c18865231779a944f072c9c8a882b56c39da2f6c5fb67cc8b0215b899dba9f7838b19a70eeb8a727ab905a2b7d2a49fb083cde29b5742821e33b908402419635bbec0593bd5d610d2a52ee781dd6ad483555d8a3787fde77a2f008b6c8ddaf15d6790d14686160ffbe223398823b81039951e700042b17f78d30a8b611015e00d44b6baf4461d7f5413ed4d4862335626a69911a966ea5a7e969b994d2b6e965f934fb3d96a8acb09ae1705b8407615b57742a377c5b0daa51d7b748e17a3324064831de42aff061ce77b1b538efc8af293021aeb1f42c3e95202ee43e479f3d13acf2d582e8d9ba7f825771fade13969c15b171e780497d427371dc20def0f81f13c70a451a443ddb835aa055764d167f20999ba92e557df2f3f23813cbfe71d05ebb9f1416f5db762bc7faef172bcdfceca5103eec2f4b2578ab6a4d1d3b052921c61147523bd4cc5be69f81bf6888966523c475fb514f126ddf7725ea3b9027688819af89e298c3cd6fccc65a35f5c36d24bcf64df2a85a1676a86d2fc7facc189092a5f35c8c3a26c0a621dc131cea6bb22100c2adb882ea82294d0d4e5192d7a72861993dc73bfc181716306d9400a43874b45d3a7d39de73a271006793b93dd8a31fbae042004de92af7a6c531eb9844c9a002fa25cdb5a7eb7067c26d1caa357e4f5594f8b3ff95b04665c74139936e0d292478f2b4e31b84bce3e74ce47b60399ccc27e142b05c973988e0bd78d7b87e51fc042afda68cdc832f47307854aff8be08cc546b04a40e1fe535e827b16657c2fb8486e8bc78c6a0e6c71475cb083e70acec061ca41ebfb6f254ec60339115fedfb6e363c7427e0c5494f25a348b716fd35ceeff3af7c854538f56c49365bfb61ec33b3ce2214e9f05caf71e74aedc8a03be52c0eeeecbf46745a3934712118ca136590b038afb6489499cfcf3c1405d7528ea9473856d37f106e457a61a1f83f8fbbc98691f8a24435b2de83b9ac8b9bbd1bed7e303f53fb937fbb7a74053fc0c99d3e4d6238d33d3b66d96156f247132871d93e24e134b9d48a873900e21e7fb88abe8803ef230ff7ac78c004823c7a81999f89ceb4dadf4db3b8c5a34732b8dc900aa711d11dcc04d3ed04e8d68739dde146458f444cd7edbab9d957c13f08772cab81b8ad09f2928b1649f91bec630bb31cb80ec3333a9a1c4a706261fa759eb214ee43153a78d72922177d7328253ac0ed06191f6c012a5a7b254f348fb8f6f328b59dd446a030802978dff558cec2d0c9db73f7e55595d18b9c31b614b3f1e27db614656af635ec1421194efa0d9148a3984bf0f8bfbc59b6229b5c8ce2c93c1666334c5fb1260dec0de420f305983b7a98e74e730cb2c3f4862f91bc7787c433ebb166c715fc2330c2f1232c95623cd4f20aea8c262a2368cac6aa20ba9158ea4af19d1d217e81881ab1abb7f6f2aa2f37650081328b8b4438d5715593236d6a12d631330ecdf7d596225b6b3f95a2c3136c5d313870be4783fe91cbd2ad9a6666e7ed4311f4ad40475225a43a1a6f5a79415447c94ff1911d4f52db185aa9e81b9ad352870d3bb04b730491f1fe7394bb221f8d938195b1e05733e375d5b0e009bdb115011910fa3d8a08c1048c5f39b19f8d8f65342f2e3809b504256154f051a57bd3');
INSERT INTO public.contents VALUES ('\x3b06e977eff535f422788e040f78c4b957d97067996d230902c9bd935aa64ea6', '\x0119b83931294260f6d878d4ff1cf5e8875c3acf7b475b1db52573c7f78ee4519fd90779c58452009f5534b2cab2375269df24d9eedfe03c88caaa0681a60c33c1db0999f5076518c69561e7688e8be087691af534a2839ca1ec3b73d104efc8504b0e');
INSERT INTO public.contents VALUES ('\x6e1dd6b3d75268a0e09e7ce9c3a399f3fc4c2f5391fc70a5804cb5100da45f9b', '\x0193f7e9ec91c9b059c731a3f51da2a6da2a5af4241c4dbdfa9f0d88928080b5ba72d41977499c10849e6eff678aef22aa5e28d46cddf2d164b81c30d5b52d25592d6e1594ca99ebc7447aac643b98aa54e28c590295a92837851739d61a4067fe2523f1497490b8dc895c916661583a5a4816f14b71fc7e5e7e54315c4d5368ca33522a7da897affa863db3af528ac47c11b0248b6681f74984bf9e3c4bc1ef938ad5acec1ba95117cc48be37aed8708b9d32a4fa0b812c8f8d085cbb22870277d3cf17a0b7ef3a90651365edf45f2922b6f66d5b32bae06e8df7b9b19ea96846d8693952dc2e5bdd76a847a1384eee0352cbf85aef8af19044551b7f538b8e597631b91b61dd07f0dfff0a44969e059680248dbd1ef4c4d1e950edb1d79ad8993794f68ae7747406195bc3ee0f2c40ebfc6718a1646ec80dc7a6a7a5f7b25a979ead5f3ec954290e73e4f950b212877be90e275d551d260f31ed82969defd6a74b518c7138b93c5ea15215b722948c7b2ae5f0ed4b513d98834c0f4d56fe849b3b1f259ef250222279321eef8ea64189ed14ae1045fd692447fd01874189b9d42e177bfde589e7df2c32718a73570006df2c8ecc8dba86b0c8090c40c2ae9b9019622311393f7fe419e6324b2ddb2240a354ba6f10a8f96106f62b1c91b76943c0d1e38d608c8b4f7a5f8acc71e30cc422a5fb13c1bf3d9aaf39e0ab1d4375e9553e166aa39294b770343c81c37af47f103809f4dab11d5a19ff1973761ef33a6802ca0e9f4920003a9fdcf3b25b19682d462d35796c579eaa5858fa8c1e6425f647588f9af3c35e758e70524505c206f99502f73649f1bafe5249cb75fde50a11c129bacef80f5c8d37d45320348483b612a59de63c58f472ffb9a2ec196638dbca1bbbff5f19df18f4c3279a471813e8fc5bedd8046b6d0f8f5ba403718282fd2ea0a5d15e074465b0bf3eff3b0ec1321ef222d8673429ed18cadb13cee52df4768c1d9533f92777508a5751f006aef810044d706a02e9e698ca506c4a66e3564a3d731020182687459879');
INSERT INTO public.contents VALUES ('\xf3792756c7bfd5b11c8a72519287394b3fd3543b4c8d9bece0c0ab51649b2c1f', '\x013fdfc02593fcb761fb0e9f548c8f4436ad83454e5a27053740f667d79b8ac34b71dd4a1482a42bde220f84634b89ca1f036da671f33d38c405a8906e58dcf46bd5593e324f689a78f0254b877269949f077e9aa8c4fd661ffc1a3a10bf06');
INSERT INTO public.contents VALUES ('\x17c40dc87e0db4cfe60b4c8c1ba4da953fc7802a7dd50ed34e73ebcdf5fcc3ad', '\x0194d020c6d058f6ab39837ee897631dfc90c55ea531da5b7a13ed3553c58059a0eaffe89cfe1b4dbc16527453b0c026f9882b41ff620dd3181da01f5549988ed124f4750d7ead6665c3cf73f9271967b2f0fcb034ce30ea62f6cdff277d7e6eaa05a8e539bf8f91a96326c4e83846');
INSERT INTO public.contents VALUES ('\x59743b31fc0fa22d0584fb9e0e76c07d3effd8c47c52124890c7fb52a589bb55', '\x01255167846ddc1aa174c36ea7bddda97b7a57c76ed6d397bfc36c00185a3e83f2b18a7c0e7aacb7a7fd1dcbc20229ed511fdab3138ae5f7d43450227c7e826af1f00fcc21f08e0c07e46ded1455602224bae6683e63acd356ff0560c89d06217303a55d2ce036f5e965f277be2258cbf03e8a0872819233575239b59045534efef7c34184326e6ac48f61a8c6336eaab61b69e40466881c1b0f0abbad22aec6fc8fb2600523ee1a939c3cbaa860630a4907c327dee7f839747a1888905edc97df7448c4882d16b8fdfbf4bae2ada7dba4e6d8ec8223e1907a5e49fdbb75d2f7decce87c517ed0e3ac4e7dcdb9ae4ed140fc1d09367ac68c39a6954555cb7f9cd894fe2915055f3c80c835faf65e3c33d4fd9e14a268f1665c010af28582f2e7e06dde62a2e7ceed4066a8ca16b48a61c6677d13a8e1bffaa5122a3164ff0fc079f8b3ed0c26d8b5f1c085f4cd69ee55beeb18dfc47416ad7f65615600355f9b07440ab24a774caf9d49f7ef797fb597263b823400712a7736cbfe1ff3bba71ad83bfa406fa5a071d04d1bf6b772fdf05140b830ca6c52c6ca61b02f1fdf83d961c789832ce7a2bd25301114f515ab13a8dab6fe73259a425bcdca5e3fd03a3b8c7915c4cc6ad6a676d9806af859ca38eb7f5768985137910f339c7190b7e7cffa16a342804d3a54e60de4ab6a5196ec4b53ec9834344f2dff4fe2a6c3dacbef3ff720d1f96c78c9060469cf8b74673ef3b9896352497f08fe51a341e4a542ccef4670ad13ca7a2324270773d677fff91cd68cdbeb3486a4e0848337e02e660957229fc7ef568291abcf3a21ed56048dfda64131db89c51a5ad3115f94b39b13a4a5d2586959530903d5d3d52804a83a31c488d5c86995c550dada2c6ecb198f6120f99af7d6e1d29ebff4369037b07a55cfeb4a38ffcd4d4cdf9ad2e92c335123486002d8926d860c81f7717ffbe6a1ea614462a386475d639ce24888d2d5d0d6b7d8f9c97d7ccea2f1e4b1414bbf993fa13b74a3ac2e402543d73ec7673402e44c5ac15e57dd4de55256fd42');
INSERT INTO public.contents VALUES ('\xe588866d6e5c15d5b33be8393a4962b6bfd94a55a101e2669f67f2e88cae8917', '\x01586343829198e0cbeb2363459cf37333a151d1f155591ec3fd6bcae905af150a7da2c079188aa4345098ee258213beb570ca8aaaf7e7a4e19c30cfb3cf33fe807dae4ec78f013a12da3ee5406fac777a10b05c34957a5530387a6b70947858d943344beabbd5980c6945b0640f72948c21d659f13121d770e27f480511b9ea459b3d1e0163f3df6b1d498d514a136ce06773b6466a6a');
INSERT INTO public.contents VALUES ('\x21b1927475ed418a4383b634b78fb9ca2e417ad3909773b944afe29323ebbf36', '\x01ea2f6b03b05dd03973461e3114a03b85a469784a31975fe0be1bd9165e5792218c64304f1afb565eb72048d3aabace79611053c675b39bb6c1fde3bb6382d4c109a6358936e5c1388fff3c6dcfaf9ebf36cf71');
INSERT INTO public.contents VALUES ('\x4ec1d6e53faf9120b898c28fed99e1219b71b488cc901d9c0487d8fa5e157a9a', '\x018598da150a8462a9dad12fdbcd5667456c79ba66037ba5459f1801084a5c1a7b41b776484b660da1b3ded3358c0e4594464c764b4dbf02e06d1badc4bacdf33d3e7070f87cde451d12a3651a');
INSERT INTO public.contents VALUES ('\x1d1409db1630380d60e8d3072e8d5c3db0a537ef7fdc5f9bbdb1137583b701ce', '\x01362eeea03ae97777fdc06947f049fec360a203842d05e337198cb7f0108efd5b1658cdbf6339c72f67e772620252f8d4df64ab916d7178139fe925243357b08dbcec1102fd169ba9ec6f014d74b72ee19728be2952cf58dd88ae64a6ff3bec1c3744fb1ed0eb566f8d6cbb5756055df77ed106e209dbb774cddfc5cb6a8a314563ae66056614f7c5950249c4ee88abd5cc924cf7873cca8eed7dbb9ec519c739f1ad7f66d923e72075a655220cfa293c1cc93e74a1784779d7a90b74642304243e80500498aba49d240ce32b12691059a3f5f9f7723ed90b2d0c0a4cd3bd07c4dae7f9422fe59ddacc718393bf07205ffdc7f81a5bd776a0f1241da5cd2bf8e55e9a73439437b823c03a87717080681dd36acba3e0a830be8658bbbae2a949237bc3adaea05d9b8f8649eefc6c5b4cc29ed4b75f413dc03e6e9dae1141349e93caa75a0980e26e55bc6d65ff0e4edeb325331c7ae259211e18a3b004c0ab4c705df86febd3fe74c8e55a3cf0541fb95e4a7a6e713e41c0095fb0f1ab924a512507918bd9fac3206892473e665e0b0103afeecfc29194767a8841d13f419f1e6b6f743a786e1b808bcd8640b91620da792b12177eb88902b6cdf458e1c261bdf1e0a3fcdbd832f7fe7a8530cd9c32a1a20db78980ea0c87b2c7d5f1a084554ceb9e58b1a384d0f97f9e1aa609d507763cac3f6a0f8a60a4302a6856a702746546db14ffd66162fd4a8e9b7d6de13530f1cb9f68c9a393ee27c09c8de6dac6f3f21fda5dc2ee7557ab3d452820d9467cbfb631fa9b90bde8eb2aa00beae68dd7eb5527a87d56eaf284fd3ab122799121f7ded9c06b78a88ca850c30cbc970dfaa3815aaf0b41f59c51e4e530ca5cbb1f52c4fcfc03a04bf44d9670fc3f392fcf371e282f0b7b0e4280c3b0b58a45e556a61a561c0d00037878a9b26160596696e1389bd6c16b8c84fe00049e3d20cc501f001f072a4c83caf3b17ceb7b4ed0a8ddaecc3a594bc05f4b1ac9cc9d1276084b6b1bf5917531c0585ca5bbd9e2727e392f02b08d1e32f99a023cda0756bf78fe5abd63660a4fdaa5c0e403488051118d1f3dcb9accf4b080c20a3db6307a262d11d0ff3c863bc9d2f1d5ec65ca5c1980dcd447a732ffb3f66cb658dc7706a6c7f6c85f437ff2cb6da7e9cb429511384da82e343e03c3145fe618ffdc6fa4bcead0e7bd1ecc0ae3505a54c945afcf27d5382cab55f07313d595559a5035136b7439fa3a488994929803b75bf2a9c3e7e22bb5150a7a472ba4f09061ce1696fe6fba6ecd92363c4a16dd061e12b96bc99973d7f9d2b48ed3cfaa2bcc1bb0b3fc8a78e61a3d2c2382ff8b55be1a3e179fc5c44ec395d3268a099f63f24739262025f8721412cfea46cd6b32eaaf8df8320451d296be33d9fc9309a79be188eebba4b1e6444b6f3451354748352d1017ad967762f083782f341a8373801789ea587d0921ef15e81a607fac2d8d8426224b3f9663d6af18072703ee80afd4deae36f32174d52b49a0391f827ae498908d9401442d4e7cc860a139c7fd93e6b5997bb6c17a57f5aca83e05ff2858a40cfb6f2e52e8713be7c15fad6b432e9e4111b3f5643a3c809ccee611f6060e720c86591e0d2c561ffb1c8898a65e7c97d5db410edfa90cbe4f6360da31b712602fd541eb629e1b7622e3809dbd987ec3a114a6bc2090d97e7be50d575599cebf694c960c46256bc8d835fc3b49ec089fae2f9a80d71d9f0e63179b65072fcb7d16d877af6acdd26d5e29e051232d6adce46c519d8717592791a62d50eda3abd59e1d063e760d9505903927d64d1e41f5d76f65ccc524769e64568da49dc06a0dc0d6bbcbbfba977ca78aac05dfccf4a469eb1470cef9515618fb29417f7dc99010f3b73d46c308b05c476bec81d3dcb8332d2c885411a8339075c633c597b04d1bede79a6dbde081cd4f13b24b1c099d5d353269abcf05cf07f70b5f628d2f211043da70edbeb46b69798d9eafac414553d5a563f4d6db477c45d3522e61bc98d2b10d316765bb32981fc1371db8bd9a0c2ffa6d79afb031350d5d772b3378c51bb4ac6ee481670dca981fd27ef794f163c436dd4f9ea9bf1e3d516012f477286a22f8453315c28e1656f587112da3458c38471e3ff20ed99b7d5371c66ef75ae172cba28fa424d7ab69938b6ba9f7e4a008e8d4f25f5dde1789106cf9428b4ebfb1dd2ad7f6e247c9ac7b4271b98fe58b8254be2efdd84cb6f07ae46002e7a145c6b74783c18970143664da9c6db0ef877694f43ce88653d014f7a1ddbc9a9c62e0ca3ef21f486bb930022c143ed579ee670f089ae8a0925ec5d153754229b03b7ad6e97e14639712f3fd9f6ef94aa7809526d5e5a446187e0b659c07cbe2aace96cc85c56011a93949eae020a4f62a130bca6ebf1ab8f664429535eae84826501ebaa1fb7af12ebf0c1bdd36830640c3d761e47bc1350c052a6ba91f9c57663fb2eb12f15434670f0efd6cc90d766acb675ff491008168d2f4afcdb657e9c13b0651c13ca65071ab89b5703ce628820d93bafa8eab71c4804f9528c54606e1f85b4c5850cf8e6acad650670f5f17d992f929dea27145cf172ef8209c2d82255fc167cd11435ac746afc686d54f33d992b5631bf65203787f41914e9b4662b907f66f2e130ecf99fe141da88681706e8079036f44a065874d0b6a5afbb4772a1e09694726d1b977270c11b6d355d34e93edc6beef5355fd4484be5fab103027327e4f26c17c44fcb4431d8b7a4af104ef3aa443a258a21add891e7fbb8617cc7ecb09205c5e50ecd3e96617e68ed7a2479ca8fbce6cd3d64a6ff2e7cf895587cafd000bfddcd9d5dc67d9882a9c03fa4f226b10a7c3e794bb77b53022b08552f4576deb2c4a910e3bf65e7ca47b22e0ff35398ed558c47ce91b9ed0d3bf9bb7d4fc6587fec1a363498cef0bd53c447add9c37d9e5f01319501577a5929a86fc56863780a40c9ae3ea55624ceb96ec35142c11aca02855111d0c0ada07552a23572aa95495bdc61a3aa882ac3f8a9f21fe4a8f6e8519e826cd7bb5f58e215ba1576d26f53377a6f57fdfd54613d84b8287581ef3a1ed19e3f8d60d950b217c537e304e3d67079d2ffe4a5e2818819d17ded29277e00422ee913506fa131a67406daa85d323a0670ac4d624307edf1cf33c8f8618c3b1aa35082ee4142ae0566b452b4f028ee76ef85d7b0574aaacbaa2fa58e2f697b0378bd5785028a2a6864b034fa8bc7a42a7615714ca58b78c41b7871c3944a8ac5d37714b65960710914da9f10f5a87075ef60d861243a81dd2ca66d434ed29926dcad885012bc180274ee1ca95331023ff7cef3cebd5abcbcd0271b46df773b1782ae3a29ba99290545a04e24add4a89169889418408d22b7923dae31c8fc407727391b8a1abbd9e74ebf0f0df471ded22e30f935d8c72c29b3c7534600ebcc3c3997c42250cd39ae0e3392b8f42bae4fc9da87f3d7540276e300c8243064f95d65c2ee51441236821253198c02dfa06e5841beed4528a8b3f4714e70a5a0eaf47331056827fdd048a22a3b29adba0fb2e273651b2655f412cbe9fb563d57029ab7f96856624859b25119112b46c0ffd291ac68292c1595b4270f1f0e47dfabdcf05d4be5f8b48eb1fcf1d1af1986ecf0ef3d798eded09263094fc24b332b13711335e9e0bd66e26898d1aaf6fe6e27c38a1a1aa6bf5dd51a85c24ca17582657858abc5b07d580624d1f442d80e43151ec78e2dd8c39562b5de98cc0f43413713e6b69eef10b6dc047c875904c3c16b13a8f1b9a49e1137cf7b2f0734fdab32fe8f3c0724ffb6c6b743e88735e552a9ae2c71f59dccea64fd5fea461ba749589ff4d6e38583a7fd16247e50330fcdc6e4c3ebb556122ce84b2a5a7f982edb25c931d905dc93a6fdd78aacd31faad721266d7dac8c0715e38f05a9d90f1abdc53c829ae6ccf0e951386635d2de9348a87edd9945d3fd02d10c84fab3974c4aa8a5265b36c61f7e6653dfa19798156be4665b3334b330538a24cfed471cd58e98d08ca6e13799410914c0a0e2f84fec99a8c8b07cc85b63967020110775f633ecd79be1f371937457225ebcb44299a14e4f010c7a86e0e9504625fd4e90c12ff7fe5932f550a7b83b068d07f22cf6f1f15d9c2d5134b81c84bd889ca43bd69684b874db86b867593b52132b6bd739beec9d2530de8fed617d7863f36fda018f574583af6c7778350b127fbfb7108560c3063c68b4f6695a4b60be36ec6cb2b5e3b6d7c59afb90e4049640919ba194cf65d7755a78e56fd01c85de33f01d6c4c581ad9dc214f05976d2ccb22f00705494ccad1568a43191fd75b67c0f01b32d4bf021a971e2066cfdd73306a10421d56f15751eca3156de170207821fff79d44d0004f5001930f176900f8400a36264d727042c7013762699ff78f741b877e513229078562555665149b30024950597e25360e09182704b0132cd4708deb013f9a3eab10a64811f431598782b7543ab7201101f2ae7c6a6fd2aa15ef13c3e5ddae7b50edd487dfd2d089015cbd42e590ce5188be6e6d83013b42aabd24cb1be23eafbe06323');
INSERT INTO public.contents VALUES ('\xc5aa59fdf18aa2ed6a96e8932a223cc3becde0b3e802037fb6197170152fe7d1', '\x015dbd5e8e1e7abf95f104a032547fb19d32bb2bddc58ab3cd42061de653a0b6ca79a6d0d895fdbc55b92c90316fdb00633813874e3deb918e5dd593eeb5cc86b9ceedb26e75bb8c4a9d87e0a740990aa29895b0e4f9ae3ed5576598ad9894c46f69c29ca8ccce3369de2d86629a59cab558cd5e760652ac591d0f24df13e2be0c053a12af38a9c5e76a4f81a920cd8b3a2864459f5b5994fc797c990a1de526e5c038d3aa47874971fd8c5f023d61fb9cca3073a80c5e3a84f3a097916ed4fe361dee837ad3d1f4a8f95fb44606e011f3c2904fedf94caf57d2f61fbb6c43d9bdd88665d26c146277644990e51d996cde660607a1009a3f13c1c1a17ee29d25aa14f243ea9a105243f489afa8c9cf3c3304b868539f5ab3c6eeb8d056e0efecbbc2c466d0980efe89fc7eea58d2d75c2e88e4061ccc21236fb9bb4d3d2836c56fa3edff10ca2d77a3850310eb84a0e8519d3172293495f6806c8889a41d8cddc97d7b851c7aceb78605b1309dc9dc787626b2cda5c863feea82c20adbb1cb10d915d5f8489b6e3249016a2c6f64de13e5e7a2367a0d650f669b702f9c27fad6baac34784a83a938b634003ddb16896f96eaf3040f0b8e14a8f69420df60e56c48418786ea0fb3c4a9a163472b3919bc0b122b003ccf05846c4f033ba8ff213c2e096a1c0782dfe2de9a756d47b2a0c3f0222b600a3b6fddbc807adb2299ae485e749ff64a3d2e9f7dc99aa7708759fffe3a8a0d3f9d161045d77227eacc4ffe5484e243bb2e5d9f4cbf05dc85aaed5d5a5b72f7e2991e20cae648f87f6d9615f569b3db302fc024bf55c34d87abb17c0cb5c5fe80f7471d206511ee32688d0bc6ba27c85607d80bab50f5c8dd7316d64b48e62fafb090a7e5723d879404594a11f124db0b5005a32cc22297df227f420c04e60b0f5bdf583a1bfc2b26fba62c0b6e80c1a2c0bc5ebd5eb00c9dd047f23a0c004d8211503de5c0df84bc4c3592af1f69c9b74c43623753dffbe1b2ef273811d72b1f7752f62098766a669e8078411d46bcfc328552135c45a9050523028eaeab1d7ee4e1a553b04da757f194b795c5fc4a7995d320b9ae30d5c152afee220a3b95191766fc925e57e7dcb44fec86f02bd8e288d667f84817beebeec3edae2100356e30b0e38c74596a34e40c54fddfc91532fe789ec78ecb0cb2c98908a695b42aa075285bbcf75269bba68cd7d95d06aae8cafa9a78c98f1ca544b20833bef343217fb924a22332bd1da0cd2020e2e05cdda83bf1cd953b4b06700595f197ae53104dfd67265ae213b24f2359f975d37872d7d94476e6c5914527639da5bc135313254f85493826d833435b1e66304a0423a5a4cc8a2a57839697e983f5440d2d1baf8ed667dcb5f4fe6e97eee5a0ee4b45765fafe601b2598cff159a60391bca4193c810f6cd5adfaafc79d12eb335afe975d7ba46644b7db040e941702768b1790e74320c78337a3745f6191620eea4986a66160d87994e61167b91e0985c54066e2743cca4c73e9c254c0277c64d198f52eab35c477a681d52e7e5347c4cf0d68db908a0981f6250a67761af77ebe84721badae9b95088ffbf703804c01e1b50ac574a52b0b4c477be8a927d88a7b5a10493bef182981b67630910db8ebc519e38192288c6033104a3464809e5efa66de3b653ab51fdb0b41b30012c4f4edfba74a9a79ff1deea1c6f1210af68575410355a8f3fa9649868c0238e033e58aa70d65c5ff75fc1d5504825368f3bb7384a15bacfa27e0729d1ff1c8db7ca462460d962871ba395f6ac55605e358872749f429b501915be90c4037f0f34f1178341a5d4f877c310b270200d8327e2a8aa520a055e9e5cdc1ea224d4ded3882518382a462ca2f6746c41ed4f68c310c838377ce48ad90f57b465d67bb982cf796f085a27a9dc48b26cab86e8a9c0cca83219ef0308f619645fedc465775acdfdc6c847539bc4670aa9e5d5ddb2eaa4d4f00c8986bf438258336e8708f8c02cabab5cacf3f6646481da45b64619892cf492ad5f3616964bf2fed610af8f704510c16a86130310dbcb59cbeade9125367829423b0c07f8a7a98e93bcd98529fec710a3e73d26229472e313cbdc735c981a0a30493e1b69a649881429684b13c7de17bdb8aa6d9b905f1db549c595e596c375ce276f94c18ee0a0d3ef08163cea1c40bb79ff04ff12f98e416b620db7a64180c29eb09e116de0d4e28def51e665ddc6a94ac9811097e507cbaf4a09683b07ffe4ea56dea8d56cdebe15156761a9c102585a0fa04162f83d17e6310334fad6c590cf7083a639adbf6b0cde535ef378b5a0bd0006657b66304432337118c5274aeea5a5ec18b214cb2577adbd484df3da7dfeb90fb5f11ef3d3f2a9e4bd334246038485463dd4101139a703db008a605c7010a09ad212a5f2769034d0152070db152533cf674897b625186cc2263e85b5c1d33d66c7830002fa937e8fd2330ac543717acf7388743d7e0de989669ba3a3bfe8aa3da0c1f49f1fa10bf94407fb681855cd9d11f70e9233e39530b461a9eb5111de014d58ff073bcd16fe37027cbe24e79b490b3ae2021d6d342a0eb60941496462b6d6a8ae8128450fe100b7bc12ce9c938367551fb37f03b4d4aefdc03fe54200769e835357a5cb39e9626f13998a3cbd927a35c55f383df107d96a2292fbc50b1e407f5245489c62495eff98178e6c4b1b399c464d10bbd0535791c68b257bd5ae0be5c6b7b72f207992d3d351bc663759f63c8b009db38fe8887b25e6b17180bcab0ae5fbfe2c6983dd59c5d3d95f145a2fdbf0046b56f76aeeb11e78c134bf092efd57602bc82d8a8bcdc82f180654b91f59bac8846ee89203234c874c3df6f1af05a24a6af0419fad1fd736cd01208bc8d61a732851f3da29c1588b14ea8039b4c5d81bd58129f0c94799fee3411c8e3e61ba3a6c079b4af68c4fbba3194de49f0d1020bfc15b6ff47f1b5a5e266a455cf9ab8f4021b0ce3d49d518b7dd1dbc167bf2b0e5f2d69aaeacbfb2b5d5e06cf82f9763bfad356d04ff7271a741c20c0ce54c5b6aeab384cd03e7e682bdf7770629828aef83df73341e9be4c655bcd09f1bc17c85df271754603a8a92663170a0f3b78159383bee328de2a7840d4f87c126d2a9fc0613a08485221923f7f39671a7015c1ea5912433f999f3e431a3cf503fd4832bb6fbed7b7d40f54bf7e3b4f6cc06413dee0d742c68f66a6f03786b1b6096d0233515ac7ad33391cfe555b839fb9bcc332d7830918dc66fb87b4c5c205b3646aef6721e256321dfc57449a0efb5e60d31afb1384b348a0c4a8eaa5813a50266641f23e9d1d6d99f1a60d0a8e989a3685741d013dddd1feee2a151ce7c6b24db11f5db80023ff157769b407ecb0ac79e7fa31585f6b1b4099ea1f2046c25af8f9296b76e98f837d5f614c31d9c96ef7744b74b98d21a04313023f1559d16f316026c2bc775ef71fcc19fed2d3b41fae4c3f38f43c14bf82b9a48aefbb71f3a05df111d2293e3e82a71f70055a261b3d48d4aa2932902e9adfc36155402822dc65a5c79ac8337d2e410c6f2a51d856612d07804248febabad37f6ac1000b1d865f4c0b0ece2630339ae67f49bf31aff22b8c9533da53020f2ac3ec72516151079f4aee753035896ddcfabd971a0de0e0fb3459aef6c98fec4ec4b495dd43ba316cffb1211d5c5bc1734c646c4f7a492b9ae3fcc924090fded7f192cb166e70e95219f3e4e8067273a10736a1d8c94f41a6f68ae837272bf6156aa19dd5dc3f5836a5f2275ad5a5eca2b2af7626214045cce8e056a62d78bf279fa816a5a3682612458419f6de2f6ee6f991d35eab2a9571e9b00b3aaf983108118c08682104d6801e5ecb50a0fb0bc837b82c74601733727e30b9ed7374d937f927701a97610136a6a0ed2e75e85d8d534732e9b540fcfd96be9971f60f74ca59a1286c05599afacbd31cf8d83c13533e9619e9f90054829b27e3c8de588e8757976753e9f6eb46e1c94733a5846710eb8d3c40f1432a9fd993bb4258094dddeba68cfd9b40a6f80da63086b0b08d50576b0482400110fda93fd890896b682868e5c756860d7027dff3a541f39c6cf8278c8f81cc1cf3da1e82d470a89df0fc314e0d6ab23cfe40b1fed2ba6840d77bd014edf68c2477a8d460ef171fbc52bcbf37cef18baa9080cf9d746a7d1c16339df72b304c0448b8c54f2a805a52f45842340b514464833001a4f0014b06e26af20decb29e6eb317cc2a424731bfafa963e7ef6ec01e0ab470c01c0fd5d1046a7d6eda2ffd831517e3e72ed3fd80bb3299252547531670bf4ce28b872214687b95a244e732267a990adb0b09584fbcab193e7d388b6235bcf96c1eb8ba92c8fe31361d184c800dfddd900bf470768725c03f7ecaebb89ab093817dff8d9d6c334bd43c682b450605e44cc08ec1de09adfca675bfa6a424d13685d67566a39cc481b55678068003c2952069a447743d9e418b60846f645576bd459bc031fb59830fa185f46175602bc231a3cf39ca9d8b90bad9fcc3574e5ac440d077692e09514717ecc1e7fef93ede872b4c32fe9a4137abac21ccf0d52e1f087e2ded713ce4e9247d315026e77b985b52b2605256dc11f38063fdf621493519dd4d7d920fbbc4117ac970d223eb47bc3a60eaf89ca987f515922771e2ce90d6f5570b381b7f05a054e68bc1e5a7f23747f40d1d823d9a2ac44373eb768a97e7f5f87958ea67f39ebeaf12850772c4c2e7a6e2a912dbb8d34e616ceb3e3c496c77b1c4f6d6405798f4677e65ee62f96c848615b85b8c7926aa9f5a8acabcd7154cca2d9ea8edb048b795ce714e646ea0272f1e96cf7ee731d3eed94484463ea175d645e90e8676b7990c707935199157bab5bf02b43acd664d6c1953bd016b17f8f8723dc4746cf690f6a73515f88ad3c3a9b6d65ca077acde4c916bf7f63ad07f09c27cd91f8875df5b16860a593950b32159d6afb2b8e9ccb2a8cb8877b4342f6d3d4538a05b2d89388ec0e8479bf3a619f5e746830dcb73d4107aee9eb3cbfa6488dea9914082a055a9c8f5a4ba09e1e42bcb8e847a34f8dd45527183c2871482bc85fe7400d21a9a62c7085a7e92c4ccc35041746375434bcef2881c46c61f1b7f883ca8956f9d2608cfa63757e60e7c3cad8d6dce8dbcf56e2a9b81c8972d925d639d771480ee18ff2491cc561c03c4358c23f910df50b675029176215ddd858f81e6e4151e8ed2dc0b749cdf854a60cdd5b0e500b02a87cbb24fb2aaec47eeffa9a570ffeb866317eddda6f955f0363c8e22f105356be74fde5c5214a1b138441b9d0813e5f1edd2e0bf67c4480b4a7afa9d91ab11b40d1699173f43155f3f102796a8cc349ef4efc813b7c5c652124533388985804d80e193adbd08f786f476195c47a3d00e23913b7ba698adb5d65a7386b0f5e22c4817e34ed1c8aa29c4aad61352399189ab2019beae26ff0990d4253e36c4e8f52d2b4dd5ae2156f9b9ac7a21d05ae81ed847ee097ed9ae2cacf2bcd71e32697a378b5b0840e2ff0cdb03ed0011cfcc28c4e36251c8216d73fb04792e02a7e69a938a9573f2184c4868399fc4de2a31d67a8eec0744859ea923673dd516722489340b3995dc1ec66311fecd70ac0366bd5b422568810185d2f9668d3793710780608b3fb25c16e740b54d23e76a5303433a94ad5b37116aa74e036af6c5dfa2e732f14d4c568518bc0f3270b0a5749e382187ea2fbd5b4abb98b1fd1f41b2f183a36d5d6c2cce92bc522f4d38d658ce1155aa903e7de9156ed94b68fe1ba8c683f01859f7629d394019bfc948781bc34d255b4e30e4cdca95ab66e562d2e878d353396dbb881d9bf10a00f9c8a3d856a461e4d6dde5eef95af2a6d16bfcf509b43164decb4982bca1f00f04e474d9c786602247f016dfdc58274d326540f3eff7d602b8adbdcf3e14114ec84537d4d175076c48509bb8ef1874f11234c73e98b4e17a422e4fdb3119d1a829516c00c17325986d239f855235efd1b583444971d40cdc01b7df1fc167f7a07badab7eb6b0151412cf0dde1d8c8e9f7c1ec8c7bf5472be7808b4b9c2996501c7e40b6f5b07e9edb3edd1094381daffbd66ee5a294f2917c573a15c8a2e175d14ded5eaf74ec039fbc213f69160494494a09d5cce43f9ffb834281a545eeb23382dd28cd6450e287c9f1717c43d0d2af173d69338fd3700c866af4616d1e75b0aecac6971fb31dd68f9bb0dd90162a469b402758526b2efa3fb163333fe6049b98782ace4751e66dd0bf4ce075c5999dc63afe658eefb88b1e86df4e9d3be211d7623a2381e3584964d11267251e1f6973e3e44cea89062870ee69ca11b5c81381ec6cab70fa6765066c00cb929a2e7acb22618950c2159201f883800e3c3ae4a2d9fe4163efe949e07f0caad2322a1a22bf70dd12bdc7deeeda31af9cbe6f8a764f42ba0665d772311b2aebf7e7f0f3d9546d0e452ce18b8855299e6c60b58de26e2b1610535b822dd4fe9d88f94f089da856538752e1d41d4281ce32757485878e3b89dd55d8ca935aa31702baa559cf4d12adc49f12d284e45d30b691ec64654686858f5fa9d68f75a6ed59ffdfabc8b8b0cb8cd08a7116fc43497b8063bb3540de73687870e3187a539a15c63a75c57eec35e55b53325f9a3de03682f701f1116ef7773785816a0474c24b580fff3e804603dfb4a1dbddc8c0a380b3d6b8295beab38a69ee97e83583caaf371a2259ec5191b8c423b6cd3576ea293a8f799809f54b0a641362e3dd064af86480e798aae85b3f3fe16d83102324f39df68ab87504e0c74c84289f8dfdd08d208a92fdadc1020a4c114117873d06c805635a4e117376a1e101e09c2f51a9ce3e4687d66775d97fc920d0d870cd8538c1c2cb88e5a46e89d6d518191d13795273ee444abadd02a36951b0248c77671d6f6beee8a97863bd3b966e912884ae351e2223f205959c5d215de237a72f359e6420f63117f7c23b6fa527e6f42916cfbfc89936d7c420ca5af91ff057bc7e5691390cc1c5869277fa02eb9c9cf7c8b0419fc4d3081a8532c53024a633572d5c76a7929390de8b4281f6277f05edf0d1fd3de3c92581a706f3ea4f39b4499be5e1eba10262efe56973ddd98c14de6be376038aa65e4740e2dcc4fd136e86b1b5f8b562ef120d03c0bfd0f740858a91a82aa76c61bd56a4df20e103a12491c7c3526c355e4b606aec5c857651b81daff0b525847eab4a99a4fd3281ee6ba9c982742278ce19a1b5f405307b0f85dcfa57a362672ee8f5bf407ac232439f991b14424b7e4ffeaef5b8e0056b959cefa469004627bbf03f547595b2ee2295c847275a3d52e4d31e368686ef2ba2b149858bef279421fc2ac8641e5bcd038f89e0c8d19d3609834a5b8dd57c8bec9af72795330add95075908877ce59945a1b06bfc8c7cbb3f78d68597df0fdf21551b094203418d7cf0c201e1b181d39cbb3f4306a495');
INSERT INTO public.contents VALUES ('\xddc6eec3842f3feec47c6a7845309a65dd72690f3e2710dd21ce7d80fc2e151b', '\x012ddbd2470792df994fd40b202cbbfcbe2f6ce5470ab73b7271c488625c72753f1f58290a286c56e205da7d3b5c40a56b1c8b1c9f2a3637272ebe22fcf534ee7b6df8d3bff908023e96fb9ceda7832004ef9ec2bd049960c6b2ed6bb2d060fce2ffa201312d2ee9a26e7856dc50e900124cbc113520170af73909689303380335292dab0ee3e0dc8ac23c4c2fb63721b7024f9e2633776937a9f28428b18d6a5fbc564269d8bfeca2f8bee8b863e625b80b217d0f8a1cadd4c39a9f69a8a9fd6e2a335cd7dba920d6719363b869c5b06dc9fd032ac515fe14e3af6871bd0eda59fd122656f187f2bbe6f15d197eb7a8b67c804eb46db0984588a92dbd83f57ab566683604f4504fe3e265ec71e760d39631197e7747cfdd11e9dcb6a9134297cd0244b63b47e4bf9273d0d6fc097287a608c5895864e118c2ba195e2bb43ad50dd2ce5909fac8dcf4763f51897e5b0d8660b18ce41695a74934f2df4c60aaa215d7af919263437fee3d7f6c037abfd0188547729a13d821f4aabcc8eb512cbfba7ecd27765f6b64c1fdfe7196ba08f402f28abb9a1c5b5a80c9f5d8e37ddc9587fdc0d1ae3df924b9a58b96e9561f3f3c66c8e0e67bdf01f527e718298d8acf32df953e152d75534d7f0fa645a12ff233fd0fb06cd53150b7c713dcc6b013fd8433637cd97fb1b654c8573f50ebfe7d1371135489cb0243f06241740808468157313330f982da3b2fbffa8da58a7b719fb2bc039bd1db3be3e2233be4de3dfec688abe175760d6cef8bdac57a53971c25fe03d846ff84d99bceeb07df7eeb1a435ea1efe82734849b36f72b8aab242703bf8f4e83c999918c267ac49c32f5eab5808f9e63ea0b6f750e1eb61ff60c862d2ff3e3003135771c7d7ec3d84b2efa1ef7f08aa4bd45c616f39c01956f44e94dc3239bcd8a2f4a1cad6a752656db39456d1137cd47a3e2e8551b735691f6fe66e01d274b6ba8cd24a3b58028bac7ef69d1c3901f2af3d17c28b0bcbea8f48c70fc7fc216450d896663bfd4519ce7ed5697ff9dadcc75ddd0d3be617a3483b1fe00b3f8732d3896d3c4a84831707c13ca63fc3f92a07ec330cfb115b9557cee1661e21e9682eb1e6abaf5dbf7d049ed498f18fd456a7acef86aae0d023f10ef4d8c1f7e09d2d8949f649fb078766be06427502588f71750c1468cc72759254f0477f84cee565c631787d49cdd6afc1b020e8148273010b774a3323c70bc0a9d5dd5c44d0bf1e04b2c904cbd243f1b4cc3891846e95ab70d3c6ca36fae65e7e0f13591e3bc1a94d2d3828dbf20190a2bf396d1f2dbce1e060e397418b8e35b81b25e4ec487d8f7623701551de80bb10d1c68edc3f45b3572917da2aa369bf270900308741eac448c7d8e1894309d07ef4f34c74f52f3abd35fe69f1639ae56979f6c8bc96e81b58da622f5b70b9055deabbd22d16fca22891607cba8bb29cbf076e60613cdb634d7383d4ba524d15d9f77f98e05c825683ef1fd3fd6b35b4cee389c7e0d7cea81758534e84b3bac942c11d284618f7ef9f9e3912f30b15f148616d607706f73e9207b04f172192f2e13bc59f1bd995188a9e80f4d40d10740753c3fcd424d81b07e51d370672187b71c9b4080e144f017b1c810dd03de5c577cb28106324a5a2b1296e7da078e672c0548a49e3e3905ba7b517e0da11c267dc0c0088336f6e2cd160799be89577dd1c2707a298b26d00da2038c89d4dc3943c96898787a92f09f2a85e03001e492565a52bd9786bf5f24613691a5b7660041dba9dd4b51dab296ec669a5c21e9c26837115ea54fa436beb04320c8dae8749044c5025481d989b7c883699920f63c2f81846bdec9f120823ea0f54f41dfca3eec70007758079789c78dc612d632ab5296907b6373dd335f96f026b0b104d2c57d9530aa11ccffef98e9104c2e397b37a483d11c7c093fc5364efdfbbb3f2680265cd5b2a60d36e1290e750f469a2c2c8bb534ac7567d6f2b7d7a87dff87ab6732067a06156e97cb11a88e698d46f4318a7ab55c75d790bd5ed21bc6a02ca751bec22755149f73a575a4daca5b80678523bff05b88448566fb1427659741a7053a37615aa5e2a21d657f7cbb1b0bed7767970747a6de70bde15346998052d13579378fc5283ee88367433bd0b3447843d1f5fcbf9a5f790e2700ce4430ce87243bc5570222fb32c1dea748db869b38bb99d9b9accc0097d1dc87bdc07aa275f8a0e6acc56388485530d0f7fb1af88b9302c8f506b3e316a3188d82edaecafa0deb435aa9fb33b51ca9620fbb679c82eeaa2d7aa7b2f4661b92e58e15cd8d92d2f9b3232894efe197a07afe98fe2692496e7b84c6299461a00ee925aa8fb4a699b887b31d09fe48f06f7e1f3fb2cbaa08f627e403e8217e6f8f0f2993039736734059eeb28fbd5d91389bf64eb5fcc2b4e2c23998c03663bee20b26a303d74db949b6936bcc8810a7c7fbe13d918376397113a94444b49c388b035642ab4011dcea4bdd759eca1720de186f5e20bc4399569a5c35bd91530d8d49b3e7ca68843f4daf59d30e256985a61ebee4ce1d2e8ac4b344939c05569240f81dc805077a9699fd63c689e0bab81650473d751e79667b5474ac93ab1a66e61d036d61bae6343fd8d9df394efd855de95eeadaea3542902287ac4ac835f6383a7381d9c507f2c615c446c030669c3733ac19ee17775a9025a5f21064bfd39f6e57a4e682d70560858dbe7849c96dd08454acead718d8e6a8054fa49e37f4d06867210303de80784bfb8dff8f8b4d3a6c3e6fdf926ad3006f8d732b99ee60a7f57aabc373e5deef7d7bb29768eb703758f7050430026e7648b2d9c35518b690940752f15b821d9491288773df23af7d226e2dd78e8901b4e006b0e45a43ed1b26f21286a52e693db903e1401ad2c95d96e8025e9ff9cf3416017771c177c2b2e3831dc27e51756dfec97f8d25c896c63aa61c1e0b91628b65b2749ecfbdf7e7d54c882531863efe1ca907ffebe1a5054c324860f38af5207046cc8c9c4d6b119bbb58887054b285bca8f37a5a366f967b225635e66cda7c9cc15db8f6693973157749176f51168c870154948180a8446690856cfc87548c5648edae1ce094b943412b2bca4787f4cd33a5f8ecf7dd6e1d8c2f9d522a0950285675ee57d0abce9a5613141907185718c20df2abd8459ca62664070b45dc08be4684c9a7c52cdff1b1591b52bbfbea2ebdb977fca2ac35568c2f5484743b6ccc505564d3d3def810bb7bb7906c09ea7f01fbaeae962d6ffae463e8d5a89b5a71309803b8f4d0723e76643ddb51fb804d7833d9037f9fa377e8bff177fec76ea48ef30114062ef24e43fab4f4d4af385b41832e2f4697e9363c676b9eda957911c6c5e6be9eddb238bbce05696ab071d41318cdd937b443d9c8aecedfb75534669214ca42b1523599041f82d371568488c369df86afcb33b08750d454fe431977b05ad0d09a3afb58c1f939ec058982e3f134175470fe6c442e4842364ae1dad3b61544dc4cbcc0266e7c3e1fb287c87f6018183b7161b788bf0a6f5c39769118b7fd2c0f97bd17551fcc27897e45e4b7676205caea2fbbd40160e398e6745945ca34379bcc030cf2c51bec23a289641ad8dde0922a6a0735f22863f8ae12413f80de7d319a15f65cec7c5aa8dfe20fc1aaae6d330acbe8efa0c96e7b460bf119334cd3dd3db78d0eda11e6908bb4bbb40da906c68a31189be2ce4219007a596b815670751b337c01d0162484b730d92632dd320ba36e8220af7dc5318a650553f4f1f20c263465a6b5c0c60096658f99d2ebf4713b99ac9d724828bcd21455012a80450078284fa6e7e49767e61465e1e35289d15d493acb7c938783548b166c94a9c249e16ce75c90174b5f52d29e4c7538a3ad855c9040715ffd5daee27f3eb233bf37db3eaafad70b5208d6b0d60f1f7e5f723f7bea89bcba45a9dca43fd7887be410eaca94da4b7be5ff14c1e3f2e3d613f5abf3effd9c63ddc4e548cd5fafbb5955f3c5ce2cba9d489df7c21ca78b4b7f0b68c8822b3bb621d21bbd792d082e3dbcf5314bff1a2690b9c7a070081acf73a8727585b29b065f64970d92ae6d0c16636b345f29e63a6f60b92a0092625dbb9d1407057e6cc0673dd50db89a237a07692ff546ec086ed6d2ea67fb32873111fee985887340aaa90fb5e763cbe081253aeb42ac1c3554ec9054253c3f65fab2a89f0b259eb474d644e36b5d452e2a53eb0233099e9bb3a266ef854c3b676e');
INSERT INTO public.contents VALUES ('\xf386dbab5c70d2f83e126fb0d8095a77322ab6c1bb9792efc12da186f3b0ca32', '\x013c250c725b3aca7aac6e0623981b7c33502aaa164df124f8c0517fe4ae67ebdcbd99a87ce4052080352e2d68bff28d1f7a5865ebcaa531d6da0422bde04e69d40ce37b640d0fa374102a418f2061c153bdbfe97044b0f521b3026066e42b74ea14e41b604165dd5a28fa2fe9ba69dc8a96c1ff6e726e08dccddaa7f51bdc9b4dc0f4a3212ca3ca6d9b80309b7056854b4d3e58469121026647b902901084dc575e3efe79a0514a5771d7213839f040b6d01c4f69de3d74b35b9367bd0c93686451629026054a59ae1083a313ed44d637e51ab23b5c54142dba0ff0b060b4cfc8bdfcea4a9ab1be7b79cab2021787f1d8558db718f09ae18e1f1781a007798d470b2e3f8bcc09d9c81880ddfae4b4e324a806b271a46d453d79d8e04945d4ad01cc45e71f980b4ebd6ee6091cf8ec123f8eae58f4e6e8ea3e48fd25e751847f00a80ca7959cded7e96310338b178ae3b61d0e997e2aa2d8048b6f7ce62c04d0aac1e74b14dc13c63c88421ae3490c995219c72dd41a9aef929c7f8df14cb2baf88d543b8925a517a5f1623641c6135c8049db62cac7dbcb8118db52502ca1e7eb6f19add4810acda6ff27b2c09ed8d8ce5f2af89ea71b37155b8b7cd7dd551853b953748ff19369d42c6fea39fc5cd7b712ea9ae1dab2a120b173b2ec4ae54b2370d95aca2333be9dfe65bcc1133df9584c277d0c4ac8eed5a3223e66c9761f7a73094405c26d91a0983e74075dbf26847c867f7b07d8e9a72f60fa2727bd5309684c12469e6104386d3e534e2b867bc7415a6262c4b44820ceed7755c48e4f5e8d7c26b3d92c3a9cc714622b614d56664195be3a231a0c9e26546ce578e88066c9e0f3bf275cfeb281182b89eb13b653e494ab45b37d4f834ee7b6d29be9879631b7a46344d75dfee0b41387842f1d3d57670f5257f86a257e10d736442ef61db42f4f01b7b2ded92c505968731ea633440cd683ad6ad4dcf93b51865eb26441b2e5590481d89ea015cb1f93f608f18fdda894fa691098c3ba2883ffe579e99cb756e5fbbf195b05385fcaa593bd5243f3f249ebddba961b48fb30b396628fa15fd7fd68bd9d05f24171f469400094270f6f253aea8bdc325a363bfcd87064ab643ef131bb7099d4e08d3999a14069328d7a5a2942c2a2f042b49682b14f688578bc95d55f5dac4ce62169a763e182cc9752fbfb408abce312364eb5f624a1264894b9a4b9c8e9402bdb38f5557a0cc2d2c6dec0953e89f87546ebcc2cae9d75bbde6ed7097e90f219da2fd42c2c22b311574e45f01f258365190f71970eb238a20fda2d5e61e2c18f70feee750476052c846c2c78d43215df17f0c518898f404da2180f8df88397477ade485563a428ad90074656f9bb4a6b34e153da0b31eb33580f07534a68402a3b68df8f2769cf9dc469d45d4d2cca17d8241fcc92c4f14828f9262b4600afca55ff0d17998444e39131f1ccf553732547cbe239b08d3be0d33d3e996cefd504743c08910b94b3ecebadea744bac6f97b8904492a2c27c4c86e8ea78dc9a5c95097c44d4c86caf432297871f7c1679661adc8f083219008f4810154e79d62f530cc0212fdff7cc43ffb6dcfeac3e363a149aeec212968e3894b60f08ede2c7b6ac6c76e2a367fa517a2e620f166293823a21ce940eb2f6d5cc747ac3eb461133b8649471bae2923d33ca2c7ecc80f7c65c2a1c14cb3fc3413f285905e525e0be67f7afaaf3afe5d4e73809f1db204230acc171ae5273884d35a49bd5278a2360625e36c93db5f45295bac486126c44fceff2f4060bcc28dd2c81cfde3b6791f04c4b8e029db179f554c142b121690fa82b982387ca751383e8c2b009b49fe79ecbc10949873ae2b5c0066212b03dbe870890ff58a3a281dcb148d4482599c86becc14f0f1414f2c618df881d3f019b13a651e495a6e40f61916b5125cbadc275775605efaa936ceb77c38839c1188da3d835b3fa1d6685d894f4d146ac20e45d7cb38c06b882db5061b6fc8693dcac2e63942dcede975e0e36316f42d3725df1bd7f69e311e939e51bd2f8fda70466cc6f1ec31d293b41f656c6c3f2b35ab32f0b80a3e43cee29ab402f91277518052190da064ba83c5d46211f98b26b4729d0686ba6cd423b833ee1cb6e237ebf45ccb714da7e2e9174f42848273e3e6729132537fbfae7b598483601848bbf4737884f22d7557f46e17e12c374eb8dac8bc08509503e4837c8c780fe40f076eecf99fa65be2fd12a4b4657c56c00194737bf5878286d2dfa30d41fb84d013c61c1b5952a0e957f8e45c8d65a0d749dbf7de78dafd299b74351c4e3f5d05e4296a166acc6f66cedc21ae38181d738bf4ea8e4572e53c9d5a6a584316d5e45d9aa07c3543241571d912e1e80c3166528448934e49c60b4a963598ae32627e2ad9c8510b5aeabfc9134b80fa58280b9108aed430ae79de44d2d6342bdfee1cff35240ec501e05e0ba042155bf23b6ad22c02e41a8f3c3f3f15638c707248910b51126d32554f8b4384ae5a67bb4bd156375c786044b6dbde6a3881a9060ba82c111d1e136723f8a309b0ff1e23b346ec076e3bb756bd61ac997bebb8434eb58ee4b839a7af1b7e59e6601303ec43c2bfc9e55a1976c4850ff43123d1e71c2a11a93c961e8c9acb7739a9b35865cc4e5640c2b318487df504a58fd578f8d3c0a29020ffc41399c42488f87fb06a0106d8f32f290d4156f0fca259a85939d7c5442739db5f25294acb7b8812c9457bd4719d76c2920d8c6286da11c91fd9015939e310ec8fdce22b347b0a1c37be0362c3a0b2bdcfedf58b01a6aa27967fd7c7a1cef8f7cc44a78ddebe0f86fcbb6af6b0febf379478a57b63b6b662924ab8995b3638bdb620ca0ab04ce7640ee059048bb8840ba28a2d8cbe7d65c5888c271b8bf7b3599659d0bef30d0c3616a652c69b9e17b458d4adddaa12044f55034747c2f958d510640765fadbc1dd614081f8044cdf37d0c917643779c0bcb4fbe3057e0cfed7406990c71bb8c30594265f3956ddad3855e164ce08d676cc83267abcd1b45c70c89a6b50db67e5affc9fe7bb03a019b93534a7dc0f09fe621625d72854de4a6f07e2baf7f1a313b72a078820d872aba623686bb3955de165f2ec6acf9f6595dea9eb542b2d2be71ce5272e9482e680f6dd2902754ccb27d5310ee48bc02d451aa710435117d4add3b9c0e71513b3ad6f1a96b51be42dd08e9ddea157000e225b142a2b18c55e079fbdd0ade7d232892f7e4d5816099101fb4ae45feb0ba4fc2240c25eee7ae138aaffe1930e7efe962e9bf83d5ddc76b433a14ef5d610da0264a1be1d1e2739fc5c3d25addb3dd646e864ee77ae85291a2d7c06b22608f6f081913080e7e65592d5c7f461d11bb1665524e128e34c889da80432e93cad3b648ecc66d9e7870ef757f19739c1a545d3debf00ce7f675742d9af4d0e07d02445ab75c92dea06c398c8e72b31d80475915adacec2a2bcfedc3182014cb864cf31eef64e1c6d6c6823ba4ac754cf1be75a8c45cd9c587882b52829fcd219946b316ebb506a5be2b4fb50dd1c27f47a913542a111dadb96ae4a472f4f625e49fb4743e720cb622b3deec2f795a99108ca38ab69b8df22802d1b1f8ba22f17041f4888ee5129bc58f2331ac109f1544d89787ad4623a7eba85e4af2c440f7192436e6320e57c08f80611ace021bd09cbe77750d1ed5da277c2cbaf7b886074c18c92331b95cddc942ab11acb04b34bc939d6153f4058e12a5fd5a28b7bc5c5128a9ccc2e6754a9cb21ab40f012125239c8cbba0a4bf0a6b055701dd0e43075cbc3a47e1b00df909918f04d074392df28d04d76bd3253c7c790799c8603655cba7fa473b9e015be2078731a2d5f125a4556b7f45c92e7b2de410ae960c52387c068d09df358aad601b7abeebbbfd478f66d35fef538f088567f276d541ea58fa0349ebbb217b5c7a002a44bb4227ea38c7c47e5333d8d0772c6bb319de93b97823fa10e94d989f6006ac91d47b7412f74be9b802b415577314257a7dab37312b70051e041cd5712c228e9e92e43cec6905d1b4951f21e3f267f1c9360741adde2162cf5dc5d8dbd41803e101373f122284983101422fb403e1233d84b4ae839065fc28173c908bb1a538043d3ab9325c9ae8abeec9d1442bfff74cbec468868b4a9f9bdba5778a6f22b53f8d5f0b16e7629f0b40a01fe09daca1562991c865162371757d857a2a40ff637062605c574511645fe69b18319f5eba813dc907c5679206506749c37e29f433e85e7966f58bfc68d9c76b59f339d3887e4359d50b6b42e6ee9bf97292c0937518935d4da8f68a9c7676393688c5536685c0eae33d12dfeeb7379b32097486c9a627af80461c5db85dc8c8c46c048e71d293abfd5d7e0a8828ea650d6e8690c2cc0330c17e29d4fb635f61b52757ed475301c6e31775947dc6ac781b1fdbb094db12e8f2af7bf8edaa9bba1af42a2cd0b4cc296f355f095a22dfe3b2c3c1d744f2025968e385cbc83fb4e69660ce69aca3ce7b3f5e43c0eb041d468a8b34431b9b43c7ab9bd67ed0000e4117777e6082f1be7b172e8f3c11e9c0a287f34b3bed51d118d00bb98c47df9c92a3b888df067bdfcc60253cc2739d466acde4d95d96541ecbeea2ecd36c2ed1b8a55329e1a7c5d56135e32b53c19283c2f1d8ce6a33236ed96f154c21aedacced901c76a6454f51ee38638de61b1b2ddd14c1017a594c0e6ed56e3bba4fd6e5bf1abcd918ba4731e37ba9a2ac2efee042dae805a48d0dc449e4388398e7d164c3593e92a411ae313a19a11f9232eb4460d8e50b96527117ccecf979c8874b53c791f30657e7f22f660ccaacbcb45f16f127d815059d9490e3eb37cb0e1a1571428ad57e8d90d86e047fe3b791e578c410bd9394c2159f5de66e4464da9b22d6d728c401656e02db018b574a6c37d54370ab5168299a06eae60bb4cf7fe12e50cf5b6ab9c0d6737197f422a26bfe07b394f63cbea6b418629666ecde2347678e83a4ed3382aafbbc461b9da08f5d83910e3a0b9332830b6cb9da2787c542fb63425573ab76b2bd5c56c5b85e6ac59aca2ff00dd7b874a1');
INSERT INTO public.contents VALUES ('\xfb01039f8441b4f55b3350638c762fb0195e4e1e102391fe2d794c37a767c205', '\x016aca9e14649204559eba07ee9cccb84821a0278a4c4ecba532edab129b30939aefe47fb5f14a0d92d3744427b7a3fc51bfdd1acab7230388275cdbd3e016f62a521300e95234f856dfe82dc37b3e8ebee0bf484f219827cdf211133f32bac85bb6029ea898d48a802a96d3701b972be1b55dd4a3d084b45c701c2d8c1fa6b7de08c6844de1656f05eb1c940fe6f8cfac3b9a82f9932b808e27304914dd452067ae83278579970adf112f3cabd182727f0b2ffaa607aa98cb516fe3f855e58f2e9de1866d7d2b75c0f025aa96fd86b6dac5bc59d569653f1dc4d85582e9528192357c01bbf550459055afb80266b000c70e9a33c496c1e71bdb159916f1a914b48b6685c2d4e450a9e6');
INSERT INTO public.contents VALUES ('\x662c921fd751d2f139d19a5ecdb85bab1d1ee7d9711f3d33ea8b84bf269c980f', '\x015034a93fcc166b74a6634aac8c6235cf33390f20606670985da0663ed67eb6be5b8e398e88dac419beb3a5b4d4bdd83f664ccae4a517757f9be3412c5e1f0b626eb095205e77e9818b077d076ade0523f63e0b675eb8104cf9313486379338e11673b2f9d43fe13f1cba29c3254ba705d3490195b8a8fb99865da33578e451933431284240ae212ea9ad21eefd90a00c73f474f5d41f5a4f79a4921b');
INSERT INTO public.contents VALUES ('\x1859c164ee1105ed432bc3be169d88a7fa3f145ef3c7ee6ff75c7e21f2615ead', '\x01177134c41232eb73e9d953ea119e2887f340679dd496b270afbb7784fcf70e00fc26ddc4f76eccbfb93226e8c91f3117c9aa23fde15f3e19d40a31726e27092354e4c077d19a5a47ac2f085f3c15656f1f198498b1ad756151526f20ad97598ec8a5118c4b0a40536d21753a067bc09b230c7705a9a9b37439a307317187ac05b036853744c4671a0662f391f529fa592c3263ca8cce523d5ca4cde0942c6e106115932b15df31e07e0d7a141e763b8493d468eeb759518e5acdc50b47a5c19a0013761dc8900688b2d8df113ef896000c62da4dfb570c73a513cc40d953f71894f25d074fb133e3449b50ba36c93c941d887e');
INSERT INTO public.contents VALUES ('\xae1b359422f5ce424aaf223812a40c8cb70fcf744e019b5144d747f308126d57', '\x0142ece7158671c856de0fd15de40fb88b814c6917fa4fed589955cb7e157ce00f9a69e684084a76cbfc339434');
INSERT INTO public.contents VALUES ('\xf221940614e5d125f8f227c8c166569b42beb86972ebd301c9e2eef015ddf195', '\x01f3af79ffad8c83d3b09852d94570c34450d063fe726a699292b774df5e1056e918a62aa170bf6dc0a7e07db925a59be199718e3f3c181127b98f5d6415283172e72f7304ba29a3beee004b2f8a8760e70b90df044e4f5f3225447a3264f9339c634b3114b34b298c0e57306e8e6be983966aece1927ffcd912c64ca45682e46bca0f8138d284007a35badb35bb50a8e2325dcbdd26a60d77169f9efd1410d82046668c12420b2a1b4114d67203b809d46239a9e439b55f41d8181c7eaccc9e49c27e1fa2bbc7b9932439628f02575e97dcac44a555563ad3b44f9decddb3f55c540efca0c372a5d0c5935f03037d2d9d063bdfbdd77b1055af978129e6697850d17be2c9663441ac6fd10dcb24f087f31de0bb4972f012150b268edf8b56cee9c2d3dc51b20997520bbdd4972915f87d0c42cf1deb7b7049fd00be292a8d01da16f2973f6f8e2ed372dde980a9b9d45d68621d0db9d6cb471fc09aa3573da7b8503523c887bced2d276f18c98054aa213eb3ef8b1ea9bca8da554bc3ac2b20dd6b11bc55977f11ea8ddcc3a71ed3e867dcf208367ff9f958a7cf0e8c15a5aae1cee21ec47fb5d9275fd50cb30551cfeae0fbea17af321c9ef79e7f3ab0e5bd40698c7d1e3a');
INSERT INTO public.contents VALUES ('\xfc8b1250a6e6668f28fa3b3c77d8f2b59996668f175c37bc6cf43229c1556b84', '\x0192c29e8f31b294e2c99a7f38decd50bf999cbc55c358b866bccfcba0f25d38a6a77e5bc66a074ac4db');
INSERT INTO public.contents VALUES ('\xa6ec117dd2b4c6374206a1df319f0ace59cd93b958e11771a393383d8053bfab', '\x01e261d546d3b56c0a15928be6b64fd3ffb3b3ed90c3e4f8b4d91b636f8d5a08889c585eda514dc3e0ad0afcdac63ccf83f6aceb2958d40d4b22258e20476f9bded00d439d7958eda654cb359838168f3c6c80621bf0cf661dd2c762b8df0addbe0c5b5c7fc2baa7357c5514fb026e87796274d3d466147f764286c608f09cea6e6cb25a0a01b4dcd153f30c83c67e698b06d5d7fa4847924ec38a7b1a0f4d122fb07fd9a9b5eabf04200182e33cb7beabcc32922781aa82b7a35af8e4a381476e80b17ec56dc5c244100600f00f76bc6db191d0a8c0e00fdc5d741083bd93a7183506529478759bfd0f86b7e13a7df5a2f1e0e11352f62a34841bf3f2e59c86d8c1e7f08756ab0f485b9171199e407614063089dcfa4be0cb0f65446d1b822ac66da92ac83aa4f8972354b2165a0f9c70e214a9d8466d24053d91372ab1da1409d2c6969d1eba8e3d50a249196cb682f964181dfdb53c8fe406bf18d20f368b07ca509d958fb49e38ac42c624d672b93856435860bd822cc34b0a9ec34f006e84657f7f94400ee8df7a8f198d916635e6ab3036d5c91ca900c2446dc8c3f185436e9f84d55b187416d09aa5791af05ee4310d6e49cc78d37628553ac1a6788f21410f17f6ddc38e7a0b7b6d8f68bd39b5ddcc44605ca30b8bbe9a4171271b0381c444129c976eb7cef44ce05c0d4ef54d9ee26a5c2c5a8a4a593a68cf92af3afe7da600371f6b10c435cb6bb86711a779b3daa1815bf1b882763209eb0f92a71415e39df5d7a7d084b3af63d0853d240f8c3a0560cf1ba4e003e8a0c702de99b695bdc3f8ed84210e10235c92776669a77ada206c2aacb6bf5cc40bec65ffbe42448d4c37b3c0d472b11399a38d57f48e2b5feb37ea5e4324e5f39a15ecda5f514b417bab3938fc75f997651b1abe14c17a56cec83a19f42aaccbeb35cf8d72d3eb15e9d9fd9c9ba109ec50572cb978002d6e2017accf2f3bfe60499d2fc3458af5386c7e884d4a7a4963d729c637b149b1434e626a33de2f526f457b919ac59c1741cc4555c4c59406e72353029a07e33d2a094430f524547545216331fa3ba8f32b1cfa34d6db2817fb2537847e478a17ec5d370d3c58a31cb2d17b657b3ea8731ab711fc71dec20e1a447d3de7c39bff7be667e67f80855d5d8936834f4c7df91556c36e17cf4f9151dab8b1ef4fee5e447b08a8bc83693f98d6046bff61cf93033130904952665eff9bbba4161c8c5bb57941e9059f19e8a7ae710dde42938de7df97e279b2b2e313a1592cc021da1cded48e6734dff711ca633f34fbe797dba5c4b6fe46b8fe6057fc8c4fda66074c42f7ea651d249d34fe96f6b24db5d98044467b468d2b6d4bdb53c909a2f7b9753a3da43ffe14780f097348196a5590c2fa344dbdb2e2cae8845d8605e5ba1873d1f3bfc039f25beb85c2982d81ac0416483108b51f99ff80f6256d453b24b337dbb8257cc436c599eea0b409bcd97cbe1c1a9e98e28dc1d14f6d0c3056b8ec85ab925a53b3636669531cb255f93f9cd1b642766b8222a8589bac6f74bb6758b27f78d3d575adcbd35bbb0a519968da54330d4ac5953dfd4d24925121047da92f2e45069ff3321e475fd3b4dcd62c989b7af2747b653f7a1dc3265f00d44b8f5714130385d3b471c2594ab68b6d9d5d7cae224bc1531874830dd1d388580547c45313f1ed9a2ccb20379bdf3af02a5d4281bc196474733281c248573ebe0ee7fb79f0a2dc1eb17109472280a76f273fe9da75579a335713cd48287c438fe2b05521592b6ae0ff652e6ebad291dc0a9b29a5f6dd5d9c7edeb30430e2bbc622c6ccf0df1203c4909489a41e3cade914d9bdcbc682fec6e02fe3b8967a3d4341c57ef28943b37a97d5f6d482452f9305e34b72e4583914f741b856640edced2e6877c39972519d3f74b461cc5402ac1dc6a4a885ebb93a6225a3cf0121bf0f4ba949133d1cc26c3210182f5ef88b2fbb2a7818840ede9ecef0e6e892f0f1456007d679ae1dfc81e2552216b8ba38f1f5dab21e29cd262f18b4169ceb5f4390797c156914ba640aa0a65e9fe5bc92961b0071559ce24523cf4f2fa932fe291c1dc118296e8c1c943586577f201f0caddc4b537e9363525124a10953827392e7617ea2395e396f26518b6b9980e7f0d5fdc99c2f8a57fb3e4b9d827e343452c2a8a681a2c707d19e3169cc300a9196075b90596058f97503cfc8449f14291af14491a4ec8ea05e84c80a091271c3a7b11993dddc132395c7d233bffcea2a98c6b8f202fe4fe4aadb5f9db1785e4a885cc44c4949cc5162cf63bcb0978e82658ab1c4b1fa06d4eaef924d6d180f903bacfd882300c56db95d26724cf196bc612c103d063d7ac1bb6fd00c6cc7f0f990f76d6657d49995debdb19875ffd8c63abdba1c849216e28350c39480fcb27f44fef21df62d46cac807a95f312f9334d81291142a3bdbb561b602d681f055aec651a320ffb089382920f6a40271948afc75fd1b388ed4bde38f03c51074686419d5fa215b370ee66a21f0184e28cdeb70dfb06a247d5ea5656c5aaaf8d9c173838c359df643507cddcabbfcaae3cc39a10bf9137db2d3f72bbae6195a51013b86ff64d893f9a38b8a5e0ed7dd470b5590742be85d02591ce9191e252efbb384984145cfda0523a38e36be2d4468a500dc462c63d3be17eea4ecf485700c7119cc9da6606ee84e2a27dcc71bb02dc5eb3564c9f57954035d0c3443ea733f189fa86d0b2eb2eb3075c70566d1ca2e430e517b546d218a19179106a0c4faf3f7f73cc7b8631cc242c928be575ec8f38902e27453cd5e1a81fe5cf55c5d1acf');


--
-- Data for Name: controllers; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.credentials VALUES ('\x896c5a214939e4f42cc8d21ad03725e98807902f33ba9cbccad1a6dd32083324', 'user', 'admin', NULL, NULL, '2026-12-25 16:59:14.173236+00', NULL, 'admin', NULL, 'written by a controller''s start');
INSERT INTO public.credentials VALUES ('\x07f1ce02e6e4fa4691c66ea980486525a572b81235de7e1293c1b7e199b19fc9', 'join', 'default', 1, '\x896c5a214939e4f42cc8d21ad03725e98807902f33ba9cbccad1a6dd32083324', '2026-12-25 16:59:14.48124+00', '2026-12-26 16:59:14.48124+00', 'admin', NULL, '');
INSERT INTO public.credentials VALUES ('\x3aaf00c743e91e5190523b885dd86a5038731ac62bb652eebb87c5541af7c6a6', 'agent', 'default', 1, '\x07f1ce02e6e4fa4691c66ea980486525a572b81235de7e1293c1b7e199b19fc9', '2026-12-25 16:59:14.536009+00', NULL, NULL, NULL, '');
INSERT INTO public.credentials VALUES ('\xc416fd989f40d9c436416da72fd34bb5f4040b907efc7178c0cb1375ec9bbc3f', 'user', 'owner', NULL, NULL, '2026-12-25 16:59:19.434616+00', NULL, 'owner', NULL, 'It never expires');
INSERT INTO public.credentials VALUES ('\x532f064501266b2063da89d483b18129753bfa9b50ff10bf88491dd00f0bd6f6', 'user', 'pipeline', NULL, NULL, '2026-12-25 16:59:19.677588+00', NULL, 'pipeline', NULL, '');
INSERT INTO public.credentials VALUES ('\xa29fa8f93f343de8e9c88932c717f12f20c2f0034df1bc51b0924fd77a88afed', 'join', 'web-*', 1, '\x896c5a214939e4f42cc8d21ad03725e98807902f33ba9cbccad1a6dd32083324', '2026-12-25 16:59:19.855944+00', '2026-12-26 16:59:19.855944+00', 'admin', NULL, '');
INSERT INTO public.credentials VALUES ('\xf5b2e55447f1d3c2e7756e7fbe8ed30bb917b1a686ef37752c6ef3ee66ba890d', 'join', 'default', 4, '\x896c5a214939e4f42cc8d21ad03725e98807902f33ba9cbccad1a6dd32083324', '2026-12-25 16:59:20.021182+00', '2026-12-26 16:59:20.021182+00', 'admin', NULL, '');
INSERT INTO public.credentials VALUES ('\x1e51a103c3998a1a0795d74f2712548b5e60e8b97777f468cc40a1568a900d63', 'agent', 'default', 4, '\xf5b2e55447f1d3c2e7756e7fbe8ed30bb917b1a686ef37752c6ef3ee66ba890d', '2026-12-25 16:59:20.080725+00', NULL, NULL, NULL, '');


--
-- Data for Name: discoveries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.discoveries VALUES (1, 'default', 'host_group.staff', 'host_group', 'staff', '{"name":"staff"}', '2026-12-25 16:59:20.622161+00');


--
-- Data for Name: environments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (1, '4b6b2680-0ccb-4055-b6d6-69756db678c9', 'default', '2026-12-25 16:59:14.121923+00', '{"workspace": "blue", "destroy_limit": "7", "checkpoint_interval": "0"}', false, NULL, 3, 24, 5, 2, 0, 36, 5, 2, 'failed', '2 resources failed or had to be skipped', '{"failed": 2, "deployed": 7, "orphaned": 1, "uncertain": 1}', NULL, 0, 7, 2, '');
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (3, '7d3c962f-f77f-4632-bf7c-cd7aa3677653', 'imported', '2026-12-25 16:59:18.918283+00', '{}', true, NULL, 3, 1, 0, 1, 1, 0, 0, 1, '', '', '{"pending": 1}', NULL, 0, 0, 2, '');
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (2, '48724697-787d-460f-96d8-3119aa050022', 'shop', '2026-12-25 16:59:15.522159+00', '{}', false, NULL, 3, 3, 1, 0, 0, 0, 1, 0, 'deployed', '', '{}', NULL, 0, 10, 2, '');
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (4, '5b54ee15-fe13-4f80-b647-6b699339baf0', 'edge', '2026-12-25 16:59:19.962223+00', '{}', false, NULL, 3, 2, 1, 0, 0, 2, 1, 0, 'deploying', '', '{"deploying": 2}', NULL, 0, 0, 2, '');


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

INSERT INTO public.holdings VALUES (1, '\x1de5c126cf4a87316a1e601744b9f303e3e8e2ba16d19d9669ea9d9734f6856d', NULL);
INSERT INTO public.holdings VALUES (1, '\x2bb09c8db1afb73ad6f5f9605db0c6abd4b30530cef27bc8f4cbf5d4f240d3df', NULL);
INSERT INTO public.holdings VALUES (1, '\x5aa0ca772a9982db5a552e907cc0111d0713815cecf27f9df03481083dfb5341', NULL);
INSERT INTO public.holdings VALUES (1, '\x6ddbf073896b896b6335b30f816435a0c29aaeba167383e3657e5dafbbac6d51', NULL);
INSERT INTO public.holdings VALUES (1, '\x864ba6154762420af2612c523b1ef5d6d9b65c8d9e0f2075aef4a62a2c031ac6', NULL);
INSERT INTO public.holdings VALUES (1, '\x89392e7d0fa885153f8c5b6c18ed879a5b68929732ce523026b2e39fc684fab0', NULL);
INSERT INTO public.holdings VALUES (1, '\x9b95524a815c6f188081fb3eabdc358e16ef826ae7f5cbf7c2fbee1153d65788', NULL);
INSERT INTO public.holdings VALUES (1, '\xca1d132a5e786fff88e1648354fccd34d18125278e6d29e5bae632e034e9df1b', NULL);
INSERT INTO public.holdings VALUES (1, '\xe1278091a285ce3a4dc41528111834c9b105729b99feef8700f6187e93319294', NULL);
INSERT INTO public.holdings VALUES (1, '\xee73afe9091fbf5ec7358fb796e8de7b6485666425b13937c410306975098b7b', NULL);
INSERT INTO public.holdings VALUES (2, '\x678f3e2434f0672aa037cfafc6b330c5dd3ecf397f1b611c1b252362178a249c', NULL);
INSERT INTO public.holdings VALUES (2, '\xba449e33d4c10b9d9586a68ce51443612c504eb1e3816477b2c9abbf662b85e0', NULL);
INSERT INTO public.holdings VALUES (2, '\xca1d132a5e786fff88e1648354fccd34d18125278e6d29e5bae632e034e9df1b', NULL);
INSERT INTO public.holdings VALUES (1, '\xd4f486b13fffcb9b91a459fa9271fd1bcfd00dadf98dc3335cb9551e5d74b17e', NULL);
INSERT INTO public.holdings VALUES (1, '\xffcaecbd2434ec3359887d36534076033a3bfca0e4337a22a199cc6dbb13cdae', NULL);
INSERT INTO public.holdings VALUES (1, '\x3b06e977eff535f422788e040f78c4b957d97067996d230902c9bd935aa64ea6', NULL);
INSERT INTO public.holdings VALUES (1, '\x6e1dd6b3d75268a0e09e7ce9c3a399f3fc4c2f5391fc70a5804cb5100da45f9b', NULL);
INSERT INTO public.holdings VALUES (1, '\x17c40dc87e0db4cfe60b4c8c1ba4da953fc7802a7dd50ed34e73ebcdf5fcc3ad', NULL);
INSERT INTO public.holdings VALUES (1, '\x59743b31fc0fa22d0584fb9e0e76c07d3effd8c47c52124890c7fb52a589bb55', NULL);
INSERT INTO public.holdings VALUES (1, '\xe588866d6e5c15d5b33be8393a4962b6bfd94a55a101e2669f67f2e88cae8917', NULL);
INSERT INTO public.holdings VALUES (1, '\xf3792756c7bfd5b11c8a72519287394b3fd3543b4c8d9bece0c0ab51649b2c1f', NULL);
INSERT INTO public.holdings VALUES (1, '\x21b1927475ed418a4383b634b78fb9ca2e417ad3909773b944afe29323ebbf36', '2027-01-01 16:59:18.237711+00');
INSERT INTO public.holdings VALUES (1, '\x4ec1d6e53faf9120b898c28fed99e1219b71b488cc901d9c0487d8fa5e157a9a', '2027-01-01 16:59:18.237711+00');
INSERT INTO public.holdings VALUES (4, '\x1859c164ee1105ed432bc3be169d88a7fa3f145ef3c7ee6ff75c7e21f2615ead', NULL);
INSERT INTO public.holdings VALUES (4, '\x662c921fd751d2f139d19a5ecdb85bab1d1ee7d9711f3d33ea8b84bf269c980f', NULL);
INSERT INTO public.holdings VALUES (4, '\x864ba6154762420af2612c523b1ef5d6d9b65c8d9e0f2075aef4a62a2c031ac6', NULL);
INSERT INTO public.holdings VALUES (4, '\x89392e7d0fa885153f8c5b6c18ed879a5b68929732ce523026b2e39fc684fab0', NULL);
INSERT INTO public.holdings VALUES (4, '\xca1d132a5e786fff88e1648354fccd34d18125278e6d29e5bae632e034e9df1b', NULL);


--
-- Data for Name: keyring; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.keyring VALUES (true, '\x0188971f8303c87aea80f8a7489977416ba8cb38b2edd945a5240fa0d2c59ea1e6fbf3cc76e3079dbfb58520c544e6f0ddfd2f4760539f1a64ded220e901f4d7d71a2e24fdf508cca9', '\x0138eb64192e5e3639bff9624c02e6f1278dcdbde4687036c3c7dbd4e3fada1399e3e049e44a147943a9a2ddaab8304d62365381410e9e08a625a179a0046f34b14874d74ad63dbaf013817bd94222d9f942b58eda96833643d44feb5be684eefb15789f47743a03657323c59afe1c83d30cb013bc49608f18f33cb68ab860f5919e99ee4ca9b0604ed38c4a51b6be3027cce8a8e19c5eb98a7b0c8c9ce532709d3f378033fe7107af69c718c866b2fd8ea678c5f004e79e377d6c785ddc7de36d0a6c4558da3dbef38cba5accdffe1766f202706d0ff69bbb667531741e5f59ea12e35174f82007f0cb70abfef3aa2b3085c2d93cef6373bf6351f8b9f42e50a8e083467fac67ac6eb39bda649ea9314b0bd001a2c994d342abab983ac1aece01ef1ceeea582783312c258a2297ec6f0b233a4ad723d81e22f80e51aef022d2c7148d386c9433732d34e1b990bb5e5a32e028a45bde1136e3d881a08d43b07c4fa363ee7ffc30e94fe041d0cc92b2202937154da348da5c8f6d05741af323aabb7849ca05430539ec432d88ef272a5e36cd8ec755a59172e2d8af4c09ed461300afdc4d4a70878525521afc345f49b5e81fa8df57db2bc638ba7f86c31c452ef219af5c402e71b9bd742cd02285cc60375c03e7b6c8c2522a958e2c2662dc57ccebf0cb57a007a1913af0b1c2369e4dbbe5b365ab5867c865e4194a03e02c95bf9fdcc3f22167b9a1e108027f1f0767c28e09b4489cdc998f07e636d287b246ebc712a445eddf5fa6c451361cdc9a8c6e2dc41dba3cf7e7222d84f701d3be21e7a36da9660a2bf33e9ee1542cda339ff763201c3aea5033e015931f4cc2cc01cd57881d58fb1fb0f67723a190b0d759973064f3a1c1a71fe371a56929527e7984a094719f48950dd734ae78ba1950fdc3366b9e8f9ecee7ef12b1112e5f1cf6bdb3819931f17d3fbddbf9eca3be135eaf28cadc96e5e7a4a7f2400918613e4cfb6e526e146b1b2008be5eca49ac8bba42f2ce927c645475b9ee54fa39ed655335230ef7bb4ccd3b37a7a2c430c4c47a2184fb6cf52e00b672958feb39396a7657e64432af4045ee8cd1e897b199df49567a2902bbe4275870718890204d2b2c325d214007224a8b6b3e25d448075859681e902b41e1af4e90ae0245bba8fbdbb85787fd3022a8eb', '');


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

INSERT INTO public.offer_grants VALUES ('7ab1c5ec-a090-40c3-b4f7-41a102b46304', 1, 'db', 'shop', 2, 1, false, false);
INSERT INTO public.offer_grants VALUES ('70a4fbf7-9432-484f-a33c-7f0d1c76e3ad', 1, 'db', 'partner', NULL, 1, false, false);


--
-- Data for Name: offer_members; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_members VALUES ('7ab1c5ec-a090-40c3-b4f7-41a102b46304', 'db', '6bb8c97a-67c9-4c0b-b5c9-21c626494ce9', '48724697-787d-460f-96d8-3119aa050022', 1, 1, '2026-12-25 17:59:15.713352+00', false, '');


--
-- Data for Name: offer_replies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_replies VALUES (1, 'db', 'shop.db', '\x01d616d72bfff468cfcd92745d4f2310ffc3d058dfa83260c51e9beac5bfb394451de0022c508c415d8068c4ecb1e3698f644c6e3ca8887a307f10d63ce7c12c0afe92289723224bb639fefa086df724116d821a8c2af7d2776801494591d63246bb58c467957b44f3160d6e2b42de7ee20a8a54703ec2a1c4be755f3f53d0c3f901b1d883971c6a696611518305d031670988c6d70f9b97da044157723b908d6dfd27f34039f2c8c9ab8ab207b09c399caa94e66ae27668749beee0676722f8a7e7a14498538be45fb9c1df2c5ecf47d39fff4fb4b8b66713d46745e25627b7937cfe9b5d2500100d9bfc32de1e41b4c854b728c4c0d6ff8ffead60b27bfb917997c7c8ab94b33cb6bcf990c25d776a3a618241601247dfcc0be3ee2208f4f9b4422584c1a5614c22cb27dff123768848b1f0e11d1bef50ade8e21656e55fbe2eadde09002d4ba009fdd6b0528ef06c6bf52d4552eccb3f23cd286948155e0dac17311de3880d6708d9c269ae3cfa330f4681c3cc6290227246601c99be5354d5f8cd5c3386f41dcd4cb45e8daf211db0cc5abc6dbc4f793f80b24f7423');


--
-- Data for Name: offer_requests; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_requests VALUES (1, 'db', 'shop.db', 5, '\x019fc70667d9734d814a6078d1d357742f33c6bfeb3114b9900960d3fcb0f83382a36dcf53e8e008e372197d7830be23c6e6d03cf4701a560d33a24906d5b0bd9dd4536e93e68c839eaa4d45493e9180ea17ee217fb17438817fe975c3410ea1d9c7e5d352f37046eadca1dcdb9357974d63cc3e9d7f219a33a2dd7831d5657a68a156beb979d0423f4ce63328d8d8229c5cc1f687adb77dc7249c9021fc7cadce5701d839c8ca8615b26b2018da68fdb3071f61e5b0ced9ffc6a69cfeb0dd03fb18a350a6b38dcd4ee3b2e449d4a6a5ea8a');


--
-- Data for Name: offers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offers VALUES (1, 'db', false, 'failed', '', '\x01b91c88776391dfbd48735d4ee6222ff30d18b614b0b17b7f84453ed9ee596ada12c3a91922e85f096c5f3b9d3876e8e5c46b4a1b9feffbf0704d92a37047c2acb1ed84a664b9cad6aaa6d5cec1f1da8ceede1a122f3cc65c9a2972e88182650e0598bbb312df0c40354196e486c243b1b745808fc650bf66f714279205660cf30b256a4f907923bbfe648553f9443b41f5b8b6c64025fba33a6628db3b6157bab75243db70da45ab85f62679b2de3551de6c597a18585e71ede7b5474c8faf246440bc405b2f903c200f7ead86d4712ed2e268feeb707e32a7989194f75957cb33fd302baaa1e02312b1f21be3efd80140718ad869d6a5a813362f2bc49bc2dc12261847b95fc276210cbad967566ed8b64f748d13c369c1');


--
-- Data for Name: outputs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.outputs VALUES (1, '\x01c8d2759ca80ff27298696a3d2486e291cbfe8959d55ab5cfa978adb7f8c7bb68257bbbdc6836306c82a7b6bd93af47364403cc13413851010d9ae8cdb3f11e93bbc7ec201cd7cd690111c5a0e0c8f416f6d3ab3b59635452e7be075465e3f6dfeaba27f14761e1b3ba4d744df2fae1f732856e7ddc5b55a6544605545d83a3d83cdc7ae5ceb84cdf1890d3b0dee43b50dc45ab081ef495e4dff4642552ceb2b3d1cf87775321d817bec1f78f7076bb7ec7c3d88fb70fff00ec5b90a733768ebb61121d3aec346dd4b2ffca877e560614ee09834570b9c39b1bde3cd0813369a649abb46d031d93a27b3b92a6916224b3f14ccf6aca14b7b33fbb7dc80bdd25165a68f2c0735d13801a1edd530c679a71b54880fd21b4ef485669d1f7085d0e6cc8');
INSERT INTO public.outputs VALUES (2, '\x01b6b432a7f0752682096c91a3a26045a6301c1c1ea47671a61cbacbf92ec5983f0db97bdf6d32106ffa926dcfc031ae5d397c6aa82b8a40c830928d724d5aaaee71863bfed6db078a739fa3684b0e4b5826f8d599af93b51e96e8c4e170fcb9c115a19abc59ddb92df3b50e5d66ddeb9fa103e3eb4fc0bf2c69f34aea83c3548fc3c278f949215c9343534a72ebb7e2a53a120792d7683f12d39c8dc8aae7d4fbfb5ae37cb15a2e45c4209eb1a339cd9755c79ed8d75cd9e0dca7302f623732075cd75b8119c6ce313f9d4dbc60f0');
INSERT INTO public.outputs VALUES (3, '\x0183ad16fd974b7130449854dc44fb917f14f2ebe39f2eb740ad47ed5179f940a98dc491d4257331792dc7bac953b8e3de1d94acee5f205d3307434d90bd36ad662cde7968c0e5ffd9e1e7c6ab5a5d66c09373d73a9ae95d88acb3d2043e40');


--
-- Data for Name: pins; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pins VALUES ('\x1de5c126cf4a87316a1e601744b9f303e3e8e2ba16d19d9669ea9d9734f6856d', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\x5aa0ca772a9982db5a552e907cc0111d0713815cecf27f9df03481083dfb5341', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\x864ba6154762420af2612c523b1ef5d6d9b65c8d9e0f2075aef4a62a2c031ac6', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\x9b95524a815c6f188081fb3eabdc358e16ef826ae7f5cbf7c2fbee1153d65788', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\xe1278091a285ce3a4dc41528111834c9b105729b99feef8700f6187e93319294', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\xd4f486b13fffcb9b91a459fa9271fd1bcfd00dadf98dc3335cb9551e5d74b17e', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\x4ade5be247a85ce192e43fa599c87a37215b441826e377720211aa47ea4da485', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\x9039f9de789e7d1e50075eeae9a2c96b103010750f48d97a0c111a36d014c07a', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\xb7d1927ef61fc04585a743961d592a661e28fa3c81380a2e2c60718467c66fd4', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\xdac4125cfad24cf580ccc37e74711d6a557791a116919b1bbf6b27552845c629', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\xfc0d5f4ef1028a837e2b6cb9270a13ee9accb5362889bd6f110bb4420630420f', 'a2630912e27331f0');
INSERT INTO public.pins VALUES ('\x1de5c126cf4a87316a1e601744b9f303e3e8e2ba16d19d9669ea9d9734f6856d', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\x5aa0ca772a9982db5a552e907cc0111d0713815cecf27f9df03481083dfb5341', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\x864ba6154762420af2612c523b1ef5d6d9b65c8d9e0f2075aef4a62a2c031ac6', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\x9b95524a815c6f188081fb3eabdc358e16ef826ae7f5cbf7c2fbee1153d65788', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\xe1278091a285ce3a4dc41528111834c9b105729b99feef8700f6187e93319294', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\xd4f486b13fffcb9b91a459fa9271fd1bcfd00dadf98dc3335cb9551e5d74b17e', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\x4ade5be247a85ce192e43fa599c87a37215b441826e377720211aa47ea4da485', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\x3b06e977eff535f422788e040f78c4b957d97067996d230902c9bd935aa64ea6', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\xf3792756c7bfd5b11c8a72519287394b3fd3543b4c8d9bece0c0ab51649b2c1f', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\x1d1409db1630380d60e8d3072e8d5c3db0a537ef7fdc5f9bbdb1137583b701ce', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\xc5aa59fdf18aa2ed6a96e8932a223cc3becde0b3e802037fb6197170152fe7d1', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\xddc6eec3842f3feec47c6a7845309a65dd72690f3e2710dd21ce7d80fc2e151b', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\xf386dbab5c70d2f83e126fb0d8095a77322ab6c1bb9792efc12da186f3b0ca32', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\xfb01039f8441b4f55b3350638c762fb0195e4e1e102391fe2d794c37a767c205', '6231310517f7380f');
INSERT INTO public.pins VALUES ('\xae1b359422f5ce424aaf223812a40c8cb70fcf744e019b5144d747f308126d57', 'a47c4a5df6ab2efe');
INSERT INTO public.pins VALUES ('\xf221940614e5d125f8f227c8c166569b42beb86972ebd301c9e2eef015ddf195', 'a47c4a5df6ab2efe');
INSERT INTO public.pins VALUES ('\xfc8b1250a6e6668f28fa3b3c77d8f2b59996668f175c37bc6cf43229c1556b84', 'a47c4a5df6ab2efe');
INSERT INTO public.pins VALUES ('\xae1b359422f5ce424aaf223812a40c8cb70fcf744e019b5144d747f308126d57', '618008ccc23559e8');
INSERT INTO public.pins VALUES ('\xa6ec117dd2b4c6374206a1df319f0ace59cd93b958e11771a393383d8053bfab', '618008ccc23559e8');


--
-- Data for Name: presence; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.presence VALUES (1, 'default', false, true, 'Z427ZCPD325WLP4ASITQC7A7YR', 'host.example', '(devel)');
INSERT INTO public.presence VALUES (4, 'default', true, false, 'GUKTGUIMHKYX27FJPZWNOK5GNU', 'host.example', '(devel)');


--
-- Data for Name: providers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.providers VALUES (1, '\xe535b3af3035a1354095cab32ebd32e49c3bc931850537d2511c6ce207d5def6', '\x01519d07642c58691d738cc1f4a0a76d88841f0026cf0dc49956f2a45ed58595c3a50ecfc919935aa8a1b8d175e349c91cdd6750ec9dbbbfa84408243c462a5ff6b4695861d01618a0c7d892bf881c3c88badfe35a32290129d633be8d9751d679f0ca11fe33f19635bf97e8e3b4655807f8d366918a57f051b18b8fa1bf0e761364a0f32c0d2636c7bef12a77a9815db63955459c11255420d135fbb336720cd2db9ab22e09554df03859f1665a389b824f94e9add4308f39e75b6b8f6ef7e5a6985578d29f1eb534c1e549ce052788bd5b5e2034e7e874f012e636b523274d2d73d2c7b1a7907b0e1a6737875b7f8c40e96db67c8a2b65937b001da9e5a7511153609becf5ca3ba2082540fde1d640');
INSERT INTO public.providers VALUES (1, '\xb7e1be65ac599bf07f464bf0e8727ada2cdbf155eeafff005af85a7952e72c6f', '\x013cecdc76d6ce7b8db68365da68486325706556d44b55cec509c8eb4eda8735ba6aa07c1c700d158e91b9a792f0f7850bdd6ab6e861226bfe2d582fe184a3596f56a2c3014d39550b8e1a1b979cb31cf52213acb5e2');
INSERT INTO public.providers VALUES (1, '\x2a1f0fa6faa0fd44fdd01feb9fa9ad3bd41929013d6fa3f9354adc4fb69f3f7a', '\x0103b24b6a245744d1ed5d88f4ed040e5a530244a8b79fef843016b6d8526dac59e3e0b510e4d6683b6d1fa74c089c82651793b4e5aae5eef4ba69f685dae3dde8e1253444c203288c47e783f16bd434201381bccde7650e489db9c240ceb9d456909b7fb044981b8446f67a0c10c1e9494c5ad7534099c56851337704f1');
INSERT INTO public.providers VALUES (4, '\xe535b3af3035a1354095cab32ebd32e49c3bc931850537d2511c6ce207d5def6', '\x015288dd9d94bfac7a355f27d97bc94a2d64151de4fbf0351bf58423b5f44debb5385488c5feb6d4d6af5f52de672fa1114cf73bde9d7d15bfadbd06aaaa01b36d8adce08bef0637797fa3de4af7a51b6f9c13f1e5adf53541ca56a5a48f067e0d11af202a030fb3409b413f85585f2493c4441c74e1034b656b0f91b0ab34e0b5fcf146962637c7be35e57d74d21c095d9eeeb0794f0ffb6ce7fc0c58ab1d832704b08b3ee924b2491804b04fa37c8931b95cc1ffb5fb8b10fa9b75e471054d4e8b4e50c8364809e2a002c2f66a7a4c23483b2535ba4ce6baae47c749992aee8f9dba45a024ae408af4d59422d611dabf38d6f7d55d21b0c854ba9d55ac1168eae98c2d14386e7fbc0856accb98ae1b');


--
-- Data for Name: reeve_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.reeve_migrations VALUES (1, 0, true, '2026-12-25 16:59:13.885541');
INSERT INTO public.reeve_migrations VALUES (2, 1, true, '2026-12-25 16:59:13.895914');
INSERT INTO public.reeve_migrations VALUES (3, 2, true, '2026-12-25 16:59:14.019516');
INSERT INTO public.reeve_migrations VALUES (4, 3, true, '2026-12-25 16:59:14.060008');
INSERT INTO public.reeve_migrations VALUES (5, 4, true, '2026-12-25 16:59:14.088905');
INSERT INTO public.reeve_migrations VALUES (6, 5, true, '2026-12-25 16:59:14.107156');
INSERT INTO public.reeve_migrations VALUES (7, 6, true, '2026-12-25 16:59:14.110514');


--
-- Data for Name: registrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.registrations VALUES ('site', 1, 'a2630912e27331f0', '2026-12-25 16:59:16.402735+00', 'admin');


--
-- Data for Name: registry_names; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.registry_names VALUES ('site', 1, 1);


--
-- Data for Name: relations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.relations VALUES ('6bb8c97a-67c9-4c0b-b5c9-21c626494ce9', 2, 'db', 'default.db', '\x0195885529b8462a4513cd679cef7d336ffbce5de6b055f509a12ae5727f31e2f42a87146bbcbd4eda267efee2c779425527a1f821355213280ccb805897a039541a2c50a8cdd9bdf17740db1309fa8c91d4fee45b2e8303e79d3672bf31c34a28096c768deca141e5cbed04ebc926872d4deb001de8779bfaf86f6b42c4d208862c4f07c91ef734a20fbbb068520a2b728d81294481e7966b699fda819fecc5c5a05e28b2ad112f76f7100bee620e6377f07993c4c26dda1dc75e927eb68189923828a0500c73161fcf8825ad105373e1e89d458a376be30854ffdaf1344f9b45c9e6b736f7744026beb89927504c9a85f29c5c790ddd176e', '7ab1c5ec-a090-40c3-b4f7-41a102b46304', '\x015ee12a9239a37fe1e729babcaf074643c5f9a272c619eecdb4f3f369faaefe98a751160e08317c5dde3d36de286276b720b3aacee820fb54670347e3666cc1aaae1522805dc6ba34a12858475be10ae9bad3be323da83576335c4ae2a98281319a67fa2a948e96cb768dc001e196ff8d5c08dc4b38fc4e6ff580ee7de88180d1c3cebb5b5c2b487a605e910ae47531c09c4b93286cf766e62efd7e3a15b89fde6719d5c28c74ea36f3e06d5eff153999adb1545eb451512321c618cdffe2091902ba274bd46870ef5c7d3d687552bb6556cdcc33539682b612c6bd167f12a31eaf213e5b4f77265f147e2201657b4cbe6ad4588965f77a8ee170cc7cb76abbb55cacfa87b20d5f3c6704b7ead95564103f5ad6f6ce630071b324f406b722e0ee52ba', 'joined', '', false, 'failed', '', 10, '\x0128f0181e27630a76a96e30da4d43d925348f11f2acd4716fd861bef5b1fff8863171a95a7b5abc883007366954ded9c6659aa61ff32bbcebec0e6447136360e394bd14bf56dec456465fa059fb6fb607ef400d84d98caf7cb4d19894afa11f3c0d327a244439fedee1c0888b47830015639d4a1383c5da3432f6e6ed15d08537a9e8e5fed602dc981c35287c1594736b1506b53b2c65c44736fceafd5ab76bea34e673e3f9c205d97d322b9b6b425bad654a0dfc79da8b4dee6243aa5c26534489da48d7ce28700d597faf265e976f3f10ac5aa83a1f3789b69adfaf04a01ff0d3465765fc4946150489f6abdfa1bf8a9225e3a0683064b65c160a4795641f115a8d48652319ee6bb878b2c8293b82deffffd69463fb07c862977de67a4f251d413ac14b96c30374a6c14ba4e2114fafc6417e7c6db3d98af6b881da47a56d48191e6ba0cb8fa6263739488a3542784eb68b9696f9ee29a69093d99878c261daf1824c4fad0b7fc20f346574aeb4de24bfb01578c3de01107b11cfa1796360743d5e6f792906833445a15ac43b013660f159b45eb810c4a8b5f16128b347e82bcb2017203bc796cb336c735452373369743c276f791062e673cb7ebbb4702e39de871850fad728c161ad54903f4190b48ebacda4995046065df45d4a7d27f5e8c67ee4c53536db7e54dac2ac77b2ebfe792a632929a26d4633e94a024933959adeb5df3138b3a7986bc27cefad150c955c68004dc739ef645441d78f1885f34e5c6236c4da7b848b1eb9');


--
-- Data for Name: release_parts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.release_parts VALUES (1, '\xca1d132a5e786fff88e1648354fccd34d18125278e6d29e5bae632e034e9df1b', 1, NULL);
INSERT INTO public.release_parts VALUES (1, '\x89392e7d0fa885153f8c5b6c18ed879a5b68929732ce523026b2e39fc684fab0', 1, NULL);
INSERT INTO public.release_parts VALUES (1, '\x2bb09c8db1afb73ad6f5f9605db0c6abd4b30530cef27bc8f4cbf5d4f240d3df', 1, NULL);
INSERT INTO public.release_parts VALUES (2, '\xca1d132a5e786fff88e1648354fccd34d18125278e6d29e5bae632e034e9df1b', 1, NULL);
INSERT INTO public.release_parts VALUES (2, '\xba449e33d4c10b9d9586a68ce51443612c504eb1e3816477b2c9abbf662b85e0', 1, NULL);
INSERT INTO public.release_parts VALUES (1, '\x6ddbf073896b896b6335b30f816435a0c29aaeba167383e3657e5dafbbac6d51', 1, 2);
INSERT INTO public.release_parts VALUES (1, '\xffcaecbd2434ec3359887d36534076033a3bfca0e4337a22a199cc6dbb13cdae', 2, 4);
INSERT INTO public.release_parts VALUES (1, '\x59743b31fc0fa22d0584fb9e0e76c07d3effd8c47c52124890c7fb52a589bb55', 5, NULL);
INSERT INTO public.release_parts VALUES (1, '\xe588866d6e5c15d5b33be8393a4962b6bfd94a55a101e2669f67f2e88cae8917', 5, NULL);
INSERT INTO public.release_parts VALUES (1, '\x17c40dc87e0db4cfe60b4c8c1ba4da953fc7802a7dd50ed34e73ebcdf5fcc3ad', 5, NULL);
INSERT INTO public.release_parts VALUES (1, '\x6e1dd6b3d75268a0e09e7ce9c3a399f3fc4c2f5391fc70a5804cb5100da45f9b', 4, 5);
INSERT INTO public.release_parts VALUES (4, '\xca1d132a5e786fff88e1648354fccd34d18125278e6d29e5bae632e034e9df1b', 1, NULL);
INSERT INTO public.release_parts VALUES (4, '\x1859c164ee1105ed432bc3be169d88a7fa3f145ef3c7ee6ff75c7e21f2615ead', 1, NULL);
INSERT INTO public.release_parts VALUES (4, '\x89392e7d0fa885153f8c5b6c18ed879a5b68929732ce523026b2e39fc684fab0', 1, NULL);


--
-- Data for Name: releases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.releases VALUES (1, 1, '2026-12-25 16:59:15.124569+00', 'admin', 'The first', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x013b0b3ba6ddf3b7f32700575697a6023865fc76ed6da8f4e6c29663afe294f3bfee45924c6dc63332854a8d546984eebfd0a0ac6153d22ef1e61ddb520f7ad68ed33208ad0cd80a0230f050ed8508968e02473627788e8605af74f67bd6c03e180be4f7998feb6562f0daec515f675ba8308b89e38c427596db29e42db267af53dff1d6fda1e6f8ed7f0b510f', 'deployed', '');
INSERT INTO public.releases VALUES (2, 1, '2026-12-25 16:59:15.645799+00', 'admin', '', '{}', '\x01138fd538416a03de50645386f49d6f360b1a1a384bf0a85e12ae38df7cf6de8867c09e96ae699337537c44db444bfd38c06268c38543ece499bbe71a18244709206a464e9ff7b0f25ce8494af6302bd8a547198d0f55ba151ee07f71d685a92be30eddfc7b63bc451cbbf9c053240102e65855d986e624aa14a9a4a1cb7216751ac0b15febb7d83b5ff7b29bc20825', 'deployed', '');
INSERT INTO public.releases VALUES (1, 2, '2026-12-25 16:59:16.042835+00', 'admin', 'Move, keep and destroy', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x010ba3dc16945cbd15e1b6772465a8106691c5cc81d8a7a974770b2b72c580751f51b1a6c35119024b8ca68dfb3b217f02262f98d9199e4cc02c16f686ca1073694f887ff5d4d72b43361a0accb65a490ca285118728fee70f7a9933d295487701e1de486db8dab220a7160f37f15f4c708b69c91068d14c6bb69e3656de43ff2e835e5745094b9b4c2e7e482b', 'deployed', '');
INSERT INTO public.releases VALUES (1, 3, '2026-12-25 16:59:16.473413+00', 'admin', 'rollback to checkpoint site@1', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x01182a39545bf3f6c785c41e724dc97d089b4d5431a25e4bb8eece06cc98b72c6c1850237d896af769afbabeaaf43e51d26a5252ed5b2d30381d53d907067ebd9640bef002c29aba6674373fa075667da8641dfba4614a5239917dddf219796d4a35ab76d324ff8cfc5ccee3c14aee00f7e76ae54b90b3a1fc27a299e75d35b0762e71ff1b246a4187b8270932', 'deployed', '');
INSERT INTO public.releases VALUES (1, 4, '2026-12-25 16:59:16.594232+00', 'admin', '', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x01e3d8fad544d21d3f8623036a197d7a1a900738918012e7e1704bcd985554959194b233180d7836a2f4f4a687ff76a1a5b944d51423ec653a47d29b15766297365979304792fa28a30737e27384787a0e73154c217f52ce2c116337f56622b1fef893012718c9cddd9845158c667a5003ac175500c67390e4f02d470ff412e009cf0655c18d74c97116fb6160', 'superseded', 'release 5 came before it was done');
INSERT INTO public.releases VALUES (1, 5, '2026-12-25 16:59:17.122501+00', 'admin', '', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x01649624354e5eaf5fa88013b385a1375a53a9d20d43e60fdaaea8029708f99c04ed22747db271dc01b511912901bdaab1ae19b1007110d8c556e2ad44f3e08422be5ff9c01ecd37c67a264240ee8602870d20a1bfe1fe6135a186682523b23099c025ada6595ff29f5d10bf436a5d86c72496e25f533a5f06ed705a837501dd7daf3fc6e98359dedc60c0a488', 'failed', '2 resources failed or had to be skipped');
INSERT INTO public.releases VALUES (4, 1, '2026-12-25 16:59:20.329073+00', 'admin', '', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x01e1715905a96d0192199fd2ff2a280387c4360ee4f3ec0e7996899813b716ccc9ed1d1634c766866f19b51d7e93246517155d76112aec0f3136b040a46dc9999ef1fcd9debe458288cdaf30471228f0895e74bbfe3c99185f57230a0c65d325e4e0f55aaeeb04c5742620e5ee1abf13fa1dcd28fc34149e2ba228946b7e8f529dea7f8c749e57028b4cb3a3383c5354', 'deploying', '');


--
-- Data for Name: renames; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.renames VALUES (1, '914abf6c-b78f-4dc9-821d-d6d973a29da4', 9, '\x7465727261666f726d5f646174612e6265666f7265');


--
-- Data for Name: requests; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.requests VALUES (1, 1, '2026-12-25 16:59:17.738691+00', 'pause', 'test_object.tainted', '', false, 'admin', NULL);
INSERT INTO public.requests VALUES (1, 2, '2026-12-25 16:59:17.80784+00', 'pause', 'test_object.server', '', false, 'admin', NULL);
INSERT INTO public.requests VALUES (3, 1, '2026-12-25 16:59:19.008994+00', 'adopt', '', '', false, 'admin', NULL);


--
-- Data for Name: resources; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.resources VALUES (1, 'dabe9b27-025d-4541-a2c1-f9590820ac62', 'host_directory.www', '\x686f73745f6469726563746f72792e777777', 'host_directory', 'default', 'deployed', '', true, false, 1, '\x01cdee0488639d34c21b0871245430a2abd1802d2109e36f970eb9e9eb4b4b21361bcac8382b4ecef0ab6166aff6dc05c7669ecb55a70855e9070763894d6f9207884edaa7d0a98aa981cbd48b8481df03e2ffca47dd7d0a6b83c05f3e148c815dca9def9641fadeb04268c4a2f76e5cf2388d059ac518d9b32f8814ce235cf9bc05da56840eefcb2070d7f1a9ab9a6047d9b5addff643f2a7a7bbbf1fe64b87a132fb82a5dc8b5473f01fa1109f822e6d6fda87714117bf09d3564e97d369e87ab8d63d5580ed848a90e748e4b742960dadce2098fac024f563bd6d7b29d8daf6ad4024f07fdf9664bb10d0badcb7e4043667740a6a720d94078824aa35fb0881fc74a7353c28c8cc50a04a4729eb3db21cb8dd0b4d3f2dfd0c73a7082811dee9eed981d69b991eb4122254889e692e6ce14ff9132bc01730ea8cdaa7c7bb482bcde0ced1da12c8f44d3fe4e5109bdbac84cfe7b613ff9795a4d4e19a34da4672d3810ab2b1da23ae183549a518dc382f2c3b0449f1201b9468b0bb9de6f9337570695eab05832aa9937cc4b1eb709bd707d8400cb5e2971a55142da7a0a54378cfeab9aee771c0ff35f9c22c3b2a4473d359a915326810e5ef08e2a49c6e038cc67f0c7e5b75eef250bba084b59a4d4e750d3f54fe2b94b72b28ae37e419548dda16555eb9f438c5bec3413d21153693135bb75b030fff4ac425db6d7763ebf2efa922f1ad0527670a070f06823d2e3a5dd5ac157ad951c918f534593da0334879f6374d3a1794f50784420434419382903c7c3cb4aa01173783d603d2d4007d6bf57e4f5fc4e216');
INSERT INTO public.resources VALUES (1, '04ddaefd-e1e9-445e-abe9-2730e25b125c', 'module.page["café"].host_file.this', '\x6d6f64756c652e706167655b0022636166c3a9225d2e686f73745f66696c652e74686973', 'host_file', 'default', 'deployed', '', true, false, 1, '\x01cf0143c22653377f4c2e9f6e98875c1a6b1e97ffc986856065be9c262dc041a13e53d02e2e02f434e4c6a2dfead63c3972c8e4bfc67c822b3eea38aff40f248e156bf8f7ea334d8e24271dd07e90641d8a156be0a6ffef330e342c77104279998dd9ff3d47e58da4e6ea6ba4c958104a4678fa2c4749aef23e80f6fd1fa3cd4191959bd54fee4fa5799b29abc121e01cbc1186addcadf61a342dd0edbc1111f514d9dfcae20e513e214f7dde695b6f5de90b75d4416909e84d43a314c188de2129b84dad0bed2d313c24133e32974105efa661f2ea0ef702c0068b299bf0bf644d5d348047faea813ebd572ef1e6342414f4f33aebae2350ec60688a5979599a4a901fc41f78ffedc78c2f4384f5e631a5597e8d8411cb47d4f8c71510b98e64432a4110c331cedd2c173803a33267dc45057aaca2543ebad6b89dd0ebb780382b0fc01c079cebe1a32f8a2319764ff78f04f2d184a84cbcf40cb160deb5ecf8c2bac06d95209a1dc37191b711a52267eb2406afbd925444440359e610af7ee77eb15f329392a0226fd828147586a75ab7359d338b3aabaf51d3218c38f3c4ad11e371764a1b0452fecdf4e2ac9634787059411e9875b5abe80cd3cf865da0d96a1c6ec5b4009eb0763b3419b087d8712e0b36e2b650341d1fca6f9ac270208815c46cce362c6ca674d2b4a6e4432e08b1a9194a9f00c8210881c7aba075c9ee9a88be941a715d716a355bc2bb056d1d85b3553308a7dcd9f341f589b3f6d53cb0b79aa5cca7a14c01f441beff28a66f21d88f6ae4c4f90a29d74a49278e5791b9a080791b3d07e47e69b19e477f943d89a1b10f35175470aad06c4cb50ce67eb96b8977da8f72d81f7a6e8554714a390f06a8805901b30e81d377aa671e63098666e6da612c14349b738f3a8e5cfa4cf1d9d0fc0f5411d5e55d4ccdbc10b404044630745db225081636be574e028684ef66f58be4ef04f167cdfbf92fe37bdfb7de81fd6f0c7d00f2dc281b27aa84af190bb76377fbe51568122d8e5c2f36fcc4dc598a5b47a608eeaf9b32dd8f7f4aca633478bf911a51c3fc50af61235a33e88acfd4ec465b7473b209fb265be00506bbc2a783b4f182b834a3256da87bd6e792284fe2e886b84a58254e6768baf9847120dbee63e722efb3f8479c11955484f99dac2ed6e21cf12e456f474b882ed570da737c219db1c513cf83b885bea22c54fab8517c63cf5a5fbff692ae01c54dfac6d6e552ba175a342e60ca85317f5e0e8d36e777a942a81a270df4c7eef9d14b807b70cab57caaf0a75e4f3a088ba3b68dd59f61d640e191fca00f86a16b4d226f763da239686182e113f6f1be8c919e4dc2f11f0ad78d1eb486edb69f535d56431fe708feaaa66608255e83ac6bb94788cc4f3a');
INSERT INTO public.resources VALUES (1, '36bc5244-890a-4c74-9aeb-dbda58d2f33a', 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', 'deployed', '', true, false, 2, '\x016c359f77c5486567045a59a4cd788b9af1b827fe7899d48ef7121bb92bbbb5031e78d38b9c23262f27c0570b6fdda5d901dc0c128ca9fabe50e265f777a36db152540ab1abaaba4693a5a1a96a1137b2e76ddf7ffcfa47e7bf5a0f37e79c504a692ee4d9374e376bc79acd18ad64c6061f022c2817c50d8c7832af64cea16a097ae938829da493fa9a6d9618f6b398206028f6ee67e01345e70f878b4b0c71439752e0410d0caaf46ed5d89d3dcb483a32b7e6b014935ab1663585da25b6bf246d6414daa61fdf86fa3220113303e84721e1411a890686d3dd8557efcf17df4ff4483838bdd5c6a1dd86675cd074977c5c689701c7084d2e8cd86daaff3b34b383f9065a323416609bcea574b15895398a8c3bc1450e07ddaebedb9c8c30b4f2d71cbc4caadcedd7f1a340625b2de3624c63b8226386e6612ab074378ac6d0bc05964fad73938b06e49cec3ac423911c5d3ad6ddcb49091856e0c33a14e8cd6d7e76a617b8c56fae629767e0cc3f99c4c5a33628b95f8ad09df71e24af018318a5bf525391ff15deb7d5edacda42c2cacb0d796da682d3b41bcf9b1c5b8fc5b441c8ef37e5ab40e264806b2c3909933ce9fb958512122236a2f2e55a7399d03c9ce15ca3ad541dd9a642e26dfc1f6e225bf25135c4a65675bb163f4faddc719cf95486291aff69ba76526b16e049ca672192aa24a55a23d3a4c89c3097970d9b6c7aa85f36d91a666aad696b3add80027bb24ecce96884aefb6e064ece515b646294a7a49629ac5602e575adf9248cfa7936fd9e8751571c050de08f46995f9e87f9bce70b187e6a0114119aefd9efe557bddb430de47eb86c3263478e72a6b7875b1ff8e754ff65868973fa506adbf467b01307eba014ddb32f9204f7aaa14af7dce3ff73d28aa3a4016cdc20c7842ec30696659072f2aaa6d37d82c9c1b465b988c5088216c79b2aa97ebfaddc7c74ff18bd94cec7eff004d90af0fd42d385daf479c33459b19e38adc6fbf56f85408372b9fa913be0c0d70fb22529d6e09bdd162288241cdbe7025c');
INSERT INTO public.resources VALUES (1, '822e9dde-6121-4467-ac88-1fb2b55e8525', 'host_process.sleeper', '\x686f73745f70726f636573732e736c6565706572', 'host_process', 'default', 'deployed', '', true, false, 1, '\x010bb0766dd014530d7129cef39248046bf5fce2e0cb58666db56f516db645ec5979d8b2c32cd997f05d5a251fa796502d5df328b0d57ce7fe30b6c73459a4b33d38be22d8ae3b08f726d8e19ad2b867923f6736c7029ca330c3755ea5ea963d831bf56cb002a7c5bd76bb5d588da4799af6de8c8263c727b378a5481a0d2a0cd611f8624b3bcf33e99706a0b0eb5512730728c64433b005e7905dc2cb816af24516911d384a93198a5f5314d9d8bcd97359af70148c8003af6f3c1f0e890333fc3a869465c1fd80ecec3da01dbef7de4e32f3fb1646a35da22c16e6497085d5cc868c1c0091c61639f854efdf4ca8b79595cb835a0b3f7c547c6f59b89544914b2760b83e83e20c5abbf5660f126386f240203e77a4a9b9f26a71e3b8f124d5a5a9aafbf6f1dd0f5e4731a223e1a809ca3a1c10b37c0dc049d923a780d273120ed172c70b6d33645a80b21c954b2b5c8f733a6c9f98ad9dbf1ffae85f1e8d462b77f684512765fcad2bcc6b14712838a0284100c7b7d0d7f9deed53f4aa0c18884d023f291821dce11b0ed4b825089d3d4eebc35446f6a51ad1f7ce0264e3dbaa7c0ba0d3be54cbc2bcb09feada4428d1c1e43e7f9ac60361f3eeacc53c358336ae5e1339637ac2f8bd90c7cc44881dd819273836f82eb45136e523b7882b63236d8c78d4c2580f899f859bb17b77e85dee30ea534f8c5da56e813327e7faf131bb3a79348b7f59764aad3eeed39666dbcca8f8ad69e2ffbde46e2c6fe12c82c16d99a7db38acb8062d8b49094364e99c20cf26c4c4c33e6c4d4ccb79de30493eb2a1bf89e242fa60eea6d0746616230944de4828d2f8af251915b6cea6f3f2adba61f14cbae6064a7c16c65a237880f4398b66f4109bff920ace538d1fba9e3e64fe8a87cf1c81e789');
INSERT INTO public.resources VALUES (1, 'b2a1dcdc-1fd5-4ba5-acbf-a16577aff9f7', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'failed', 'destroying its old object failed: destroying: Test provider: injected fault fail', true, true, 5, '\x01a9b2a001eec3d85aa88c02a94bbd977d1656d8db89a4b7e6f320eb9ce19abe065eb2838c61b454e7361260e6e9549eac53f17125fd7977b5508985f78c3d797582c1c93a7b92e05fb4cb104b9b151f71c919a92279f42aaebcf25b5a1f1960daf7dc75c0b2b52efd18b308b5dab840ff922273679e5e65bb702ad176e8709dcc9ba41318def862dcf2718669a742b6cd1fcfd21673ebc8e1110f5ebe3aff1edc0b1ad54ad93c7bbfa035fe575bb8938aac0c6aa3caf3b5d7ba253ac390c964de322f13d3905df39efc0e04bc33f2755d15672306bfe2b70a377318887d18ca59fd2211cb4564ee2303320791219b14fbb35acf6f3e8d40107a7d7fcf99c4efffd2acc6b3c035fed686bf525f0fec4beca9593c831a566eb8fd7e9e4496883960040394d3b835e461d804d3fa116d892b213b7120b564de3d4f2df7c4dcf94c38429a229016c713cdcf52c2e3b63fbd34f963a21f937644ff4bf9db2ce39b06b13a64566f50048ad93c1edbf696707a97a70d8500b4666de6cf1ae31a939bb2e5d9b74320c5e57556d157667a9999bea3f204ebf7b646251c91536dae93a068baeef299514635110c05575e5780b97e98e340f0fcbbc536eb7eb3e027345c56d1f08f86d4af1614c2c901bdaa1a9a9ffe374cbf51dbe9ba14d951335072eb45c10a418cc57472ce8f874dbb9d1097db65f5b4d2ccfe4a6def6467e068329fb45fc5da60f284188be581875783b05f6ce355cdca66c2e2194fb4de33ddde6a388d1e1a769b79190517d814bde48bac8de0288b4aa28d18d769347aed4d14e56d0e8e274ca6eeee8c3080113aabe10063dac42ed3b78336588bccb157e69a874b1d7221c962ae2787c70ff5c0b02c2f7e372799578158e13a9fa5ffb8359a1bfc5e65c53dbda5c2f4051373e38d007ae7ddfe93352c873962c373b76119b9b2f95dc9e55009ee2a36448ed4059d02cc8e177d544a2b82051b277669658ccb5c0c695f01ded6107b389d5cc68a37de7e00af9ea89a8a763f71b34a849498251ff5fe72068c343ef7f24785a4f573267028b0c46d776f3b0583527e3aa1a1b882147f43d68c48600ebe803c6241606e5f964a26b4dee4a8eb8dd08f55fc9e217c07b7afd828ee06223208bb48a96b909f00a70c8f7690ece57eb177ff02cbdfdedd3fcb00bb54fdc84681db576611084e32af2d962823ff9fcede08d060f43b01ec79975394d6b93ed5f6b166c21c84e0f0e2827129fc29ebbc53ca31de006c241119151a09db9d321a6189d5c6b3f00735d59e02a2d086453eb12261ffb6dabf915798006c899abedcd110806952cad156d25e240e26e443d835b87e738036000c8b7b9cc294679504c3e04fea8a4049ffa950aa5d2490839be559f7f77d5b406de3ca42c6e392abe8dd13b703838933b5ffcda86c3159c614529d59d88848d3be06c602ced5a95e135612f20300ae64bb0f1d59528173ca4c2dbdb5db1f122e049dae04189722d1c92664ce7e6832a036fcd5cf39d227e6f523b7f7e96ffc6d014e76bc676d87e6cfc73f1b3422964dab0618b67f2de744838bd2c5fc37dbb24d9cb2462aab52566d0e9d5de65ae7555f5a72c76a014cd21b08c83224a2da679fe325c28ab524bed86ef64b5c538e3ee5bf74ef7b07793a018eb9a0f4acd0ea60291b6f705b607472b9e81577d1ec64365e0c0025c043029e3c773c572c31699f7bd272db7049819c90302e996e54341376524522aab2747eb2a8f5f688afec5d90114c893398dc95c212e702c13d3022c9a6d783c43c9a438633bca1f92d8efff57ee0c7d72a6f874fde01acdcb3c4a19b5b6959242bb53c6b8c259efd6b93ac8af701b5bf3e14644a2d65eca54c708e06492c37cd8580d5e4bc43b10da10e0794827611a9d65149b8d9cebe869db18a49d28ad608a5d4e525723cc9fd7fe3c01d6139ac6c3678843947a333b06bd9520b0ce463914646df9b299edf8b76fbe63a27562d45b8e49343759539deb4b77f455815909d80d6b9b63a796766fa9bf8be839f1567d918f580047c985bc4d8a4ce9ab351a4c7edb53d9cd8551c23df3a11ddf596df0583ab834c1d1e97c8530ac22440e4fe0966f02d0a4d7bc93507050e7c4543bfe62d0fdfec50b825b445c4e743d86a203c6aaf978db8694c457df2c0d11433e1a09c9918e6d65730e8d5ca346cc6f6158d40b409e97c2dd50ca487eb6c4931de3c931405cddf03eb062ab7c8aeb2c4d145122d0b453bc8f829cb3754903d1364c0d1955772a5fe972f000de5e1f0b2a863c4b80aea7f2812cd5a6e216303ccd9b220347f2804ae99a69a842ef063186257018f796eb529fce458f5a0ec445439f6748d37f4d96e2773d675e94d1958e4da4af94f78cbb600388df13aee36370be0372ddf2ce18fbc49f8907c8f328bf227825eb01d15af46ef0a925340e818008ba2eb98abcf756e22866ee06ccef0223c6140e47fb79e4362c4cc999c4ee7c645d6968e0f096f23b51429f462e521d91c9711a52d7a1f71b4cb5ffec5ebbbba885a785114fb5bb73b4161c911e4e452817314362f56c20ad693d3261e372f38d8559c7eca001c025e574a7769959bb3a7bdf3f255c95fc515401d4044cd4ef8050c6e0975d1a02a782215cbf73d48783e5a38b0da9591d86bd3d812ea84cacf346206392bddc0a3d9f14be98c1de3');
INSERT INTO public.resources VALUES (3, '83169b7c-8d58-42ee-bc05-d576eaa1b10a', 'null_resource.adopted', '\x6e756c6c5f7265736f757263652e61646f70746564', 'null_resource', 'default', 'pending', 'it was imported, and nothing is done with it before the next release', false, false, 0, '\x01a7a7154df07ea904fbb0e33ee7a4f89c5c51c4f0724e19413613ec4e1a3df30beebfba5aeb6cff950b27689c0ab10ccdc202ec2870c0a61dcd5b16094af9d9c34f1d7c466be0ede1224517a64c37851c0720645dab4b425ef22061bd73098bad74de407a48490d33e4cfeeb9ea735793192f99274715c520cfe020040b61947189699a66cc64f2046d40b96550fa803cd26f937aec32950e3f3c9a167f94f35b435b27b1cb47d7dc77a6f439632a3776c0c00bb4d8881834aec2eddbb9cc3aaf1cd89c6d9f4dff753d9cc4392d9f4a900f6fb866924bfee92d548204afd184b27d7457ad37c0f6b891609dcdc4f47ca678d70b126a839a71cf7c9ab213e4a02a58af2822a22d515dac62d17a8aa7aae03ef9a97b6fb49db2338edcf2ccab43b21a47d14aff6940804a41dc01fd3ae46f78a67f6ab0ed6703188baab9a444c7a376b674543baa86e7f0e76305484aef06756563c0a286612d0bd486b22d73230c6c11bab59f4339473e9bf3b00683593f8ea9443b42d90dd9ae94ed7b01a3c4fd17751e4aca4d121b0443166fa0fd9bdd3aee3bb90a4808dea371a20e00680062d1f74e084fae');
INSERT INTO public.resources VALUES (1, '914abf6c-b78f-4dc9-821d-d6d973a29da4', 'terraform_data.after', '\x7465727261666f726d5f646174612e6166746572', 'terraform_data', 'default', 'deployed', '', true, false, 1, '\x01b5c309710737cec8d668ba6d14252dcb9195d7bb6f8a1570ee3a4dfb4ba3dee0d33dcb3dec193d552d4c11f3fc004eee28cda71b04b537fd9ecfb81593109e5a1cb87e245ccd523bf234994a29f7da7b57c163e6765bb7829be6591a87ddd205d539c26dd8ccc3cb06ef56e7ca1f60a2ccf837113b2697d8fcb9e1b888ef49e8f3e1ac1be885a8a69aa14175a2a06831f336e57b96cedccd75fd2f23753defbfb0c526caad69b578684016105952a5397fc685f113b19150af10c46bf9cfff4f7652cb05588d7cfe39b04169c233fe8e60ec331558d426c1a5c1fa0970017025d11a20cb831a14a3dc14fb580a213e4a061bcec080c73ba26d3ec8c43fe4dc6b2d582dd168e493a6af0bb518a3758dfa7416aa53f3af4d3d0191b7f6c2ad558b9d391388c02fded032a67b4d405b37120d6c029089f54317cf8d72c5877bdb8429976638cdf96ba7f2cbd6c0d55dcbd738d94705e17db449bc6561598c6a58e68163225ec8fe245d7ae2a4c813532e9a0be149357c1c01e82474859e2f3f953b2fb8213ba10b8f91c1d9e2a254ccebc7ae197a096059ff0f759ca487deba3184e1416d17ba91860ef4e30a7727353b40d540232cff7eddbbff4d722e86a7cb293114ebb108773806f046c74a199e7c2d6949dc6cb5a3708dd85a05e92b9b270a62d6064980d0b85a272e8c0f9536da214c2614fbb642c1daed21dc051b1ca63ba60c75d2804d2cd30025db5ae7b8c5a154aeae44a29f0ddc6274dd9c120a15658f1c20bb9cdb974868b48383de7314734b81a5951acf627eb4cb4f74308f0d3e12a5a15b338f0b7f28993911ded07e250089bc50e94603f95882a1f653308eca34650c92100703775c21c9e5f061a28f39dea4bd43d50d1517ec67d7a4432d775187fe88626c60d7d62f9c0f099898b7');
INSERT INTO public.resources VALUES (1, 'f149365e-b9d1-476f-ad8e-77b6f3611b19', 'terraform_data.kept', '\x7465727261666f726d5f646174612e6b657074', 'terraform_data', 'default', 'orphaned', 'it left the configuration, and a removed block kept it', false, false, 1, '\x01a63a873c8207256a79a7d38c4518e27ed0cbced155ccef934612d4f03ea9dafe38604c41c4ed9026aacf2fd5ba1e1cd412c7c0b8490d7d270c4f57026923a8c0c51b807dfe03489bfe5479ff748996488efbc10f1029410e305b4898ae190541c1a8d5315caa1894b2659813929de9f3da48fd513e4c5c1199b0f31f83be4f77a225b1c9b861254616058bf56022b47c2b90d89c3e47729565c109c536ee9f4c0161048c1ee5a6dac9347a4e2ceb56ce4c1ea0c426e8ff4deddab030ee80b453dd17c9c998951876cf6fc84af9118c53570fc84b5e5902b6a0d50f6b97f478043ad5a47131d0b99275aa6cbd3e3848832c531565181e6fc3e1d913ccf4e4e5b9ccf5b7a7ac5ef0912c95821a276017c66ad2e63944c1b0bcab511a47eef57a582226e54995ae1528fa8c7f5bafdc478d81a086c873066ca92b6c851621b3f7c857e2406bdad9652269e98847c80fb0a7cd204cdcdba08fa93706639dd84c7bea645876ebb1c63e85694cf609e35360e252b070703d54b070d5371505a1321c89dcad4be607a1b3a48e6f54334ab792c7cd870a12057e4a77e95edc4a32913a707369c5d1083f95096886a3461b38e02003bffe04140417d474eaee2bfc71e4570e1e11545ee0c65f8bdc1394da39e98d6817ef1035f8bca50130c7f8d93ca6b30e946ae4a769a792619127fe76354d66b52c9a850e98725b528ffd33d08fbfd382ba8c97d09d1ec37d1a00a69ee2e2ee210cef8db8c7b83a138ce87513b198fd0cec5e7e5b3c51e18091a231852169d1b1844b07797fb6c6da8ddbe7cd1e966cd8632b');
INSERT INTO public.resources VALUES (1, 'c3638fbd-e95b-44bf-b00d-97dcf96fbd94', 'terraform_data.account["shop.db"]', '\x7465727261666f726d5f646174612e6163636f756e745b002273686f702e6462225d', 'terraform_data', 'default', 'deployed', '', true, false, 1, '\x0138fce8b4c492bbc10d746541e295903d84c21fa94476bf95ff575bb8274de2521cfed189bd1d364f10bf1a909519fce82f2b5f91cf34fcd7eb066ab45bdcc828cdda3441d1b9f8e1844a3e632dc33ca98b70b06aaece356c5bf7866a0c5e3b0aef1b551de55323c27f0963b2e71ba1a7eaf79b0e571e1bed295f309a9e1369ad34bffc155ce46291f530606653c24eb1d944e8493ceccab479128ac3d03bbe66ed4aa6c834f46d3cd5d56e116613ab6d4d201234ecc1abfb8a1fb83cdb0cfe692d5b2557e3ef5d010bc1640690c28b9e54519325b2114903b752c6ad04f2ec966cd554350e65e7d879c9baeb6c542975425288c01966713ffecdc5bc2077936fc565754bed276324f19ec975b1b2e9ff002d2fb8fc508ab88a74a8a6fae12c73d466278c6aa4e92c41ee603f9b7c83ef4637f594ce3c1858bdc6ebd46aa88c283146f1d5275abc99cf38ef4bca8bac1bad109b2a641130d0b32356574b30a14ffc15ace3512536104714f8f0d7c92d0813dfff856e6548fc86d9682fab822df32dfe8d89e929ee9e14e0df6e9de052ee13a41df776c636742dad47a183bef98bbd77b0e6c3bc42b2574038a534e9e0fc596d28a4cc21264896229833bc9a60be03b43eff8c1c3adbefa986ed7e87289eaf06841c496ed5c3859db3ce76951413d1ff754a7c6eedfd49ff586528e438b7e3bad04507c26616761deafdae448072c34aaf517d8b03dba412e141fb0293b43575365515f352395094aea0f778adb44e916a7907ae60d6f2b0b03cd97cf5b57403274cbf9e03712bde47ec2f7c8c3139c54c8988afe55e071f6ea767a173f05c300762a96751360e9261e27abde6f4f5fe7786e8134267');
INSERT INTO public.resources VALUES (1, 'dafffee9-a848-46b8-b629-18dd8635d392', 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', 'deployed', '', true, false, 2, '\x01a3359f092a287668b066f9c761aad6d7a3d240897f272bef7085ef833838fc53bae6c58507b6282b8ff9a59eb54f5a4db299adc20d715507bf552dc02f7238bb65ee22494b3c5e0e2440315ddd4a2ab8c9160b492fb05434dba1ab46036dab6efe80007e108b80465560ddf39ca0986dc3967486ab3d0e673b906fabed473cb1f04d6ab67885dcf40323a3f649753e4be95e21697fa70773816e5858468fd99ea8067f3c5f966f425c9c81c010aa7322ae250d218fe91190969a9b7f9f318a991ee53089e041fec4db7a33ea1806570d75a9c92ba4440d6a215b7314536aeba7f6a178669ca3e4ad2b95f17ec13c7f1a060b704899ee28edd81a6b71d6c863f44873e01d7328aac74f04ad4687ffffbcd5d81db31fbb44dad21221ef5a5ff794f4e6e4d3808246fde5f38e2032530d2c80fc8b562e99e27dfd759b815dfb314f61cb07295939b4a8af884001bdb86ff5b84004a6d11c82da8a1aee014821607ff78f5b359c66783059a20a4d66ec2039c56979dc5e1fe77ad30922b6cd22679c7260198a6448113b3f2c6c611eb54c966a679846c3280360cec39342c7beb4c906fae7ff9f4f2ddd259ebecb9ec823f7a0f1ef39e5c4a1f9609b828c19f071bf3f80400a73daafb54568f0fbc0965b8fcc90dc9998a9ada61720c8de93dfe0e6ff7ba534401562ad407985c4c40f41dc377ffa7332b02fce72f72ed7df26580fbb7c63f387e8959cb62eb02e9ef65a21bef1cee67718c10ab3e05573de3f4cba5492df447f7e0aa3c40ada99bb4e8f587015a412eafe0d18cf8879768595c38e55f65f4efb846fa8a16283784159ca4080d0bcc2f9c56029da540010c0f65d8eac011c9517ef263d404388bb4ab1b461b7eef6b3d2e13be6a2220644e86636402246595c5145c68395d60b1e6cf004d82aedd926fceb0f1e0e02d5f6570d0c64b9571644372ff2030e94383e2ce20667f06508ecbf5591d4341cd686a2f4064d957141f487da42d7c0f99757fb9118cab71cee7dbadb9231c9bd2fffd0548e55979c0751597349d2071f4ca3a51046ec58d2b87b0d01d3069c57363cea2182738ca8c812b3ace9eba1753cbd9e7f761e25e70a827730ee145e953a228c29f2f2051e49d6e3e44a07aabd7abe1f41b58f57803820d87bab1a509e65bf555b14314ecdbbdd0df91b23c4badf8d7a9b88cc3d99c732fa71f00c503f487c8e38ce8cc0b291a3fde2ab76de80359ea011b0431f9facd18e1b99b9f41df30df4d3cf534379a5e3e7a2a9581c64c4ab42912447d628862a4e16c37a0782115c908f6bae92f82743c19f0be5ca74648e791372036b0fbcd9a3a48f397f5c939b02c6406ff1737c6d604cbe6a7441085f706ed58e22da72d0295aedc291a8eb23f5343a4bbff1f6316e78ef902cc70293b0cfa3d7573f0f55dcc8029720ad20');
INSERT INTO public.resources VALUES (1, '4126418f-ee09-4e7f-99a0-6faf8543c8e4', 'test_object.uncertain', '\x746573745f6f626a6563742e756e6365727461696e', 'test_object', 'default', 'uncertain', 'a create was cut off, so the object may or may not exist; look, then run `reeve resource resolve` with --import ID if it does, or --retry if not', true, false, 4, '\x01ea3f608bcf33915bd46a20c4f7aab319f222b3b13d1081300954d5786476a30fe54090e2f441f1dc6523bd3e7fb06b028f77f5a96e25e38add86dfbe85965aa3e2faf5b9be5e0d34c4b3f26b240f7ad4303cf0aab3579fd4b61403c43de8c4f485ef42fdc12e0dd77ed59d97338fedff13c90ff38348f80a79d1f6ca4043a500e0af8b2a3d317a8563b0a82b69431fcf2ce1420245677f2d5abcbf1c7f9f53a509252b5097acf81668023268dc58c1cb6d9f3c7124fd8d255f8b34e0492549559927a0a18d11269089259efaf04172ca5370bfece802b95c777feed58b6c547cdf7cf1e8235672fc90cc535d1a508be3215387bf5c6916ca3f9acbeae25dc3c6b1d71fcc1ff3442e6e1ead39e06e7b5c1643b4d2121e3f758ccbc521dc0906b01a65dd689a8e474f2e92f742765003908a2343652a399ad02940922d06bec433d9f16a44f964a4030bd60f270fbba315f1bd7f52e5f1895a8917b611ad90dc4c29f296136a23b911c13c74a7e6ede5c63d5c2a447be720f37ecde0f6cf44183842282aacd64cb963b5f963c7ec4fcf8c1c03adb8cd92273c85b78e86c058adff947e91ebb14ec0c3ba2fd52cfc00fd66596e4335130caf4f60438ea96fc926f621487ca8441d');
INSERT INTO public.resources VALUES (1, '2a1dae5d-2545-4f75-9233-f218ba83f393', 'test_object.tainted', '\x746573745f6f626a6563742e7461696e746564', 'test_object', 'default', 'failed', 'creating: Test provider: injected fault fail-partly', true, true, 5, '\x012df831570898e4a3ed20af7829830a146f0e7fe3df86cc8ece378c49edb93f59868947885bd33f8e03bd3a646ad72e9e2ff9a26616590b814011fcccc3c36559e0228f303ba572df90768196d68268f4d9d0588f443e48def142691a1b5a16f6c445bc632833cfe38f35d385e775cc7fa4cdbe4ff464ea836439f8ab58fb6e82d0f3a901f265318f1e83cc6deeec0881c126c68aaf40410342b8d552747611be38836d55b94c2e00c14687f081587872de18d0be73f9115c02a8777d8c84c838d2f8e551a7406d9e8e5dc6c5a3bd62c8871b02d9ae853ba81f34d6d1292ee205a5c1bd8be58ae7932e1dcd5a5b6805d9971f5ed40ef350ba8873d904c6c5c160fa311b8d6531d9e33fd25dcf53c0a10de02920286bbac8bc454c6c9d54e31c7a6f13d51c67252b39f804a5c1947178ac49d8b362bfd29309b097e2b6c61a8ca75fb1935ff1f63851c2f5af66961677ed144e2827314649f962700e41dd8da2e4b989a5261386429667f9f973af6ad0a74149d8d6f9b58d4799b504950b2ea0cb981620c1cf5244963aedd7a9a3f93f02eb3cb6e39f649134ee3d19296ae059c6b632e1f8be0d5b896f240556bede0af80d94e9b4aefdd6f482bdc9a2e826aa5eb06ced7a0cfb25271df1aedee6bf875cc46f72bd5e12e8d45ee25f57ec483aea80f9f84fa54802f5ce214c09f9431e9fff0819cfd3e292907910cc6b45ece04178badd414899646af97a73a5a761bdaa4374986e237f707065912029427050f61935a67c8e6966bafabc8f6214096b97ac17c2db30f1b0a258f2f54c8d0fea0bff00e653ee47921f31b6cfa30094f66a9b2bf460ef8e537cb926a55d7dccaaaebde9414f90b8e75c8efe400c05dbbbdd4f40ee2dbb8b9b0b48a45384ae00606190cdfd24b9f5113e81f05565c28476c9979ce3a47887debef89639c67cd1a78f33f756ebb7d51df4d90cfef3ac070b8fb81949f8f22d6ab21857c2139ce11247f581e9d4b8ae82d27132fe2a4623d91dae6e88a983907e54f35818b0fee8486012a7d919f65185ff83f9aea0edcc8f82df7ae81601606c2c2d1cad99dd24b67c189590483dd1540acd4dbe2ae7087f0b8166d615b5dd20a9e85bb826e5361e1beb6d811345e15d3e07a4ee8048dff009c7a0248245a3e5a5867b326da2ca666c447e4b44b528e1535d893d2dd317382e683f14f42644bff40607e6e2e37244af3f412bad1a5da8e8fae76d14b327a229f4e32783cb13a5b615c85dcb92e03b5b7f6d19aebe06003ac05b8849b715acf51ed6606d1ef04a40e1c241ba4db5ba399442b8f5681cdb33c924c20f23604f8e1e8fac8818a0e3d40776e3490cf320ad810cd7cf7034e18af681b62797998c02c36b2509c39a8e57216e08a82bf43cf879054ef31f9ae0a9eeba1fc1d08c2b8ba69570535beba0c364493fa0846ed82ee8b66695881577234ca417a53236bdb4fe040fa82899b2284f418f71401cae44cf86ef19fba396315c27cc31c54d24bb565f125b464790e383fcedeb8cf3ac73d3f0794973e58b060dec4d0ed311f7ac3a81022bd76c694e948f66065c0f5af02bd3736aa23400bfe236ddf7');
INSERT INTO public.resources VALUES (4, 'd84b5e9b-505a-40d0-9258-22b3a753ec6f', 'test_object.cut_off', '\x746573745f6f626a6563742e6375745f6f6666', 'test_object', 'default', 'deploying', 'agent default is deploying it', true, false, 1, '\x015f17478bdfc9234b0ca859eccf2c74391287280cebae6492e64b6a6ce86998f1df31de2fe17dbab078e0959ad6dd863f9504819edfa36338bd2743a2b6510d54eb64f005b4854b94781ccacf09630a5a16c15d3884cb54a9f89cbf867b039d0184aed54df66d8bf8e595c6107bd45f209d76e67be83ced8d88c87f858142224c5bcef603f4aef52318a5aec971c5600187707da25b11547ef4c71a0d75224e20e2c37fd64050f6db3147722e02ac272c69bc6e830a534bcdd767ae374d60126764a5226663ef2664f48b0465ed1e53afe9a2d93ee33ccb4024644e94fbaeb7907644abff5b7da3821031866d26a51df13a2212a30e1db28fde0a37af3a8bb9e448cf04fed62d932070392dabb4a210d4ab64faa8a004f6b4e8020ecd98e57f772b7b8ec7630d13d1a7a610edf8487ee050bd696ccc6e717bd443d0d4bde39ec20b9523ef124e15c7ccc55f7223a573bb1931fbb6f126707e2506ca681c074fc17ac1eeabc8ed3bf1ada090be4d715d608bfec653f1b9ffc70a956d4b1afd426981e32f74e1d1ec8ab516181d609820e3f90ee83d008de50cdc4726eedd8cc0aeb1cb57f3db2d883d142256adcf4e2c9eefa98c5c81da441e7b45edbf9b25021813755e56b7db8e36035e9124e3e5b13d09e722d78e37ee5e880325be61be68de2c7671b5ad64ed863a18d0db422faee9f9147ef1931a9b08636b4292dc9bdff53d3032c05b629963fe1b1dc1118ba4d2b2094193dc63e26b8c6911ae87a0fd17e21c2129232cac04cc3598571866b572c99ddbd64b30188d3d7486a9cc2627ef21783c072a53fc0933f87d147d3fcb89a788eb069c67ad3d5bdefcea8364f519808a9f7100486afa08c148be4a19354d02ca07440b3ec3d0fbc74154e635c2dbe42a9ca7c0cd5dbb4dd5ad45a6d06f2b1785b644a32581c532daa8c6a9571f2f8e0b45f16990530dd0bcbce17e5a8a8e0b4dcce70b342293bc2c921ba21dd15974d6897a53b99bb9f092a43760bc1a158cb455a4b93b57d30630079f83652f75f3c33e53abda9cdd2a0743a17c79ff5779ae35f632a37dab11710489b862a17c5f0929dfd76d9400054ccc2e4ca1687598f7abee29e0a26585c2b8b3ea489fe9b26ffe7d6020909c32130e8978b68943db589f1c7dd5ad3e64a712cb06ba1a821efc258ccfc2ee5b8b956efdb807f73c1ec7f160f3c7f595e7bf67e81bb5000a5fd56d17bc02f16b2b1fc53a1c31cae0ae7d7130e8bca5bd685db11f44bc3db38ae26a436b2ce46545cbe706ed26c1cecbbd662b1721bba73444bae12c7828360cf9ffc88ac92cfc8dd21372ea56a2a8e2ba5182f801354301d766c8e4c51e03b375e26e8bf51d02add42c6954c3af73255d4f27a25f81a1dc970f66605e49c487f769942e456393567b78bac70dc40646e65faabe8d024030cfb04f2c90dd06d5004bedefd1c876e66e39a08dfb9d7f7486e1328cf463e182c4b759b87105a8ce766e03e099c5a3d2f5bcebc21ec78dcd9639b699d2740fc943a36e50c71b5482798e2bd51121e6abe4c4f75ab3ba885eeb');
INSERT INTO public.resources VALUES (4, 'f4e06fba-092e-4e56-b261-67dd7bd3a9b3', 'test_object.unreported', '\x746573745f6f626a6563742e756e7265706f72746564', 'test_object', 'default', 'deploying', 'agent default is deploying it', true, false, 1, '\x017cda5f34b4b92891cf121e060e784dac8b30f6f0b89f6e07ab61b834bfee5677578550d3b0028b2be61923cedf9bfd1e5302cf7ba8b7f8559b7c3ac4f15d88ded75546a509c3123d446e39147a9440747d5fc2b62552ba8158861494abd8b0e6e59e35d1d3cdbb8057c8c4c42b8349004458be02762e5c2c523ef6efb85a36a98cb569a8b0e6efd327ce60d0be21de43ceb6a16bc3127492e211b4299c992b8d0b8853390ac94d96378beb8a9364145ac27dd2b0b6b07b0c533271cc53086d77ac0274f5bf395870401b5d163d44dca6ee12d0fe291e1b476e5d3c3e850b76f78237d248e3da1da60e565b7f0554044cb27824c6550e5d50724dc4b1f186dfa00e707be8451c072c8e13f3d715c54e450af7498a63f58da6f1393382d1bf7dcc1ba94b6e5e4b1fba3a8d40eaa4cbf28c64a076e095d3f11bb10e84e95006bef447e0b0791452a0439731c16cf629ebf258f8944a817211d13b13d7865a41497519ce8f5d1938cfbfffc01c7f4b84baff8dcc94333eeeab7b5f780035f560a278a2db63067f56645c721afe2797379745135d681e6fba5bd906fea7f0e968145af117a8a6839f4787fb43a46aadf05ea6dc0042e49ced90b894a00df46a02ac8c7a51252c208e87bf3d68ef31e435ca608d4da7c764ee2825031d38964f21adf32e432b1e405fd05b8c38ee2c474c2a68a4effb8376bb1c483e698080594ef865d04aafaf57d4d850b24f7185d84a97b04650207aec42aba1e2aa588134dfc446d3745b96173c03609f9ba1c25ed34fa3809f8c2acbfdbc123a200438ae5d941c185f4eba92b1cae17442a83b2333930aadeff8b1ca9095e8dcfc08a711b2cc14c471751aa09999ea3e197f1f9832dec7cfea184f26d4d4c4e34cd507738dafac9b1ddb7f5458e081a7f95c7272add8ce948d7dd3d4a48464119953abb86d7be1fad8dc87d09118aec8b59a13132e3cacf49c17393ce21c555b95b7c59c9231e4dda72138bb3160434cf1eaac2e80e9173398329d20c5f6d6bf6accf2e858f57be48534a64388b4207f48dbfde504faa584aef414bef5b4fb610c3e15e8d4c4ddd9c1f9480d308c0fe53020b1abbbdf80c501ac7c7ce807ba059cbcbcf47a588a58f5ed7ad81033e1bccd6f8fca1ee83fc42de63982cfb3120b986128ba8df46c42e381b8655fb4d3321a18ae104779132a7ba39fef42e6f5c591b37f158246e8a199f26bb91f9a40a6f92b02ccdbbd4578cbdd37076278ec970324d649c7024b9c3841d133af990f72df1518b36e6ffde2b5e0df56622a6131a2b325378977ce28af5561e2b8e5754af4ffd2dba9e1d8af83cb43c7da93fe391c95ba0aa847a37ac90ca40ef788e45f4713612f1eb2bc070ad49ee4f5442878829e17b8cb7f2e46c2340eebd06ee055b8cabf262270a760bef3e06ebaa36d3af676462b2cb10f9e504e03bca163fcd83321905dbc2e44d12db2ca9c6c6f23f1f0759e7a77b7571cf81e5eecc95b579c40787aa4999d7628c0c63a8a0f2e2151ccff20dea151ab44924db59afdb4157038950e049adc6ef89fcac17fd4fdde120a09');


--
-- Data for Name: terms; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.terms VALUES (1, 0, '4a81df83-5d7c-4308-8a6d-cbe5f13fed5f');
INSERT INTO public.terms VALUES (2, 0, '24329990-f900-4354-9f9b-1b84e63635e5');
INSERT INTO public.terms VALUES (3, 0, '717191fa-e647-4144-9db6-b6a306cc19b7');
INSERT INTO public.terms VALUES (4, 0, '3981488d-1ebd-4ab6-bc9f-145bb3ec4c15');


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.users VALUES ('admin', '2026-12-25 16:59:14.088905+00');
INSERT INTO public.users VALUES ('owner', '2026-12-25 16:59:19.434616+00');
INSERT INTO public.users VALUES ('pipeline', '2026-12-25 16:59:19.677588+00');


--
-- Data for Name: versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.versions VALUES (1, 'dabe9b27-025d-4541-a2c1-f9590820ac62', 3, 1, 'host_directory.www', '\x686f73745f6469726563746f72792e777777', 'host_directory', 'default', '2026-12-25 16:59:15.216364+00', '3cea6663-e1d9-4a45-b606-b2dcf9c73918', '\x0179b5b1e8b158d87b82f8ea2492162f524732881fbb4aa86fca3ad0d7571f419b543e8e77694370ccdf0942b40f763a1f31ccb2845f6329fef5ee959f33d846a93cf352c9daefa318708afd3579336387bb22fd2c36389a32d5edefde64fef7607bd49238c1a69e5f6d0e95e5cbcbefad07fa044bd71c78ff59580ec2b22b18f7d800954776ba50d6ca4f4e2990bfaf0b7924592697e3e6b69557a00156c424e45a4239c8655248ad0272de23579db7b3a6ec49d8dd5ed578745f25bf513ca407899ad14152bb5d3c1ac6d50d359e');
INSERT INTO public.versions VALUES (1, '914abf6c-b78f-4dc9-821d-d6d973a29da4', 3, 1, 'terraform_data.before', '\x7465727261666f726d5f646174612e6265666f7265', 'terraform_data', 'default', '2026-12-25 16:59:15.216364+00', '00f8c789-e442-48c9-9c51-025f16e85292', '\x0119837b07134750d1c5e4cf59d909e4c4db0bf8c8acfb2db1d1e854f8c7177d410a23119dd0ef7efd22db9453a64d3751286e6876608563eb6a0bbe97fbf4cdc4436023ab5b0a5e849021c22358c52c685610b7fa7f9cd98dc8b7ac55b13859a9a17c0fc9556b3fa8ffc3ce475a1ad0aa3d89e53721e6c5aec3bbfda650f1654e0217945e1ea2b6a8d2b0dde083ea584d649f5e0d4961b311cfad65567628dbc359633afd4564a34f6e27c49410313e3dac34f1057eeda2d941e1e2797c24d1579d88c40bce1355c30301ae4a9bb82645cc82ca4615337aab93e72e44774c7d9030b3cbba5bb0fec7aacd26fb7127d9b2dde9815da4a4463c40861685bd82b14b8c1563238d0268113bc2689287f865cf7057f22df1eb8371ba4eecf983e757a5acaeb58a2bd50e80545a285da2f0e38e02ccc26c87c5965d284e698257');
INSERT INTO public.versions VALUES (1, '22a3303f-dc39-4566-aaa2-cc5d59ccbbe5', 3, 1, 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', '2026-12-25 16:59:15.216364+00', '5879bf9f-d8d8-4b22-957d-31eed42eb152', '\x0150b6e60761a8e89dca5004c2dd38c68bb17cb31c0976a55762483075d5739af64995acd787076ac75c86479af4177bae9b1abca3267dde28a6071bc2c6643a1565ba813c070dd2ad55f6fcf9006f9bb0903dca53933c352a78c47acca1cd62e80dda1592f91d14ea6941fe72c82b6b00f56e1fb7c1557d3b219851aeb7e8f78e5bbb86c478ee350ed341ceeebaa534a549a243321155da77ffcc17132904f2c8a3d697ee2a8e82d8eb52de1e11e248c9b9f7e44f7cbabd928963d87ba91dd71bf1cb25e94851c20927d4b4156cd28f7aa80e5b20f376af');
INSERT INTO public.versions VALUES (1, 'f149365e-b9d1-476f-ad8e-77b6f3611b19', 3, 1, 'terraform_data.kept', '\x7465727261666f726d5f646174612e6b657074', 'terraform_data', 'default', '2026-12-25 16:59:15.216364+00', '7ca58aae-95ff-412c-a811-01b5a01f4cbb', '\x01edae1942c2c5bdde8ebf865211aee02d64a6deda0f09efc1da241ee955ffa825420d6735c1680d23dea6b85f7f88fa789a4e4bad04df044362c9533e10e62e3d8504fe1d86818239eecc904351dc261cc7eec662b815a99d7a78a85dbd32974825d7da5a0054fff32f437e8f2dcbaa26243a9b815cf46bb4670e99e8403c8340f518614fc8317bbbeb1c405c6a1ddc93e6ce79a3102d8268dbdd60869cdcc786a40542f13d73ae8fb186dd5fb4fa0c58cdd35f5cfe0f726bb42e4a9291b753040e59277d42bf06578d6890a36680b018e75cfcce0e768f');
INSERT INTO public.versions VALUES (1, '04ddaefd-e1e9-445e-abe9-2730e25b125c', 4, 1, 'module.page["café"].host_file.this', '\x6d6f64756c652e706167655b0022636166c3a9225d2e686f73745f66696c652e74686973', 'host_file', 'default', '2026-12-25 16:59:15.355243+00', '93a55b11-c0f7-4fa2-ac29-60cea85e8b09', '\x01e440a9746a8a6fe24420fde102b5f05dac6b9b9e7e02b1bc17019b1f78577f08f10deffda12d90334f130b265d074c0b6e940e4f279f79a96decc393042275213adb765bc7979c0980fd6574e92dc51a669db0ba3737ad7a61b7cdc251e23f99af0e0779e6a6c2ee66b347eaff636a4cc99fae0602574c64b94400b97ba69c0fbb4fca516b1dfaae390da197914d8a0156cfc048938483ebfb6067a0c38273477af9cf422a65da5462d3214acbba83ad7a496b7752e9d94f706ee969107e1da78d99a4ebc2e821be6269a041fc99b4e4ce509c3e868ec1e325baad84470a6142cf677141b395784bd8090b627f0095b591665ab8aee93a78d152695160c177b1a297917ac17af14ba77574c10204f28a79007c309c2e81c2848b5104090418e3efa0d060c1a2acb2ffc98e541d413c145628dcca0498175010cd4ef952f3303d166e740d167d33361277c5a74883817aad51c35131f353f6c257c6d859104f951837cd3f74c00161821deac271c7d80b920d6f52dde1dcd9e79dd4ed7f0e3164a080559d66d32399f46d6b318b8114cab8234bbc517912a4329ebf0a234f8d643f926fa90eb8da615150377e6be29326f4430af9f21dcef9215657946efdd722991db4785ce993ccc6475c476e32754b2cf177648ee4a7e7ca770e547beaf86ac4d7d8b9ba76fcd540e9f3063082fbda2eeb10037f5dcd92f2442b910683568ec6d8b1b4c641f65484fef14179f45091e2debbbf376609e06cc767e78d');
INSERT INTO public.versions VALUES (1, 'dafffee9-a848-46b8-b629-18dd8635d392', 5, 1, 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', '2026-12-25 16:59:15.421214+00', 'db6c8132-1540-4728-93d4-4829d23f6ae9', '\x01d57667d6ccd678a04d82165e7a2bdd5ba4bedbcc45fa32daaeebcc0976d971a27a6e5f18c9ea6fd8bde8c77e50ce3dc69f69afb110aa5468861ca507641c6cb6b74430e5ef6779138e6b058e046a98111f25c519e1ee80fea0b0b5e2d04b806e3e2e6123b29801489c7cce71bc43212758f33ebf66e48e0192499b9236dffd512de53e293eea812a94b7e40ae32a3513c353b621844fc7eb477849855c70f1c0f66e7903f587aa58ba4c0da7146580969ab9c9e27c6f79f70d601c6f1f2c0027be63a9fb7f3283ffa47ead0e96791169c21316ee52b202825ab362673f59dbcfdce1091d8521041a01bf5917989e4d4e6fa8c9af7bbf7101e7d70f053502dcdf5c060036de45be19ff280dc2694cb7c729a5f61861ed028110262e8b9190d61b6c456e82780d366be5e8d6298e35f33e4d0c6606b9b1a8fbc1498ca88de6e2a0bce0a610dd2fffffb0b9bfe0be45d2e1d8d15263f4d00b019827d47a86d36f9134e43a9f4f9938e87a2952f242e0ff3608f24e4795c28f96d2d3f8172b3aace5bf9fed81249015932769739b7991eaf46593a49b209d48f60ba2954263535c7c1ad85e1bbc2227789f4476e31e02f97678131c15158a5c19d6c2f1c78f55f87c2e769d0affe3a86bda98e05a856ee8265de98594da309fa3ba68d0d1ea17fd7d46a2ba4f776daa5bbd8203849f565059a1213de5b5006d677576378693d863728bb8b6f30e099661e232f6af146aa62d80687fe5289f00f9bf2d70b7b5f430d3680b91516d98e469a6d540dd09702b149a52af5fa1135b7b8c1927e7f18a49d307effef1c45dc45f6f64f5769312e6deccec83b5e11c3e8082f63475fdab845a15aeb2b65453324e9a27a17e74291b08a5b542ca0839165857f2d02234b9abdc');
INSERT INTO public.versions VALUES (1, 'b2a1dcdc-1fd5-4ba5-acbf-a16577aff9f7', 5, 1, 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', '2026-12-25 16:59:15.421214+00', '5be47a24-37be-443e-9819-066f6c7c3886', '\x01cfa78f6f63718dd6376e18521e18325c27ff6a81da4d263dba4afd3820c42f7a9571afa8d86a2fcaa6166420f5f394002518f4f54a50eb3eae69f757126a16df53ee9234d2fc6ac9ff49ff42e1c8e166413c2961a514442bcd574e1cdcbb3be4d4d67ef5a9a41529b77b562ab1ce8adadfdfbb1b06e9463f888186e457a1df565c61ff7b9764830d251316c471033ec74202ed3f05ecf553deabba0ba06d835a39f56e4879403daf1c4915d33af4733e44cf6bdc2ada6977c008d630e18f82ae49a781b71431e0ac20e04afbb5738ca2d4052ee2b192edf331e959c06b701c13397c5ae122b19e6f3f1989ba8e11ed1c6f121ca52b434a9164c83d62bf9736b75cca4f293f0b2b2d16df903e7f12a7e78c4cf0a73c2d9307a8c419e6d735ca35fd132fdb296bb7bc5db8bbb39b724b49f8a0452cf3c9fe114706fdab695dc202a8977f1b3a4fc07782d82ab21c0d57de2da80b8ea5b2c2a3551e5713ddcbb45dd63a53cdd7068ec6e039b9cbac70a1c0f7357d1afb8df4331d66291a3061eb12f3a616a785f21f78d2a493fbfcf39bfce2409bb7a2ccb511459cd9ebe57640b96054834464184374c066b68ae096c8086546b536353024bfaf1a7e77a4d5daaa15d5d09ae3936a3a21330d7d367049efca32d2616f9574f349cee36344994698217262d36b2c10443940bc4961f0f0acf954d1ea5d72ac40efa4557ecd329f8b43807183a3d0606b493b51a71f2d8fee9edd12a5f4d97e5cec57e6dbdd44e595049cafa278b9ceabcd2493013deab7e22388e731');
INSERT INTO public.versions VALUES (1, '36bc5244-890a-4c74-9aeb-dbda58d2f33a', 6, 1, 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', '2026-12-25 16:59:15.463597+00', 'd9b18cd8-1558-478b-94f2-20707974eb6c', '\x01add5742bff1632851b144e8c88f1a7a4367d484234b215f95bb20f6e1f566b2f4561d4becfd1ecbecf42497bd3800d109f614afcce3f336a3bae1e969ea6fac0c6ae27c21cdeda02c9b9f522d570d79822f82060a264df90590cb26be297942a2a6d60404c2c7127c2e48e71b2d6e76cf8ac9d086f07d45f2c8ff993067c3407904055ae0176ff1f7c689bf587233580f297459d1c7d42f274cbec8e89c4de4edc675e0de533ff81df27131b2ab7142d05d910ff5512023b0f0f79bc46b079e85f3b4a7ca0bd5c319f9fe49d99fdffa38f1808978dfd69f6abe5fbec0f9553f44b804749e6ffd66f3c4001c534873dc9e863196db7eaac5e2e237e565b9d08cc40bc971486833c8fcf916fb26eaeefcec6bad00f001c2c113363aa8e413c6d4379a8bf6e63775f2d86fe54c0d478a0cb61b4bf806f890cf6142b9ac264c2795c8e1a47fc4a8122f9c867bba1ee0becdea8b640b20581c0cf91ef9541229b14bec8cb0108b5ed0b1f6562b9fe2ace12df9dfd19fdac5fcad0e22a4689769d2a46028d7a872f25afee76');
INSERT INTO public.versions VALUES (1, '822e9dde-6121-4467-ac88-1fb2b55e8525', 6, 1, 'host_process.sleeper', '\x686f73745f70726f636573732e736c6565706572', 'host_process', 'default', '2026-12-25 16:59:15.463597+00', '82f0415b-6d45-4497-9670-74bf2eeeb573', '\x010dbc28c8589dc2550fd35086962594a60559aac9999052c1b14d7c2227e08ad4717189a7d9eb198d2fbce7dd561c44687d022376598fdf40f3953fac8b9860c992c08f774800425748d076430679b8ec59001a693cdae3cf514f0c97867d5e285491623fa7a70c99506d983379a4b32081094a726631f1f10a85bbc9863ebdbf46b19fbcfcbc07925af167512549b1e94775324089a4320658241f90f1cfbf6d5097e3d5fc0fe70be5086c50b21e0bfb1b1a8d7e58a66ee45f2b395a02325b61f785b3be90b132c8bb50534075e966a2cf3549f2f3148d6432d5f332ba485a85b13c85751154e23145ded4ea2abaf20856a722d199f5f4d12ce2202a0372a489dadc9bd01bf68b68cc3c944d3e97b8a7c26eeda304d72a6c1f05f837b3bdf4f83f26f0f0816dc4e7bba14ec9432b84d7e5eed6168ec77cfb87becbc7a5ec5a1654371cc9e5');
INSERT INTO public.versions VALUES (1, 'c3638fbd-e95b-44bf-b00d-97dcf96fbd94', 8, 1, 'terraform_data.account["shop.db"]', '\x7465727261666f726d5f646174612e6163636f756e745b002273686f702e6462225d', 'terraform_data', 'default', '2026-12-25 16:59:15.818722+00', 'c002d34a-2729-4c6d-a037-eabba13fed73', '\x0116713aa23d8b9221f02c2f52c0aeba448644ab03b98fd39eed0688dd1b9b51d3df499f712d699622979e61308dd09dbeb810a5c06567b18e0537b908b3afb97c26904bd767ddee22dfb01c70230a62d8e9e90fe247e5253410a5b45669a34211f1b4466c7574ff80a8d1fe30e61cee744eaa9ba226e48facb08578de651bd1784222454dc2734bd1bf034200db1679f3dfb514e07cd9c945e965b80de0b794d8180b3b0dd2fdd8f37eea426029391945b6dc3381a3b3df7948180835c5d5004c5c6c51816e4fc92a72d5b50fbbf4b9074ee1a7d7f16000dab2e190ce528170124a31f20a587b3798b489967e05');
INSERT INTO public.versions VALUES (1, '914abf6c-b78f-4dc9-821d-d6d973a29da4', 9, 2, 'terraform_data.after', '\x7465727261666f726d5f646174612e6166746572', 'terraform_data', 'default', '2026-12-25 16:59:16.063773+00', '', '\x01ce3002e23ffdf7fba568c9a39e680a45334c8a359523331a7233830b0478d20413360fa3dd8ce09c0544c978b80cbc6b511ea4280adbfa35c35a9bba7060da50b05701ba9e16b933afdb77db59fac09b2d9b6bb5ec2a5bc0cfb83e506bedfd51511b68c554c894c1d9b0492371578c2c3dce6726c3b2a5b39c110fbf2deca85ee414979528a5aeaca904a9df621b673a551b028c991854a9b86a6547ab208cfba2138ccd14fd15a0b251e2de0fef299f329552c8f2c35d653a80e0595c3b2e20cf54caf3ed20d80416e3e49e06e1dfb66660836324981222dd714a274ce67096fadb008f7b4bc1d94f7395a0a200cb5d1846ed7248fc272e3ddf05b8181e38947636407968d5cce672aa5132aa04b60356c083ac8ad62c0e2dd426f5a12a79007110b6fd6dde3b39ff736ffbdd23073d1ea15ec4607fe678a2b6fae70f');
INSERT INTO public.versions VALUES (1, '22a3303f-dc39-4566-aaa2-cc5d59ccbbe5', 10, 2, 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', '2026-12-25 16:59:16.133048+00', '88ff1d89-44c5-4cd9-be19-0db2055de429', NULL);
INSERT INTO public.versions VALUES (1, 'dafffee9-a848-46b8-b629-18dd8635d392', 10, 2, 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', '2026-12-25 16:59:16.133048+00', 'adae7302-f9b1-4d5f-871b-38e552815cec', '\x017e18e16da86d6fae872d7e073014d18cfb40c810932cf186c927b1ba7d61a51c70fd8c4c1401e456f41a11babf6ba65e9053a35e76ac580e049130c897a57dfb2a3915f5a589433d77993a1c79ea0b662ba6e4b2ccb7984fbf08e0f96eaf76105beb3a4aacc4ec863fde8d324fcad54b1ef4802c2bccf065c5a94f82ce4c795058271986c6be9eec74282d71313130ee0d0592bb6dae1ca42c335fc89324bcf6d58a247fb99b05a960c7a50e65604c7d9709dd8631536ca4c8a6bc5b4afb379c4778d5a13a64fad873a1eb40ede769d5a2d5c44713dcb7bb0d0f524cf92207ec50008bd957886fd589ff7e1abb48c396588cfdf3b8b474b9d1d5fa4646e3f6091e1c15942ec322f73fca98a4a3de7b56ea0b5126915909ade68a3c31b6614c9cf50e016087ba9173a03ba7d59f15e73d61c2f0e54773958674d7fa4b8d4c44b294ba338cf8ccdda406f2e1bb1d58c78aeb468c686491c054201ec65a3d44bf8669bd520e91ae0d1400ffe2e50df28370e9b2d8d2333837fd9404111ab05e4415168eb6480de2046a0c85a70baf49f21ea7a51381a0ef52c6804bec915e187ee39b2bbbd659de5f661e0ed0cf4df2912cc1aec2a2c9d774d7207ed7d965236126570f4d14eb43de0c251f346cce0cd9508d2b2d5ddf0f5fcb57b9415d2ceb12d1df289b3295f5cf0c82a9abbed8a3c7fcc5785802bf32961e9619d9923293baf1d4a876722ec13195b3dcfb035465bc9ed4d248c7a24c34a3d268b3d3a81702b3648907264e7496b2560cf828713f8221871bba7e2eb3d00f667db59ad52eb3e04784320195464510efac9e5673290b69910954de82ed4e970770ccdb2e399f46ff5313a86e8099cb2a06caa4348e739f41dd9d407e9010b1150bde1b04f978273c');
INSERT INTO public.versions VALUES (1, '2a1dae5d-2545-4f75-9233-f218ba83f393', 18, 5, 'test_object.tainted', '\x746573745f6f626a6563742e7461696e746564', 'test_object', 'default', '2026-12-25 16:59:17.578769+00', '8266be3e-e1ad-4179-b9fe-cce71f1615dd', '\x01e2cc7816fe3d1ff9413beb91e16a0d04ef2f030d8641d687d558215504939da07260f608fad2d919c578d02bd1d7fa74151e1b441dd68005a4144f94991ff14a712cc30c34de519c4aeba638ae27e109c67aa8bc6003d6c728fdb5232ea392c2b4a9c2fe08e69ada087dbbd1d61322154e91f5f2d4937798c7d8fd89aaa1ec2f72a5f8921703462adc09de8722e12b35fba0416aa1be5b69fc8613773511e739f67b9951baf939dbbd3100ea349cec2225b4d163a1787d1b580b386343f14e926bafb7c51d3610c6dacccabbcb7747288a32bcf2546833bca1656714dbe8bba7a1a26f27b6011673fd9aedea46c83eeffa6eedbeb8d4a0785e4003024fb4554a11d2c2ce8c6ba9b9e6bcc4b600dcec426976bcf29ac03059ce23482329bd4d07788575008b7e91ffb469f633e5a6b276785608b39b108d50eccef3a46664889747de182fe0d0638091db9b8a1fcf4b19048d930d2ef04035f03d2fb53f9b282f579e9d4043ae4ea31ea23fffc27e80ae997a79076a884e4604158f088938fb15fdd69b3d43dbec1d760a7fb6a712eeff3f944876cc863f81b7206d17e32e20b97d50045f7a1b8eaad70d87455bf96ceba5e529aea4561c0a3f545289aef3944e1dc8f9eb221f5c6e19a6f9df1762d8894cda4317f7cde8aeef7b9a49f6dfd40a0127fe8f31e8f6856f8f1fc04591411c3eee1dce0b79e5124a3c37ea019d85d87eac937be12c108440d1f355187fcdfc302e21191978aa2c21de4d841d0123a2d0c73c7b6465e2ed87069bec228116c637a9d2ccbffd078a');
INSERT INTO public.versions VALUES (1, 'b2a1dcdc-1fd5-4ba5-acbf-a16577aff9f7', 19, 5, 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', '2026-12-25 16:59:17.613448+00', '0bebca3d-d6ed-4e5a-912a-a157afebc4a6', '\x0150682e306b052dd59148bd9b66963146ad9e42ab8012207cef29b9d77aa8a4efdb3f816f35c9bd8dd7730f423efc8d545410a9d6376df5b4db4f65cb720220e3e6cb67839a2b84f44ebbf268bbbce0e2346f8949cb6bc46acc5b4858c2a5c1c248b9c93bcd602f91e580a56618e6149c6ae48db858086782e1a45e7f4f827116662996f52ac2f064869434aeec7695344899fdb0f484b0b33a2ac1b52180df1245ce5fe68a2b9e6204ce071e78e324afc9c84315dc6f8ba4f5e693004d54880336f347dffcff27a34f39f30e0a273fede0090ab0a0a04a1947adc740d474af9a40bc02ff18e8dae5169e5eafce80b8ea0585e274e079082c134a749cdbe9e439a3c003251290b02382b62e728e71489f57109b6ecb40bd808c1119ebfe5301b47ee3b351a37b50549132d754d212f2d5e72e0bd11a7484952653bfda6b731439ce3c0575745346226316cb3d8bb9c97bd606e6619930771bbf63a2fa53cd84525b2f42741a6a067404a668df18bc0eedb58267df2ab373ca3fb05b98b059313c03cdad7f90cd6aa60b3bb254d9ae3767f5f81cdce1b79cf4ca2719ffe9eba2b2a1923c34ec7cb2b9aa3d27314fdff3d04ab7f73ab58bf0dbdceb09dcf766044886c74ac6a4633a393987a3b0efe9ae492cd18f68c62ee04d182c72697673960caffbae57594af98f736f9fe26ed4fd190bed18d2f002588f616e2e0b94ceec41b1d7702afa3e0e442d9245e96142051474e2db8199f2a2c0049ead671c04c98982abadf72bb5bc80a123508836cfeb5b421dc85e');
INSERT INTO public.versions VALUES (3, '83169b7c-8d58-42ee-bc05-d576eaa1b10a', 1, 0, 'null_resource.adopted', '\x6e756c6c5f7265736f757263652e61646f70746564', 'null_resource', 'default', '2026-12-25 16:59:19.012805+00', '', '\x010c19fa48a50a1840435ddff623709a35c31c2c83de8e3814afb58266618c0a1b012bd5d84e2a70f81c6ebf636bd2929c80b187c7bdc1eaab56c6300b7e0264c4744a138292f52a6af359339f562314a0518e8b6d5506caa4ff3e55b1f3556c3dfe1d8bba55bf188059bb9e4ae3026fdaa2ce6b48a79bb260948cde2ac97b9c0ca4c67827627ccb0cd4a6388d2c7af41bac52b0401e1baf1f2f61953f2904934ba9');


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

\unrestrict 1ycE7gG2maNozIeF2xkAnLxmNXuqn6gpyCZAQDcLlOztzUhMEMjQKoq2hGMaTJq

