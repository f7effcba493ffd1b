--
-- PostgreSQL database dump
--

\restrict sMAwK3O4IQdjclxjy5wHt8M6crCLhWRdxjCZPdj9v8WGK4Fl4bkKQNra4H27OHV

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

INSERT INTO public.accepted_offers VALUES (3, 'elsewhere', '\x0131d27ed77597706ccdd5552ea0d1bd1299afea90b5cde1d18945de1186b0deaebf0f59007bd0678083ac651cc77745e391a438735cc97c59af6601b6f453ef83edfbcd35712569f76d949c887ece616bc3f9f9c24601333e7ca00a58f6fc1d07b5cb9ac7a5f2c05e1e6c74e3a7ecd3c777fd3733001cc52ed6d82564bfabe20a5c75c98660a3bfb09a7b324322781fcc7a1e991fc80e4a065d6ff9aa8af35de10f57a61d6a7a2c64100422088d2f28c12d2c1558f18c1d5d74fe697764714ac810d9d67fa27015ead753bdf3b81fdffcc1c281109dc308dd7a81f3bb2a1c2e130dd0bf19517d02f837d7c2913043c9a3380baa50a88f99a3fe0609a7c9c1c66da2d62c0c5633331f8594d18e902ee658247764fc30dbe445a2e94465cfc06af26f8e6955fd7f87e6ae6c6afc362b6d2dfb3734d10a49f33f46d2961d2353');


--
-- Data for Name: actions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.actions VALUES (1, 'e2587b1b-32cb-483c-845e-e0a7e8b4da49', 7, 9, '4d350c89-3489-4b90-b260-8eefc63bc034', 'terraform_data.kept', '\x7465727261666f726d5f646174612e6b657074', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:27.88513+00', 'deployed', '2026-12-25 13:34:27.932121+00', 'created', '', '[{"path": "id", "after": "\"b517ebdb-7d2b-4a74-9bfc-82782dce4bf9\"", "before": "null"}]', '[{"time": "2026-12-25T13:34:27.915958184Z", "level": "info", "message": "created"}]', '\x015ba5579cad1cc503ee0d6cac72a38f6e16911a883410143f6dd8e8d0c820d0c7b0c72c99dd51dc6a476bfd95edde710ac165aa6bd626a436f5ff4204c5a583f9f804b90d0568eb91af77c56d80');
INSERT INTO public.actions VALUES (1, '0cccd106-a342-4d0e-95e9-0fa5fdf5c47b', 1, 10, 'b4d69af6-3536-41ec-b220-1a7cbba450dc', 'host_directory.www', '\x686f73745f6469726563746f72792e777777', 'host_directory', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:27.88513+00', 'deployed', '2026-12-25 13:34:27.932163+00', 'created', '', '[{"path": "mode", "after": "\"0750\"", "before": "null"}, {"path": "path", "after": "\"/tmp/reeve-baseline/www\"", "before": "null"}]', '[{"time": "2026-12-25T13:34:27.920019151Z", "level": "info", "message": "made /tmp/reeve-baseline/www"}, {"time": "2026-12-25T13:34:27.920103033Z", "level": "info", "message": "created"}]', '\x010abc79bafdeaab97d1d26d7cc8e1105cddc05cbaa4a29b7d91919141dda4e000228ac090d80c6c9d36c2ae444fd15af8fdef9179f5492a256c8738d37e25ca6db94e20bdd103ecffa55343181a');
INSERT INTO public.actions VALUES (1, 'a11eaad5-d7c8-4082-a5c9-3501f54de54b', 5, 11, '68236af2-652c-4e5b-b38b-2af4380719fd', 'terraform_data.before', '\x7465727261666f726d5f646174612e6265666f7265', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:27.88513+00', 'deployed', '2026-12-25 13:34:27.932174+00', 'created', '', '[{"path": "id", "after": "\"7d86ef1a-aaba-41c6-b4c0-7c99f89049fd\"", "before": "null"}, {"path": "input[0]", "after": "1.5", "before": "null"}, {"path": "input[1]", "after": "true", "before": "null"}, {"path": "output[0]", "after": "1.5", "before": "null"}, {"path": "output[1]", "after": "true", "before": "null"}]', '[{"time": "2026-12-25T13:34:27.920817681Z", "level": "info", "message": "created"}]', '\x013ad51d9b27f16d035de66165ebc3ae909283e88d58345a4d97e99be3de4084634ecb47dcc71e267fd8316ed2ab7878d6414e828fe84b40d78898ce4257a194ebf7bf5a07ff0079672860a7fbb8');
INSERT INTO public.actions VALUES (1, 'becc498d-991f-40f4-ba6b-f4bc2b203ac1', 6, 12, '32480326-6516-4758-a8f8-df82f7750d0f', 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:27.88513+00', 'deployed', '2026-12-25 13:34:27.932197+00', 'created', '', '[{"path": "id", "after": "\"128a4cc0-58fb-4c79-b09c-f976a0d7f553\"", "before": "null"}]', '[{"time": "2026-12-25T13:34:27.926803072Z", "level": "info", "message": "created"}]', '\x01e227fa2cee7f287f22c7c7eb394632e0e72f60ad5ad53d369966f7207476db5bba9e945c868e5a5b008f29cfe2c36e4a119e0e45f0cee6e436500d3b7de96c6089790d37410df9b48312a0cae7');
INSERT INTO public.actions VALUES (1, 'aea917a7-cf5b-441b-9ca7-3c9e1338b850', 8, 14, '7ddaf82f-e121-44b3-9c09-c6d9e086069e', 'module.page["café"].host_file.this', '\x6d6f64756c652e706167655b0022636166c3a9225d2e686f73745f66696c652e74686973', 'host_file', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:27.932203+00', 'deployed', '2026-12-25 13:34:27.959514+00', 'created', '', '[{"path": "content", "after": "\"blue cefce014009ab7671bc29ce911d55de87a552158f43b90b044c37b5cd0da118f bfdeaeb08cffb6a36438bcd12dda25417e3cdd36f1e7e482a2849d539225288b\"", "before": "null"}, {"path": "path", "after": "\"/tmp/reeve-baseline/www/café.txt\"", "before": "null"}, {"path": "sha256", "after": "\"88731e23d70abd3827660aff0795acc5f20de79f66c41068ce947e94b52aeb96\"", "before": "null"}]', '[{"time": "2026-12-25T13:34:27.947636671Z", "level": "info", "message": "wrote /tmp/reeve-baseline/www/café.txt"}, {"time": "2026-12-25T13:34:27.947957983Z", "level": "info", "message": "created"}]', '\x01ebe5bb20f3b572c0c0f2a9e08142f7816cb7939bba42026b47b2cf0f033fa6fc4a4f053a09284ab1a481a900fb003c38d8b7549913f8a06ac7ed9a8e6a246124144cb29d62a8268295f5f5bdf5');
INSERT INTO public.actions VALUES (1, '93d7c77e-6d1a-459e-b658-9cca64f5f192', 4, 15, '4511ad75-efd5-4705-bb58-994755b99161', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:27.88513+00', 'deployed', '2026-12-25 13:34:28.020621+00', 'created', '', '[{"path": "id", "after": "\"7adv2usz4nd5\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"old\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "size", "after": "1", "before": "null"}]', '[{"time": "2026-12-25T13:34:28.019367841Z", "level": "info", "message": "created"}]', '\x0186f50ac71c0118afcea4136fbf5d5750baedda7331ab3cfc97dd2a10519994b26aa8328aa91afeda870fb2b08dced40b5cd5256a72113d5c50258acceb6edaebcea9f33239e1051fc2bef9ef64');
INSERT INTO public.actions VALUES (1, '44e3517f-caec-40cb-af81-ec210d0e03bd', 3, 16, '6c36c85a-3bc5-47a8-8586-b4acfa8ca727', 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:27.88513+00', 'deployed', '2026-12-25 13:34:28.021377+00', 'created', '', '[{"path": "id", "after": "\"r5hunpkc3j2z\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"full\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "rule[0].id", "after": "\"r5hunpkc3j2z\"", "before": "null"}, {"path": "rule[0].port", "after": "443", "before": "null"}, {"path": "secret", "after": "(sensitive)", "before": "null"}, {"path": "size", "after": "9007199254740993", "before": "null"}, {"path": "tags.tier", "after": "\"gold\"", "before": "null"}, {"path": "value", "after": "\"first\"", "before": "null"}]', '[{"time": "2026-12-25T13:34:28.019416637Z", "level": "info", "message": "created"}]', '\x01ef4bfeef94ce5dcb136abb3387c7f33582ec9a92a407364d051fe14d5e18596af3bdbb2309ea1957707fbd61695be36e6fc41ccd4bf47f21caf7a8b7b9bbfafd6e335ac424cb9f8c7be0206a6e');
INSERT INTO public.actions VALUES (1, '70fe6d3c-85ca-4b7d-b12c-d6c4aebcbd1c', 13, 17, '150151c9-8eab-4967-a3e5-753a7b732177', 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:28.021387+00', 'deployed', '2026-12-25 13:34:28.034061+00', 'created', '', '[{"path": "command[0]", "after": "\"./greet.sh\"", "before": "null"}, {"path": "destroy_command", "after": "\"echo goodbye\"", "before": "null"}, {"path": "stdout", "after": "\"hello\\n\"", "before": "null"}]', '[{"time": "2026-12-25T13:34:28.0323619Z", "level": "info", "message": "stdout: hello"}, {"time": "2026-12-25T13:34:28.032919535Z", "level": "info", "message": "created"}]', '\x01e2ed4484dd8f5fd39915e58895fef62534178b118d7a3f04f7ad1d827b65ee950f5110193b5ad08746918dd687602a6464577957745ca4b66199a24bd29b984f031f30345d0672508f4016d37f');
INSERT INTO public.actions VALUES (1, '1f398b32-289e-4746-8153-6771fa3e7c47', 2, 18, 'a349ece8-bb99-41fd-baf6-24940a3b9cee', 'host_process.sleeper', '\x686f73745f70726f636573732e736c6565706572', 'host_process', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:27.88513+00', 'deployed', '2026-12-25 13:34:28.180578+00', 'created', '', '[{"path": "command[0]", "after": "\"/bin/sleep\"", "before": "null"}, {"path": "command[1]", "after": "\"600\"", "before": "null"}, {"path": "dir", "after": "\"/\"", "before": "null"}, {"path": "environment.MOOD", "after": "\"calm\"", "before": "null"}, {"path": "running", "after": "true", "before": "null"}]', '[{"time": "2026-12-25T13:34:27.926702728Z", "level": "info", "message": "started; its output goes to /tmp/reeve-baseline/agent/processes/a349ece8-bb99-41fd-baf6-24940a3b9cee.log"}, {"time": "2026-12-25T13:34:28.178767667Z", "level": "info", "message": "created"}]', '\x015b5f334bcebd3147b6acf56594572f2194af0aa1fe930b9a00cb9f832be4747b7e2bd55265f6cc14da6e7a9bb50d6301855af5f734eb60c42dad2c6d8c077e6f2e98b637385733c0a8a2bfc27c');
INSERT INTO public.actions VALUES (1, '79088d89-f5da-481d-8105-40bf84666314', 19, 20, '163659ac-644b-482b-bced-8f9cb041757a', 'terraform_data.account["shop.db"]', '\x7465727261666f726d5f646174612e6163636f756e745b002273686f702e6462225d', 'terraform_data', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:28.380722+00', 'deployed', '2026-12-25 13:34:28.388572+00', 'created', '', '[{"path": "id", "after": "\"b3fa8122-c642-4479-957c-b8bd80780db0\"", "before": "null"}, {"path": "input", "after": "20", "before": "null"}, {"path": "output", "after": "20", "before": "null"}]', '[{"time": "2026-12-25T13:34:28.387445779Z", "level": "info", "message": "created"}]', '\x019d8f4cfc31ea0d88019744bcc540f2c60440db9113cb48a93343fe01228bd7e6c019f64835eb616839b792bcb511c04ead43dc4ebaaab818dd6b30218f3c4edbabc952d505dbc2836f4982cd00');
INSERT INTO public.actions VALUES (4, 'b2343b85-08f0-4b6f-8168-952899379cf5', 1, NULL, '43c7898e-ce3c-4bd1-8d50-b39aad118910', 'test_object.cut_off', '\x746573745f6f626a6563742e6375745f6f6666', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:31.164283+00', 'deploying', NULL, 'none', '', NULL, NULL, NULL);
INSERT INTO public.actions VALUES (4, 'c21b2b8e-a998-4f10-805e-b2972369b909', 2, NULL, 'c537f834-5121-4d74-b3a4-94d35cb9f427', 'test_object.unreported', '\x746573745f6f626a6563742e756e7265706f72746564', 'test_object', 'default', 'deploy', 'release', 'admin', 1, '2026-12-25 13:34:31.164283+00', 'deploying', NULL, 'none', '', NULL, NULL, NULL);
INSERT INTO public.actions VALUES (1, '3ed4cdd9-b0ea-49ff-a024-ee68ea52d4ac', 22, 24, '32480326-6516-4758-a8f8-df82f7750d0f', 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', 'destroy', 'release', 'admin', 2, '2026-12-25 13:34:28.573346+00', 'deployed', '2026-12-25 13:34:28.591302+00', 'destroyed', '', '[{"path": "id", "after": "null", "before": "\"128a4cc0-58fb-4c79-b09c-f976a0d7f553\""}]', '[{"time": "2026-12-25T13:34:28.590211187Z", "level": "info", "message": "destroyed"}]', '\x01bbfa19740ce98bb39c6b59857d06b414f35dd041dc61814ccb5edccb3b5cc8bb64c832566de9d4380a70a3bcbc4f5151cc8752a0edeb7cddab9088d5aca803bdcd0cb0bd7752b5eee10f9033f8297c');
INSERT INTO public.actions VALUES (1, 'ab1858d6-29ba-49ec-bb08-3d995d17437e', 21, 25, '6c36c85a-3bc5-47a8-8586-b4acfa8ca727', 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', 'deploy', 'release', 'admin', 2, '2026-12-25 13:34:28.573346+00', 'deployed', '2026-12-25 13:34:28.615775+00', 'updated', '', '[{"path": "revision", "after": "2", "before": "1"}, {"path": "value", "after": "\"second\"", "before": "\"first\""}]', '[{"time": "2026-12-25T13:34:28.613975767Z", "level": "info", "message": "updated"}]', '\x01ce8960d598629e39f321ac95a42e9aa34ba5d33a5140e03007c14dc721a7ae361c795bea3e18775eb7be62c1a1010488379006a973cfc589216092bb9dcd2efe8a32a7a8f81531b85cabe9a534');
INSERT INTO public.actions VALUES (1, 'eca0f01d-52e4-48ea-914c-ac9f077894d2', 23, 26, '150151c9-8eab-4967-a3e5-753a7b732177', 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', 'deploy', 'event', '', 2, '2026-12-25 13:34:28.615801+00', 'deployed', '2026-12-25 13:34:28.628862+00', 'updated', '', NULL, '[{"time": "2026-12-25T13:34:28.626920052Z", "level": "info", "message": "stdout: hello"}, {"time": "2026-12-25T13:34:28.6273757Z", "level": "info", "message": "updated"}]', '\x01b7b3dd54d644c85fae152ed338fb2ce501ee4c82b29f785ff856047753fb71baacc785addda3610150503cc85c60fee852143c3a23e2325ca312134cfbc0be70de7577540d2a1d645741c3acd3');
INSERT INTO public.actions VALUES (1, '4f72b1f9-a2a2-4dd7-9d09-59bc2010b86a', 27, 28, '3698f406-c056-4a84-820a-fdacf7cde849', 'test_object.uncertain', '\x746573745f6f626a6563742e756e6365727461696e', 'test_object', 'default', 'deploy', 'release', 'admin', 4, '2026-12-25 13:34:28.906285+00', 'uncertain', '2026-12-25 13:34:28.999411+00', 'none', 'the agent stopped while creating the object', NULL, '[{"time": "2026-12-25T13:34:28.921207133Z", "level": "info", "message": "began creating the object"}]', '\x01b23d45f4df97ed130685a74ff31a63bca4634f34e60e374b46d91c2f533b0d76faac63cacbcadf30a1969b81f50f27119e416c34663ea2200b853e0c3325046c16ba2648048f2b868e336470');
INSERT INTO public.actions VALUES (1, '0771a32e-b3e7-4263-84f5-a21e81c6eafc', 30, 32, 'aa07b944-211d-4441-9d8f-63f9b744a06d', 'test_object.tainted', '\x746573745f6f626a6563742e7461696e746564', 'test_object', 'default', 'deploy', 'release', 'admin', 5, '2026-12-25 13:34:29.276577+00', 'failed', '2026-12-25 13:34:29.395066+00', 'created', 'creating: Test provider: injected fault fail-partly', '[{"path": "id", "after": "\"dnsptyoeiqrd\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"tainted\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "size", "after": "1", "before": "null"}]', '[{"time": "2026-12-25T13:34:29.393435807Z", "level": "info", "message": "deploy failed after the object was created"}, {"time": "2026-12-25T13:34:29.393445592Z", "level": "error", "message": "creating: Test provider: injected fault fail-partly"}]', '\x016b8eb0fea00978cd0b9f372889c87d82e242ea9ef82658e546bafc4c8b309ac7e35d79f23bb1ce5138259abeb3addaa0fdc76422ec8eb5aa0621666c6dc0c648fcf92645a2a07c33975426');
INSERT INTO public.actions VALUES (1, 'bd1178a4-050a-494e-88f0-ebf222f67ce9', 29, 33, '4511ad75-efd5-4705-bb58-994755b99161', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'deploy', 'release', 'admin', 5, '2026-12-25 13:34:29.276577+00', 'pending', '2026-12-25 13:34:29.402335+00', 'none', 'the object must be replaced: name cannot be changed in place', '[{"path": "id", "after": "(known after apply)", "before": "\"7adv2usz4nd5\""}, {"path": "key", "after": "(known after apply)", "before": "(sensitive)"}, {"path": "name", "after": "\"new\"", "before": "\"old\"", "replaces": true}, {"path": "revision", "after": "(known after apply)", "before": "1"}, {"path": "size", "after": "(known after apply)", "before": "1"}]', '[{"time": "2026-12-25T13:34:29.400708075Z", "level": "info", "message": "the object must be replaced: name cannot be changed in place"}]', '\x01376449efd7dea291ba223e8abf4c9cff8b19e253c603852f6201d0565516b3829485dc8d8cc4db85042ac32fe7c65d270b7a9e3ea5f5b3cee74f47cea0a437d608991ebc1d1e65bcba8d3edc3a');
INSERT INTO public.actions VALUES (1, '64800384-15d6-49ae-839a-9acee51155ec', 31, 35, '4511ad75-efd5-4705-bb58-994755b99161', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'deploy', 'release', 'admin', 5, '2026-12-25 13:34:29.402382+00', 'deployed', '2026-12-25 13:34:29.42139+00', 'created', '', '[{"path": "id", "after": "\"2mknwy6dd4cp\"", "before": "null"}, {"path": "key", "after": "(sensitive)", "before": "null"}, {"path": "name", "after": "\"new\"", "before": "null"}, {"path": "revision", "after": "1", "before": "null"}, {"path": "size", "after": "1", "before": "null"}]', '[{"time": "2026-12-25T13:34:29.420060048Z", "level": "info", "message": "created"}]', '\x01c0d211e00e02ea3e2ee1c8f27f611b4c8bb4875e2115b6a2dc62f84275f01c0e3a9dc2b3b5a4b062949687f82f3e4e5295288cd4576299c710e2d78abd1f05f8ad724e6bc1348e1fa3e8dadd6f');
INSERT INTO public.actions VALUES (1, '5695edcb-9d12-4944-b071-db37443cc07e', 34, 36, '4511ad75-efd5-4705-bb58-994755b99161', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'destroy', 'release', 'admin', 5, '2026-12-25 13:34:29.421416+00', 'failed', '2026-12-25 13:34:29.439177+00', 'none', 'destroying: Test provider: injected fault fail', NULL, '[{"time": "2026-12-25T13:34:29.437769593Z", "level": "info", "message": "destroy failed"}, {"time": "2026-12-25T13:34:29.437778456Z", "level": "error", "message": "destroying: Test provider: injected fault fail"}]', '\x012ab83d78e185366627ac5ceb91d5d857d49c322235e32c928f1f892674c37fe3ad15f2f7ae38dd90c6c3c5bf80fdd3f86fd40b3b51022a019ff8515e07061c55e84825c9d6709a5f');


--
-- Data for Name: agents; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.agents VALUES (1, 'default', true, false, NULL);
INSERT INTO public.agents VALUES (3, 'default', false, true, NULL);
INSERT INTO public.agents VALUES (4, 'default', true, false, NULL);


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-25 13:34:27.309145+00', '(controller)', '', '', 'CreateToken', NULL, '', '{"user": "admin", "token_id": "d6b29925f51a"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (2, '2026-12-25 13:34:27.394728+00', 'admin', 'd6b29925f51a', '127.0.0.1:38940', 'CreateJoinToken', 1, 'default', '{"name": "default", "lifetime": "24h0m0s"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (3, '2026-12-25 13:34:27.438651+00', '(join default)', '37c7d30774d3', '127.0.0.1:38946', 'Join', 1, 'default', '{"name": "default"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (4, '2026-12-25 13:34:27.558705+00', 'admin', 'd6b29925f51a', '127.0.0.1:38982', 'UpdateEnvironment', 1, 'default', '{"settings": "checkpoint_interval=0,destroy_limit=7,workspace=blue", "environment_id": "73aca5ed-42cf-4451-baec-09a8b37d3420"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (5, '2026-12-25 13:34:27.617845+00', 'admin', 'd6b29925f51a', '127.0.0.1:38998', 'CreateRelease', 1, 'default', '{"release": "1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (6, '2026-12-25 13:34:28.22614+00', 'admin', 'd6b29925f51a', '127.0.0.1:39014', 'CreateEnvironment', 2, 'shop', '{"environment_id": "7aeb4544-27d8-4159-ab86-5765e512f175"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (7, '2026-12-25 13:34:28.283067+00', 'admin', 'd6b29925f51a', '127.0.0.1:39024', 'GrantOffer', 1, 'default', '{"offer": "db", "consumer": "shop"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (8, '2026-12-25 13:34:28.330744+00', 'admin', 'd6b29925f51a', '127.0.0.1:39032', 'CreateRelease', 2, 'shop', '{"release": "1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (9, '2026-12-25 13:34:28.40649+00', 'admin', 'd6b29925f51a', '127.0.0.1:39044', 'GetOutputs', 2, 'shop', '{"show_sensitive": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (10, '2026-12-25 13:34:28.447957+00', 'admin', 'd6b29925f51a', '127.0.0.1:39060', 'GetOutputs', 2, 'shop', '{"show_sensitive": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (11, '2026-12-25 13:34:28.501074+00', 'admin', 'd6b29925f51a', '127.0.0.1:39068', 'GetOutputs', 2, 'shop', '{"show_sensitive": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (12, '2026-12-25 13:34:28.555697+00', 'admin', 'd6b29925f51a', '127.0.0.1:39082', 'CreateRelease', 1, 'default', '{"release": "2"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (13, '2026-12-25 13:34:28.680731+00', 'admin', 'd6b29925f51a', '127.0.0.1:39086', 'CreateCheckpoint', 1, 'default', '{"checkpoint_id": "90058dfd2bc22c51"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (14, '2026-12-25 13:34:28.751407+00', 'admin', 'd6b29925f51a', '127.0.0.1:39098', 'RegisterCheckpoint', 1, 'default', '{"name": "site", "version": "1", "checkpoint": "90058dfd2bc22c51"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (15, '2026-12-25 13:34:28.807132+00', 'admin', 'd6b29925f51a', '127.0.0.1:39102', 'CreateRelease', 1, 'default', '{"release": "3", "checkpoint": "site@1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (16, '2026-12-25 13:34:28.889719+00', 'admin', 'd6b29925f51a', '127.0.0.1:39116', 'CreateRelease', 1, 'default', '{"release": "4"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (17, '2026-12-25 13:34:29.15655+00', 'admin', 'd6b29925f51a', '127.0.0.1:39172', 'CreateRelease', 1, 'default', '{"release": "5"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (18, '2026-12-25 13:34:29.494365+00', 'admin', 'd6b29925f51a', '127.0.0.1:39188', 'SubmitRequest', 1, 'default', '{"kind": "pause", "address": "test_object.tainted", "request": "1"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (19, '2026-12-25 13:34:29.554124+00', 'admin', 'd6b29925f51a', '127.0.0.1:39200', 'SubmitRequest', 1, 'default', '{"kind": "pause", "address": "test_object.server", "request": "2"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (20, '2026-12-25 13:34:29.625365+00', 'admin', 'd6b29925f51a', '127.0.0.1:39206', 'PlanRelease', 1, 'default', '{}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (21, '2026-12-25 13:34:29.831053+00', 'admin', 'd6b29925f51a', '127.0.0.1:39208', 'CreateCheckpoint', 1, 'default', '{"checkpoint_id": "b652542221465fc2"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (22, '2026-12-25 13:34:29.89091+00', 'admin', 'd6b29925f51a', '127.0.0.1:39214', 'DownloadCheckpoint', 1, 'default', '{"checkpoint": "b652542221465fc2"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (23, '2026-12-25 13:34:29.956372+00', 'admin', 'd6b29925f51a', '127.0.0.1:39222', 'CreateEnvironment', 3, 'imported', '{"environment_id": "a5478096-e3a2-4e82-8d5c-7eb48c5a8604"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (24, '2026-12-25 13:34:30.015583+00', 'admin', 'd6b29925f51a', '127.0.0.1:39230', 'ImportState', 3, 'imported', '{}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (25, '2026-12-25 13:34:30.089078+00', 'admin', 'd6b29925f51a', '127.0.0.1:39238', 'CreateCheckpoint', 3, 'imported', '{"checkpoint_id": "ab24367802551905"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (26, '2026-12-25 13:34:30.144323+00', 'admin', 'd6b29925f51a', '127.0.0.1:39250', 'DeleteCheckpoints', 3, 'imported', '{"ids": "ab24367802551905", "glob": "actions.jsonl"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (27, '2026-12-25 13:34:30.194141+00', 'admin', 'd6b29925f51a', '127.0.0.1:39264', 'CreateOfferToken', 1, 'default', '{"offer": "db", "consumer": "partner"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (28, '2026-12-25 13:34:30.239677+00', 'admin', 'd6b29925f51a', '127.0.0.1:39272', 'AcceptOffer', 3, 'imported', '{"name": "elsewhere"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (29, '2026-12-25 13:34:30.28684+00', 'admin', 'd6b29925f51a', '127.0.0.1:39288', 'UpdateAgent', 3, 'imported', '{"name": "default", "paused": "true"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (30, '2026-12-25 13:34:30.332751+00', 'admin', 'd6b29925f51a', '127.0.0.1:39302', 'UpdateEnvironment', 3, 'imported', '{"halted": "true", "environment_id": "a5478096-e3a2-4e82-8d5c-7eb48c5a8604"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (31, '2026-12-25 13:34:30.391471+00', 'admin', 'd6b29925f51a', '127.0.0.1:39304', 'CreateUser', NULL, '', '{"user": "owner", "token_id": "91c6cdb8fed3"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (32, '2026-12-25 13:34:30.450265+00', 'admin', 'd6b29925f51a', '127.0.0.1:39318', 'SetGrant', NULL, '', '{"all": "true", "role": "admin", "user": "owner"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (33, '2026-12-25 13:34:30.506379+00', 'admin', 'd6b29925f51a', '127.0.0.1:39322', 'CreateUser', NULL, '', '{"user": "pipeline", "token_id": "2aa4b543d237"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (34, '2026-12-25 13:34:30.550205+00', 'admin', 'd6b29925f51a', '127.0.0.1:39336', 'SetGrant', 2, 'shop', '{"role": "operator", "user": "pipeline"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (35, '2026-12-25 13:34:30.594939+00', 'admin', 'd6b29925f51a', '127.0.0.1:39348', 'SetGrant', NULL, '', '{"role": "viewer", "user": "pipeline", "checkpoint": "site"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (36, '2026-12-25 13:34:30.630844+00', 'admin', 'd6b29925f51a', '127.0.0.1:39358', 'CreateJoinToken', 1, 'default', '{"name": "web-*", "lifetime": "24h0m0s"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (37, '2026-12-25 13:34:30.667866+00', 'admin', 'd6b29925f51a', '127.0.0.1:39360', 'RotateKey', NULL, '', '{"key_id": "547d714c"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (38, '2026-12-25 13:34:30.713373+00', 'admin', 'd6b29925f51a', '127.0.0.1:39374', 'CreateEnvironment', 4, 'edge', '{"environment_id": "0665fc16-d95a-45df-9643-6503df8cc7c3"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (39, '2026-12-25 13:34:30.763652+00', 'admin', 'd6b29925f51a', '127.0.0.1:39376', 'CreateJoinToken', 4, 'edge', '{"name": "default", "lifetime": "24h0m0s"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (40, '2026-12-25 13:34:30.820205+00', '(join default)', '6b8a038109cd', '127.0.0.1:39392', 'Join', 4, 'edge', '{"name": "default"}', 'ok');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES (41, '2026-12-25 13:34:30.939643+00', 'admin', 'd6b29925f51a', '127.0.0.1:39420', 'CreateRelease', 4, 'edge', '{"release": "1"}', 'ok');


--
-- Data for Name: builds; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.builds VALUES (1, 'reeve/test', 'de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4', '1.0.0', '2026-12-25 13:34:27.861736+00', '\x017b22636f6e666967223a7b2261747472696275746573223a7b226c6564676572223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c22746f6b656e223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d7d7d2c227265736f7572636573223a7b22746573745f6f626a656374223a7b2276657273696f6e223a312c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275652c2273656e736974697665223a747275657d2c226d6f756e7473223a7b226e6573746564223a7b226e657374696e67223a226d6170222c2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c2270617468223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d2c226f7074696f6e616c223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2270617373776f7264223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2277726974655f6f6e6c79223a747275657d2c227265766973696f6e223a7b2274797065223a226e756d626572222c22636f6d7075746564223a747275657d2c22736563726574223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d2c2273697a65223a7b2274797065223a226e756d626572222c226f7074696f6e616c223a747275652c22636f6d7075746564223a747275657d2c2274616773223a7b2274797065223a5b226d6170222c22737472696e67225d2c226f7074696f6e616c223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d2c227a6f6e65223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d7d2c22626c6f636b73223a7b226c6162656c223a7b226e657374696e67223a22736574222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d7d2c2272756c65223a7b226e657374696e67223a226c697374222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c22706f7274223a7b2274797065223a226e756d626572222c227265717569726564223a747275657d7d7d7d7d7d7d7d2c22646174615f736f7572636573223a7b22746573745f6f626a656374223a7b22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d7d7d7d7d7d');
INSERT INTO public.builds VALUES (4, 'reeve/test', 'de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4', '1.0.0', '2026-12-25 13:34:31.150675+00', '\x017b22636f6e666967223a7b2261747472696275746573223a7b226c6564676572223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c22746f6b656e223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d7d7d2c227265736f7572636573223a7b22746573745f6f626a656374223a7b2276657273696f6e223a312c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275652c2273656e736974697665223a747275657d2c226d6f756e7473223a7b226e6573746564223a7b226e657374696e67223a226d6170222c2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c2270617468223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d2c226f7074696f6e616c223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2270617373776f7264223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2277726974655f6f6e6c79223a747275657d2c227265766973696f6e223a7b2274797065223a226e756d626572222c22636f6d7075746564223a747275657d2c22736563726574223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275652c2273656e736974697665223a747275657d2c2273697a65223a7b2274797065223a226e756d626572222c226f7074696f6e616c223a747275652c22636f6d7075746564223a747275657d2c2274616773223a7b2274797065223a5b226d6170222c22737472696e67225d2c226f7074696f6e616c223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d2c227a6f6e65223a7b2274797065223a22737472696e67222c226f7074696f6e616c223a747275657d7d2c22626c6f636b73223a7b226c6162656c223a7b226e657374696e67223a22736574222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226b6579223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d7d7d7d2c2272756c65223a7b226e657374696e67223a226c697374222c22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c22706f7274223a7b2274797065223a226e756d626572222c227265717569726564223a747275657d7d7d7d7d7d7d7d2c22646174615f736f7572636573223a7b22746573745f6f626a656374223a7b22626c6f636b223a7b2261747472696275746573223a7b226964223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d2c226e616d65223a7b2274797065223a22737472696e67222c227265717569726564223a747275657d2c2276616c7565223a7b2274797065223a22737472696e67222c22636f6d7075746564223a747275657d7d7d7d7d7d');


--
-- Data for Name: checkpoint_releases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.checkpoint_releases OVERRIDING SYSTEM VALUE VALUES (1, 3, 1, '90058dfd2bc22c51', 'default', 'admin', 26, '2026-12-25 13:34:28.820412+00', 'deployed', '2026-12-25 13:34:28.828897+00', '{}');


--
-- Data for Name: checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('90058dfd2bc22c51', 1, 1, 'default', '2026-12-25 13:34:28.682958+00', '2026-12-25 13:34:28.699708+00', 'admin', 'request', 'completed', '', 2, true, 'c10eed403fda5429aa75d09ea589c88881bfdde1350211b3572d3eaa25b22300', '\x01cc902601029511a8a4eb997f6b293d341bd4323145ee2baece68c369b1709352cd07fded74ed3c307cef617feb99b58ef506ed13e0eabb48ae97a3acd67e999c953c679aac86fe97ce7afdde1b42740ee2915fa873234e86003b3ae70d1164f48767df0f09761db2c37ed1cb2ba4d42f11f0a426df554ea50915ba92b239ba120fff77948efb77b4269121fa12bcd1c7341270c4b0cfeb7713cecd961a73ea49b8ff746bb08fe9b45a6f9d67a5ebd7ea37e384c0ccccdc9324c938d019b97f0f345c671ac0ddc9fd2b25aa00ccbe6dbb047c0e71de68fdf2d0db319a41e6396f02747962118e8073d3cac36baa73c08ff0bf7b9e0bd79531ddf97e848404cc6bf6a680a263fe0da75f12bd85dc8761b1a5898288759e395fe1de3a8e5b4d1edd27207f81afcfb7c96ec80fe9fdba80de1e5e84b196127da9d7e3b1cd0f6eab2b70a96d561a2570986ed59fa5521e969b24d3e425ac5062fc043c8a3925dc9970e8d7c8fd61ede550158b1bfed77c7a4c0c39240fe53d0cdbfbdd2083217aa22ec99f9e1d0dad2de193b97f4e64ce4db69578395af4aed01e40ec38ee9378c64c773f94edc186c6c6c785f0989f8d09ea661825c116e90d3115918dacc8265d9d9499ce6ac17d7cb4e6f0488a64ce965ae0800bdc9a5f3ab2df591a18c399247c29576f54aa885469091315d6b9366e60802c7fa9e94e3703ef6a4a65ec93f66d2b2ebf68d43d91f2f677064daa5d2b0b408a165e6f62e34daca8dcd4271e9cf729d371959ba408cd867b7bd495a208bcc2a2fd6055ff1106ffce8aeda41d2cdd56841f10c9d5d67684caaf9bd0d6ce85b556f3f07a0c9d691c03db2ff6bda7ad6f28e37f5dddcb61163c9c5016a473283a870c1b52d5c412baeac206cecd1a1d1a688838fda3d230d3da50c633d851b4137a936b22d23a177369ab6370d3cff5db12093a9bafdc96f8bd02c7611ab95e435506954775b2046d9f14c418914cfad507ad7e91c02943e4c9a3ed4c490986f0ecdcbc381feeab5abed6b991d790cbf425ee51c4733047e38f5ba0126537e215da498234a4ea798cb10b3cd261464c0c192564950088f8c2f0d1d3651cbc0cfc9f12a2a4f8080232b9e61697456af519f1569514ab56b550a7e3d8fc267a6d5f99fdc04d6242dfcff4b3a26a135610f074cd3fcbd5696f8661f6e3143f76f0bc8d0f4c6dc7af2a4eecf4de3a94d679f30fc0757f44b68642be45e35400a5a7a46a8cca7e9adc09648acb82b5fd7bd2e467f8ac576490bd5de16532041d6a57983de3217009fbb56ed82e120d76de48404350179bd931a7148ebe14b63b72214104a3087cd6da68e1651644be7d2e2110d4accdd2e278c10570768ed7b735684306fdd9d51ebd97649ba619aabcd8bd0d9da07a85d4a3c477a82d34d894a55eb6e65b6131691c48e9fa958f5eb975cfafa5cb658ca06ac9ad20ee3f2a7e621ee4fdac4e22ba84ab844a65d2b1df76a21f5fba93c3bc5cdbdc13debbc802e5565dcf1d159543f3b6b0879c9ef7728c6bd733bc7af963266e5b528788e3761c3caeb7d851b1817ddfd71ae4e23fd5ccfdc9431d272058763e5f48726d28698c9f5a153ec45403e366cb473d4a2687a19ba74130f9da21825c57a5ea33ab2207bd20f4721aa237038c6dbdea222886c48f505f3077d20605aca8e4d1cd08bc73a140bd0fbf905b60b3d2e79128b4b74a782e4ca2fbaeb894cd43eb540bd5871a25092401c186d04fcb27f5f4542a39cee4cb8e1fc254a624e58508d592319d4a098d1fbe1ce5f0e82a5b168a1360ab6696327404f4e074ffc4c15e389ce8404af7cde2502cc3ca63f722153e11142ed32668c8429901685662553fd6aed5cdacafdd0633aa9826d03456dfb06fc2e1cc202a700fd1fea69089c303f81e32f569702a03d8fd28eab17458f855ba820c52227a5432f8df1e358fe540bacffc95f29176521d300d789e9760aa0a12349004df43df298be9267eaba041c8acb51dd3f1f6eb34995d718394e4d6c536214b0d6ca3bee01381093e4aad4de248344b337cb6c530d2e675e47676bcc60c6b0a04e8057135f4ccf7357836cbfb14f8dcb4977fff7c478099aff1e32994c41483ed788e3be06913b2e8284945eeb7e1b35528a18a5c4547b95ada5777fc08739ecad2b56bb9a74fe83f1b3e03fce3e789df0a7fb680080ad7494a7f899cce75df4726284185bdab1218e3e0bd8c9155d06a43eb51c98e49998aae3951c59014a9bf62', 1, 0);
INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('b652542221465fc2', 2, 1, 'default', '2026-12-25 13:34:29.832525+00', '2026-12-25 13:34:29.844876+00', 'admin', 'request', 'completed', '', 5, false, '7940ba313c22976ec77f27776b38c0aa43705df1eb6a6ac13d16e1bad716b224', '\x01f1991bf652b7fb92fa479a093309fd5ef120b246b28498b27da1ec7a58b0e4ba41655a8756a0ef24fb77f097e298142368ef917f51efa9b579205593412ccb2ceb157fa546ef81e681507b79d117db3f922fa8dbfb4ac38dca9530f79cd2f9d5e4500fb8d2c63546f81cc30872ccce32a1408b3feeb0c6a15d7bfc5f363a6488c0abc438120671e84346bd33197522a471dae1ff4917bccd869fc919229dfd61e47d9429cb16aef7c5bde827ec4746d061ed26ad03cce9b19ecb379ba81a93cb44121aca91a0e9f136636a393d836a1a024b9afdd102ec2129d2b31cb54b6d1fca15d6a0a42c97b536b2a1a09301b62a9c7cc9f10a06a03fd7dd8be158eac0f55a4b11710e0a84400c980bdcbc87abd64209307b19ac754ba7b3268ceee8c29b90db605d4403373566a8ceb9a6ed69ba2c7cc9dd86b4dbc04cae693f5f374d32f50c133b4705365147c5d94eb94f3384924ce0116f0fb5570eefcdeb9f5694ddf964964705c57f04d930dbf9e3655d6a22f06f7641c1d4a8e0fa5e1821f2b59c4d2fa02163d39ec257555bb1dbcd0825be4361eadfe7c0a170c7e9bba605b9c008f99af251d1e512bf917985b30fd1a52bd8dea920ff124033bde201dcc229b6469d1254e59be331233efeb522ad716a422410c7158a208e262f9844e87be367e9356a52b0bfecdd350273435e9cc88c538f48b892a79eac79830a6fd422d3b159f15c4f5c92d5de7f490da655df544cbde14f936fc444ca2a74a4541c1f88c78e8f49a7efc87279cdd8cfe5d8746beae5f687576e53833f7b0884ae2375187b60efd5f1b27641f659e0ab33b91c2ccfe70096f26badf174c4ce1f97e299cfa40ed24d9a126c36bfa94d402f1de42d2e0310b4d67b774ae105c18c6ec392eb93e36bfa374f6d21fa0d535f6ad124fc5c3847a45766a8281fb700068c35a33a346d8438a1a9a71e29ec2ca4e442b6c759b3f3983681e4dc4c0403f156e639c1a676928a9d341dcfc94bbc5178a178ac2316ac875eb9205b67c10bc7cd034cbdb88d8401bd341abdd8577ad8efb225e238456237516eeca8c98fc259ea0edbf891e8925a8734970cb0169aca0a7f963ac3fe832899df43a2a7ab48d91899450bc073e841c4b041eaf88591fccce23bdc0238e67b024718e05f7f18bb27182f8590fa29337852b78940e046fb6ea000f041a4b8586218772e8103b392c243734a04c67f187ee9d4c6d49a4c62fb7e63f504b938d42841ceaeab2b0d4a03467da8d67e0fb5ee2eb71ae906fefe57b7043c87d8d82b96b573ef2a029839b9911c87677c5cfe362a80b0e81bf6808b276d46f646959c4e396cc248c3c7cef11a2e69c4bfa878963bc892c24732cb5d4c2f251da1bfa60e3b62967eec04cda8051e32d740b7acd5806ca38b970065a6fcd828ae1781caa853b6a1c6ea6d7348efa344fd4fe8c863b4b9caf38ccaf40335508fdbaa8802363a20bbda3f9000ac5553b56668434aeec9573eb53c797689503aad72c2897ea98dfe8e8450638a5dcb0fdc09b19220236f0cb08a07da9c3b18ffc2cd0b67f122b34975fa50c75aba62dc2ddf95ca4006b76e5c58a35863e4a824d1bb4cde7c7ce444740f682d4d4125ecdf4a9cb177bd0858920e89a7fbbeb4e9f9ad7d173bcb2c29644163803425ad2e329ea1967bb806e5b0bcd13f75b32c422f80bb57c5038da0a9d2525ec73634c11bfbd7c667627d84b9173741f1216f93af285b0ca36e8d7621ad832abd85636e43c71a07e40dd37d8cf31a88e2f5a962a74919247896c8fdfbbbab04a1aa9cefd1957a6c2f73b39eacdba8a19af135a430e2203c360a90c939602dcd5f28c48cc79285f2d86aa383c5931d97730ad462295eecd4601e5d9dc10f8af6e65e715325b820ec767a9f807b5b2eb5c4cf074f8e5819791c8fe00f559c3f38eda5a045b38e80868d033bf1c1d409929215adb853f505f96ce7bd920d0a64e8ea8c0ec94c07cfe9dd49b780e6e4b25d0b8679e0291895c3d82054f66ece9ed2ba9ffc5e8565da3d13ebc19a7469576e61a69a5397f4f708c7c59bdc34cc6346fd8f5fbc4b1ab7445ff2340b5d751e33112ee460d8f28eaf85928aa99e0cd968b93459a0a8af79d2b8b50d939d538e0dc83e05b235fe70adc2e7e0d1c3c0ae38f1a3551013761599ad3c8d80d370be5880f9f6ce54d98baa9085ae11312fd9c2eab14d957b0ca02fc7779e941d4c0c7aa46da60546fd1474fe3f86660e93d967c96b8b66c4f1dc1a5db6a6f1914b249bd89576b7a29afd492a6d9080259796666555e6166922a5e51dd640cb522b1ba63e88c934fa4e7fee906273ba4bb6f0dbeceda163325f5becd7a9e42b90fbb16868a2c236403f37a7b68afbf1ce83267b9927af2ba336f90a5dcc177c1c77327d0cb4047778a4d2be21897a4c43cd0e8e3e24d73996ec02fa8bab2e142ee78ebb6208d193b50b9a14f4e9df11012bb6b4194d65f410318ac4783d669c3aee48bb80bd706b981c478c05d2d28baa1a10db9984465002614b4eac49d81b5d6f85a90d4c12773f69ab545de942a941e6cc46bbf1593258b723d840b2575744', 0, 0);
INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('7ba29c35fcbce9dd', 3, 3, 'imported', '2026-12-25 13:34:30.018856+00', '2026-12-25 13:34:30.025151+00', 'admin', 'import', 'completed', '', 0, false, 'd8c6ff06d84df6c03054426136d41049c1772db5ef1388b7c6ee7a6857d07164', '\x01a0741a312c92ca55ac6f1303cffc161b03d324505db5b062b70d3fef6f9381beffb4022b60d1fec1b63f09895e4f7f8691f7a6ff24d8012a34ef5bafbc2e5c861590eda99546451187cf93c08446e4a7b617b0abbef0271839d4cca16e714b150292b41901eb64ffd8a33b6a5672c475eac47c860e6a9e262fece4511cecf13e1e82c2e2a0f2fe47c3382f244e97dc31b0566a8c3a3a2844cd60b786809613791684c54850fd7c8ae3f9d2d7aca170526c666a5d8916ec393d29326ae6d70b2e06542dca92bb52b6a8cfeaa0ca9729b3e2bfb890d28a221167cb65d69e9b38b1ec90fac3c15cc8285735310efb66159a0bf2c1040577216f50d5e865a46cd889c2e775a437e4e07552a426944dba887f3811e62bb75686db18a76bc4488c420cba35c84d7bf0c0c89d958662137a5a9d35b905faaa677c352dff080d594ed56e1b704b751cebd9aae8399e9ee635dbb1c06f62e4ad42f99098380c6d4fdab362cd881659e85f2604c54f81914380bcc8888b9313c60f0dd6dd89dbd4dc30b2c97db749d9c08362f1d2c15171cb879806dae11962ef901eac61a99e385c0e5a3a636eb89f146f782b12173bdf2f2ee74511153970636d2f3576380ba34d3f1a621fb9ac92e9250bf2a20666beae8a92a6ca3ed424c6bda9dad5e9e6e79396c22abc858e3e5f1313e0c0f7c2b5c4759e2400d0ea0889', 0, 0);
INSERT INTO public.checkpoints OVERRIDING SYSTEM VALUE VALUES ('ab24367802551905', 4, 3, 'imported', '2026-12-25 13:34:30.090352+00', '2026-12-25 13:34:30.145371+00', 'admin', 'request', 'partially_deleted', 'admin deleted some of its files', 0, false, 'f8538ed9855a4c9f150611f5692d19a125c30003428eb2cf0e72b0b99100b764', '\x016fe5f3a0a399dfb988880b07f4cfecc5785161a8004045ba7571d5e9981643817c221f1da2b5c1195561090a2547eefdb68cca91a31ce4ba12ce8025f601a80b0eab3368ffa77119c77486fd6878567eb1c60c415823c0cb7c9ae5c2f715979d6374985e2c79e94dbd330175fb3bce84668e96d9ec750da9b4704ee8df5e8c7fccd8b54094cc03a25cddd14bca51d27b11a795f657bea9ab119f4b540b458f30ee03481efee97a4df658a5596d0a3e1364ecf8e297f96112214a152d01b6460d74addafddaff1b00a1162d98a11973a5b5230d08aea3939265def339d82241128a05801de5a4f8c7741932ca0a00f797f6f6a6ac2aab44c7ebc374fdc9616a14c59ece08f352b78204b1298ac39e7a52b9900dba36c01f306bc5ae030d2f01aee70d22c8fab73dc8dbf992bb2207532572b947e1be0dce6e1555630dcfb739cfcb4b84a31fb636bc5761039e38a1473459ecfb1696fde77ec9131f62d671dd0f347fb26f8741e6dbf0cc034022760c36427bd1e4f29363f83d68d04c72a5f3aa0307a06c387eb63279e095f1c59cb4da739773d104eaf20f15961175f41e44aa800a025ae00fcf4c1b90cb0633e3f8730aa5c6e6fbd475473d', 0, 0);


--
-- Data for Name: contents; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.contents VALUES ('\x0a54d41686b0dc8158581642bdb7c696c4288ae45c28c5f43ec07c2454fb3836', '\x0106950990347f1d1b5cc0b8cc18052b327926101fb3262ed5a1f8f6ae3423b71e8ed8c281740f01a1ab35a3bc6de470e9b819aeb4fa688b40965b16af8e08');
INSERT INTO public.contents VALUES ('\x47eee2862a61657f4ca5d6c777b1079de1c05dfdee87ae465d73bf1b0fabd243', '\x0181571035df2bcb9ce4975f5b8d7ab12bffa9d18f14e5f1f17c0b096b0e3bc4f038d5fea767f6d2d8c49d2fac8c8939653f882a6ac60a434284868c58029b90b20e442a4c42fffe6e5b02fe2a51fdb0ebb73724faf279039b8fe47df2ac73c2556b6d4dc68bf1d1571dde995c1d078fe78bdbccb68baa3231f41b33ef40a16b874711bba91ef6772ffc2c1e6717b5fcf442c7de62c3c0ca1924cfb9c54cab5ec7617e218d651e13d2dfb6080e2c841a55e0ca6ec312bc076d89bd20226660ef7eb8b40f96961d29bfd8b66e24584df55083a3a7d491a72cb184');
INSERT INTO public.contents VALUES ('\x4f9623a1e8deb7f09e7bf8c75d5be04c9faf791eb59688839ab060aea1e430f9', '\x019ced9e7b89511d8c9d6c4e6b40a34e211a9b87216b7783d5774d973fefba496e8463d0757c65b24f0a1b33ab15ee9cc010dc1c3478f05d552ad077eeaf346bc8db23ef12048b11c0a1275d602498a17677a31a3a468ba607e9b1a598b05fbc3796bf73c059a733156e0ad110b0066688ad2d6c3bbd42532c06286e5252074ab62117db4d16c30721f8ec226e6ff333a107c147a96c566d5bc9440613f011a3f35effb8fcb32a028a76955a9cc5fb24c11d1abe30');
INSERT INTO public.contents VALUES ('\x5e19562f76ef86583b3e4b44f3b3591f337cdc4793ab7f4c41512444fc33e149', '\x010841da08f10307bc346ec5a1c05a71f7c1feb6a26eb0c936991d158fbb2c9c2f1ba68b3176148eab875cf0116a87a749277ab2b4381144b37cc209afda0fad370f93cbc0ac525262e25f974caeaa21571b38446a7bb9538884093090876a7e80e80680f0767365f3ad8573e489829ddb3ac43c7ddecbfbfadfeec129773b4163c0288fc091f467ca5a0a6fe94d3e2513f61e4f42d1507421b9a0509001e3ce7caba07c4664159d3e91eeca3be315929693b584c1de3385cff49766c50db9dfee3dacb7d665d97b8f8d2dfd4471f432621d97d021c9ea33572b29dab463c8c3fa8e2eee4d61dcfffeb84c9dcf7adb4c265bdf4b6bfe7227fa86bada183d71c1f3717dd5c6292751ed334d3221256e23d1a6963ca42ffdb6e6a73a1ca239c2cf4999951ae43e82eb928bbc5cfb2975d0b80994019bd747f941f3758bbdf6a0fafa9f81dce698d962d033b7e664800c3831a5fbd860b58f607879d4afbb9c45fddbfa8f9e200bee6b245b519781e59a59534d9554fadafba23466692e1bac7c53539eff3ac9a714fedff749ff9bbc2013c5dec4f453d69cd67b0801bd935828d10b117fde2cf0e5776ee81fddeb81d25ff6ec0306d6a66d4df6e2ecc060a07be1e87f7505d024e44ceb4e7bb72c9db09c1e9e84e33181dd96430f77f564ed015aabb80f8e72da5810f19ec6b09a4abf2c6f51dffc93bc82280394468c03848541fd2ff59a797ae858420ab0b8058d8d0862d4088015ef9637238f63ce10d04d429900586a7a4797d1970841a73373ef79202935019c576bedb8dfd90f88796212075ee1ba476777b579d75da262aeb200daa2f8855c84082c9f580f8de7f230d50a3d56f504e0f54ee682d93acc9e6e9e7855ebd477ad851d226f3d890a496f834425903aae159dd2085e36bedbf377de40ae31a6eeaca41cdd5d6439bf696b2a9354bf20519cf439d94a5d9e2c231fdbd548f1cd3954701c6c709e40c22bbebe3149a39eb17f4ea58bc34eaabaf922c99f08077bf6c160e74c7d658813f71e59a455028a7bac48183d4b7cfdb714794ed121e713c036e236a34789a12c6ece1e0dcdd6f06d3620f7e4b934dde8a482fc11cfcb0a142e041d18f691ce20abdeff2fa416b5ca11937e2728d31bdb42f00d3aa1f858b104d33472ce594bb472aacd39918fccbe0c666f729079d7209bce6948653994ffe6df96cc0b0b6e01049d317353203696af097f0294fc85847c7d89af53f49f7b0bcef6654d70b946bbe7ced5889203097ab7b48de8d196a430278c19705756d13d44f63a602caba1ac84cc84557c04135641a32b4c219fbc04f0bab790c0616d9ffa2bd5c287b724dd10dd3369492f1d7482f19eaf0e1e2b037a6bcfb09ab96c92bbbf3ce640ed9cd2c3e211b001c1f227b26b9c0d7debe9419ddb6e72d3e1dc1564b6b2a8e0a3083d312be1ae8e0578bc7074c3c90ba6a7e1c3689b88958912236edda14d58bc30a532e7b89d2e73686281335bc66d4f8e9d3e1cd5131b34fe37f4bd83756cede1c0396172c40d65148cc65b98c50e5f381a19add78318b96938be3037a80194905e4b62ae9c465bd0e71c24f3f8eed54971ad3934739948b481888af0da7d799b53ad069965501ba81772c1b0c09362cbdb3b93418d0d70911abc6e0a16975d798bfea14abba76eee96e4a9ab74f45cd52be7d04fba2b89db14a02d80433515640b96c821c5962ee41a264f6d14a4a54b9f5692caf53b05215cb8eceb64d5b0b860ef09f61d63d0ff4a9cafd91c42309b59065c9d972eba89b9c6f6e534d3d3098940e0470425ed3b357c1c6fa022f3e9322bd5fda20e391f1f4b4f5ab50921f8ceb1b2ef3ab33ac2cc1bf4172606269cec7a01689a5c6aa6ffba224285d1ea268987e21db43e956d28f914e75226e16a19ad60e72e0e88bbac92098d53943a6b3a0218c043875c39b8884c7d9ce196ae3ab343007c00423de5c4c6eed631b175ce3560322122f625ac3363ec10486fdbe7718020c91b3dc8a8dcee41e62f24a552bb6d824a8a55c06d9ad2c378457e9e9f915c5a7b565e3904fc91e03ea48d0f4a61c6db7a53c117c480f3f89908a84a1e26b015c96762caa450cc8d951f80a4a97bbdf37f3f9ba7e096780f24bb53ddd0bb9fc876f26b1897b633e43f6bbb2b556f48abc1073c3104000e2081e215ff9fa8fc539156bd431bd844aed68d0eb023c85405ba88c4239004c81c8a482b9abb4b7e8cd0ecc5bbacaf2d5a66c289bb4618291e0b9391765894d09924b582d45bdb030d84630f71d3c0262375db17f769ae2387dc025512676a44d7cf32deb6dbb46a188c39763292c4e87d9b');
INSERT INTO public.contents VALUES ('\x64185b658a249580b4771e678805627e6afc9ecd621f299a18acb942976f4877', '\x014758654820b36270632e9339d29e79c5e1d37937f49d294e46fc9f6f1afe80d20453857c54ef7df4288f02cfd5ed92dea9683c42704132b6e63af6a91d3a7e1860e9470d53b84aedfdba54e17732bebcd45f9ffadc41782ceb84a835b90b9133728fd7f2bdcfd8904a8f529c735239c3b3ccdd7ea13dd13b1c04bffc4d298a9ae65aaf90427e8790616d27a70d041ea8ac76b6ecda9c89596e459ec9a82f6c7c272f9db4d262c4eadb4a50b693676ba446f435d9b58a6c425dc306adb8cd2dc8719715c9312394f24f77090fbe');
INSERT INTO public.contents VALUES ('\xe3d965aa6f7f42d4298633efbbb4e81f70780f93fea065aaa1c677bdb6f2cf6b', '\x019de70ef878c7c53079c636585b7754696a08a99837a39d3116d8304ee911326f9fdc3737d244128350a54b4ec54d7b7b5ac09b082234c444cf9fd8ba95439e1bbb1bcf06f407cc9912d8b225b9ada024c65767e90f30da6e1fda6c086d0ce420df9404f8e7df2ffe714e424d5260c22de9eeca0fd2f38aef6c7adcd1b6b602497038facaaacbe416d1408d05f931c7664d4096d9dd5e1f3b5a857cb7366d001da99e88b58abf8b362dcf1d93ee7ec3c9524781e2f6729ff47e9878603d83feef571c771bc915dc4c613e7474bdd355f7f167cad2e099d2b2d8c90febe68edc7ef6ea1a2507f14c4644cae53d737d2808ea');
INSERT INTO public.contents VALUES ('\x95c9040696fff6c54339ed51ff338ae061ab8d84f07aa12a670890a9d47c53f4', '\x01854718e7a9cc44de4a718b79a449ff37f331c94e795a5882a6233a11cd062ca3baf2b33578245f9e60aa4efca375034a8c4829bebf0985949709845a83246f95b82f795d1992a0bc4af9af5f9b04a90e0bbad83de0665de6bb8a579565698dc54652eb5104f3d3cdc58dc6347b5bb798bba5d178a839fc90413ac7a251d95e2fc516dea657e441d3c041a7230ded1786');
INSERT INTO public.contents VALUES ('\x9e39457b61fa0a456c876398a99ecdbc7de23435ef8b9d6d00be27aa6e39ac8c', '\x01845267a6fdfb623dc10c420d944e8921804a03dfc81f8ba0b53a818e71d1dbb695710aa94d8330c6f37886224898a7d28d9aa769e81ab4d40d7ab7ff050a67a531fe2d63361b2a9cc43ebef368233670202ee0aed8ddb695c11d3a1c4513117d2ee6c7bea138fac14c2ec59be14b24568231bf9e2f42eb47e468193e6aca54');
INSERT INTO public.contents VALUES ('\xb361f32afa904d56af14fc48c8051445cd60fbb9141dee46b9a7515c2bfeccc4', '\x012a3884202e6c12f5a31f4e0f820eec8b07669c5fd8351cc493ed098a86a8901968ebcc17e46cbba36dfa6c91ee6d6e7fade36b2805');
INSERT INTO public.contents VALUES ('\xcbeca242934f4662cedf1fdd88cfb34042f154b56fa6cfa5c0ffd313228958a3', '\x0137c843bdcea298ce9e02dd5c747aa5c313f1bbdf8f42364ca3ee36c848b9ffea6448a1eb0cf608751bb27985239b0915d6724e3079a6c2dd5b30d26add7a83d9c92bf16e329264c6f65fc7c85d8b3c0fb76644c2d8a0fd57ba41f4583a94eb378af72a11b281a7e498130d0cf255dff2dcfe187eb349879ec9b3c51105a989625cd8fc935967106284fae5429a46bb749987c317bfb837cb21ac05e6e20c49ed11653dd25432920b9401ee202650002ceeff570c330ebe96ce516d5507bd6b527cd9a52ac5a808bd2f239fa0e7dd779318f4071206d88e11a8a4e122503a9eab51abe3c869f85ebc46ced8781a377bf9cf457a403f3426c4e6fec032b996f323da53c8f8b085adf3ca458f21c90b3c29b1d816d32c496c740be360eb7e6effc2a004e18770552011cf6fdc145b103b295b7b24ae0ca41ffec03ccedd5c684fc01d9eae13bc0ecb9d15d5fc254b99fd8f9b86a6c3c53f5b64ed80cee709b54f0ed6d2173656ab1e63e8d805e799aa4229cdb1beaae7259ffbed7e0bfcfb427d9ab4a0da93ba601e1046a46e39c6692fb2adb6c4ba3a27b2508569ed167285bf64ecabbb7fe2eaf5c9464db2f6640e24932f1ecb0a4cada4ae452caa43d2a2761391ea9bfefba8fa26c17ebcfa81fc7e7401c6123eb1b16dbd1ac3cf6706dfe1f745e7b8155b0bc809b0c61d11815b8b3ecd0c5452dfb4f51658cc0ef32aace0b6394aa32d3b14c3035c14cb40aa5c0bc09524f450e672f2593be32684f2234472a9198f9b34c6cab3a41bed30a239a0695cc01694b2d9a9a6159cc62c573acef164fe4bc9676f8a939c44b1840968620bcc100d79206a2ea50b1198925bfe1a0d48c2ce4fc925cd3a5faed88d2539b3fd23d42b72e965c43a7b0eae581b3a28d016f36c0e9e45f0602ba5');
INSERT INTO public.contents VALUES ('\xb968a12b9b12627fd29d33ca7bcf5e69c917542b88659aace97ac500057a34ca', '\x018bd6386f6b95a3bb0a7ff649abd3f035d4cbfdf048a3d2784d1ede7b96593514c9bb5d23e3bc200df00cc68d75806de72253ce811008553a87181c071ba2625f0e680434a7af5c5cdab85a54ffa6c88c6044c51320f3ee157e8a36f5ba7608b4449dcd1181fce77b56738e67fffd79e6338847138c87fbdcfbac6c7e5293d73429a7c4f610a41c45e207e211a9fffb282c736237809559373b7f449a54f64db6fdc5b0bfa046fef54f8a729a7b953aad0e3b59646af2630cfc6ddcb2e2e8d7def8e4ee7312bc972885d19f154da5b68cb61eed5d8f2f8e96e4');
INSERT INTO public.contents VALUES ('\xfd483b6d59110b3bce3b8d6196e35e269e2bc6523c8aa01ba74bf527899f5e2b', '\x01299f14035fc6307d07e08453da6bcd43fe4ee8cb7c4727e540f462c91076beeb361a737e0c6c868fd9fde1a70e08d894fcac025318e132cba96e7eb405638b0ad8c13b23a1c86ce6c3381f594828f037234e73d66b905b98fb08cf414a887d3af6eb5ac22297ff6ff18c4a93b1fb89127a9962fe28a39a43c12ce9b5194fd5058cf4bd308e3fb9715e93b106e5e246614e25c6');
INSERT INTO public.contents VALUES ('\xb373bab680d69842a7b69e06ae808af6360e2e573f08148d1947e65287c17949', '\x01be8a64bfd14f278ba13d8482ac16e559576d8f5dc4578bfc036c7079422bf4f573f95433e4fc15b008797164f64e9b005a5bcbc6b5f84e5c87418f9a97907ad3451a10ba06132701614ea3ea1513fe0418af892f9f453204c8c7d5802bd8c3a11540c5684f507cf63b7a03b6a10aac7cced285221d98a1aea0d2341a71139c82de847dd80c400b3fdb5035b60ed21308b382ab7e6db7f5b71669ec7499a53cbfd21bbc8c6ff9f83dfd8e3c5d08ba0fb0714930abf688d6ccbf25e79a05d9d9c6c3ebc2bbc347bdb53036fdb54a3a847225f782c7d7a6b2c6dd052243ceacb142f18faf4e0da5638fa0cdd7bb59332e6ab8f0abcc619f1a056f6ac2c4918d170002b6cdc50095b384172f097cc9fd8cb5b1dd12e06aeb51fe');
INSERT INTO public.contents VALUES ('\x3d425d2a8104b61898ee5803bceb680631c0f3ef292273c20034910ecb0ac9d0', '\x01d433ec5c78780552cf4f8269aeca8a29f6e17f58a3948c4d6a61d22a9b62339dd9e7a4e500e05c3f154ccc6522cccadc74b962d0c9c8bfd685c80c07aa3b066beb3b49bd97ecf768620e22806bfcf51c437a0d96a81ad032ece22dba2e8ce07904a46c6535a00e127337606c427f6d60cfff4ec24b66105987a85af6226db530a6f9831bdf52b28724ede6e10c534bbc9f51adebc706759be4ddfa135e254a8ddfc9598066795e40da132195c69edffe7dfc15fa7d563fb241ba5195c979c14cd89e8ca67649cfa691614581ba3693510d1d4a7fd7e5de7b8c23444411eeb4677e0b9309b5c781eacf5f071c6a7fd1f88970eed0b0a290f7ee7d2b821f750c26578b533c7e1924eb7bf542df39c4503ec0c767a5f1a4c8fcb2751661c7ce9cbfcb129e24ebb022e9baada6a38b71cd56a98bce5a7230f9a1b648a84b1230363735c0fd1b1d63695bad3cfb121e5039ccbcbebaf08e74ace76b3e08347c6599968b4a5a4def4e17e63af102425e1bfd115adcf5b7b09dd4a41b0cc08967f6f463ac85fd3431dc5b633075392a8fd4ff2329384c46d352de1f2f08c458029e8f6e4c7f8916617f483222c7207710c59e728fa562d73164e09ebfc25d1b8f22a24c4490d323e13887fb8d775c6e111d2560a00f16bfdb52982ed1e2bbf0b0f48ec487585b0b2aeec9bae4a81285e00cace77ce3e96e11afd77fbbb5637819c9adb5170428f8a628d912adc5f57af5fd23ab12e807b38c897d17eb72d55282fb0a9f3821c818a0c17a8f8bb751e59e2d7ffebc6ce7f1c8a9d76ea213dff566f6f24b90f9c31aa24999a6e48f7b5ee386c68e71329ad822836f9ee9820f094e254309eb91c5e19a9bdfb1e91bb0ca01c384cb4b5c95fb93c5c82899e9d23d0071cb9a64baaf6df74a56997b29');
INSERT INTO public.contents VALUES ('\x0e6420b84a99b5b656328e9ddcb42a12eb933bf0bc04d5b52d00e99afe7b08ee', '\x0147259d2a77f7eeabfd50d091679e5694f6f9dc3a3a3443493bef2f4590c1b9a0ac32cee1e2389fa9a26337601dc592cd20c7ec93395488189cb5f1294118c5490fc92ba07954dd8f28421c3d49a86efd886077e08720658a459d5d57e81571de4f7e50ce74f3287133808bd10144ceb9721fadce950f2c0330e5d1a7a82cb85627f85245012d67474e42446574ce9d2f83cd0b8fb9840b6867c9d909940014519d63c43d042749cb0947b44ced1eed206ae5c8937cecb5f094a0b09d404d79e54410e3f74a071f208a19c4b0fae2e22641c04aadde3e2ac7e1940617f97f64b33b3c1b09b3048665a4ac453e70470bbbe502deb03547d433cfd93693b0cd4895924a1fe16ff8331394f026abaaee90ecac9f5078e581e1a99fc1d708262ad8318206d10b705f2626cf06141621628e4602544a38776403bb073bf845a37b8584345eeb596c6ba486fef874b068a166a9df7ca814f8d448daf9b3ebe814ce6457b1fcfbe25a9acbb0664ee76c68af77d925c42c6ce97e9d4b2a7b41a409f5687f433273c16403d85d7188ba0b3d05a2f3de5a1e50a645a1f9decbfe91ebb8ee1bf010a2c18314eefc88c260958b865c5c0c8c7ec254d2c06e96852b13abc35cdbdfcf5056c3e10c66ac2d9068dc20edebb320edae23905e508a9a85842452e89ce49fcfd4a3a3b6b2ef22b0d4d3472f4bc087d2251189868449c85175e2559fe8b7b8a00f06e9c4294b20d02a938ab3b0d719b4d4399f43b96a2c688d4b21b842ff10bb22514d14e6af6815a878980c8a6cbd088e28f53bf4932a776208d5e8d12c79f1d835101da9402a2f3d66e6d87db372b4c15fc404819308189b54a75e75f393201df8b14b46fd23c0f81e40a436b5659c35561bccdc6d941df8c9a503ed57631ed1f935ff2b7330f64e60660a1cf13ccb15b0ec42bac74547ce5db66ceff486b11c46de5b37ec69d8f16a72076c38506b8d37cfbca39943522e74acfede87f2b06091d06eb50dbf490fcf17b49a76e7808b0d00b2da0e1161c1a1a43cab656437176b706f754bedd877983baff4395ad55e526b1bc5bba3e1268797bab4ba66347aabb086a36e363967c32aa1a2d3e2e4637d884ac48ca8850954d3c044c82abf9d6e664f9c2e5baad06c10b6f74b1fa3d128c098a433e73ab93229d24eb391dcecdae7103a92933bd309a3ef3abe700c864c8db279a048529edfc43272c076c5c52a4274aeb5341524a921ef0bf5676addc29b84d433e6d0d9f11e19aacc77be85fff020567d6da6c1bd82a03a440eabddd0729ee40a376959b70d015d43c23f4b26a3c1f3b1a8b9484a93464cfb0e5cd6cf47a8a6492b43e7f6f60e69cf8ec90960dc2c624a8cb6c6dad3ca2cbe27827b0860f3e90ba3c489f513627ae6a5945467ab7fa9ae80dcc6909ccaa11772dc0dfa7dfedda5ef2a7535f6c1f3e1a49294d2141ae252270c334e11d4b496a2c5b8326181a34ece7200ad8b5065e1489fbf1eea02b7f02ce9f492db1b5ffa6e7031efcdef15e74d6736279b54babc187867bb72f634e61fd234954cd32b7070be8a1a26f0e7f50324f67d4d25a84ffb2f35f7d09c2ea04fd1fefce532897dff659dc89798724e7060caa78baf176427053712c6d8adb52d73d3ade083526dcf11f44a92340618fff98fe9ce286ffbe3a68169135844103c3fd1be7033cb3381644a62d9d565ead2f53034d01ceca2aa0110d81d835db706050e0087a9d570e4b577479c8fefaf88fe729159b653fcf424eee1013348c246b0e8cd0787cfb158eaad3e61252883f252879a9039810228e5bd10e449cc1683d40bace7519d5dd693e283a98794ed17f8345098b6f1a2d78806ea30029e5fbc9ff73ae9e1ef96307efe878b09259b2c39461c90c433e584a45ec8b093ec74bcf32e20fbbfdaf94bfa8d0f269492e84c6d39d175a556e616280d3b691cb5febef1628c9db0daff72108ac11df27d23df0504ef1606f8087c69bf858fdfd2c3b0cdc03d035b3d5fee5ca9af4b856a78a58b727086737ee8f5104bdb7930f4f6b1775286215d4f73d7e3d2fd55fb3cc87c1a2a02afc7838b9fd928ad4e657b30286b81275177bee0331c38ed587c9d4f088a66eeb8a5e8d6965f287fd288d0a7b573816941b239a60c2c19443c440e633cae7faecaa691cb589be3bf16edac3d605c7200576d89fa4206c66a45131c971be3df6aff86560f11630101a26806a7928dbb68afb7c36544885379a547c4792c4a48410a056dc2b0495a5ed07b27afa18c03d254a77f563850c3598d96034c3dda4c389d6884e6d1f65ebf22efc0574b9a339c8d9aeac62b7ed65ffe82ac6a8ea856803e7789037e4dcaccf2e2eea07ee85f50672526502510aaf87a53ba14929b2657e4939bf3aa7bb26a9aae4b3e15a731a717b491f0d4ce56acd33ca8922f0e23211687d6288d40c5527f6b91142875582f2d8e88519005a8f9e0b4abf88a755cde08ecc4b21594b084dc07e91f16dcf1b88a86d39d1d2a0fe6e80582739a629e025c7f2b80abe37ee941d2cb55f51df5b866fd38437a1340d8daec3656138ec590467083836ab1d0a5069def430410e7297b01458a35a949be4aaa8f9bed827fa39f73703e655d5590b45a4bc55966fcbf8a6c1d7ce84f389a0f545bf9fc211f92df0bca3ba07ffcfcc878ab275baff7e4ab04376926b7d5b628f5d8cbc5c807b9a35949201e38a9d4a95021d7b8c4da4dbd90556691e3de401e381bf7179d0198dc0f205f7866096ec55d3ce4c713f12740f4f0b15412ded8e413c17325c5efa18ace389269397ea9f28f59cf53397c80d5ea91911b35c46f4cb79d301b4067b80a886ac5258a039b8e646abde77003099b4502e0e5db5a2c136bad1762b3325a34e357f817be09a50446b76db4e9271f8040729207dd99c8761c3c96addfa5100169edfe8c0fe87cb8f2c0d5814076ec22cbd2b75882399561861156c3f16b296e0e61af373d94f343c99ccdbc7a896b2078ab31ce2b574e6ad7093b11d3452541bc0637f46eefac4f61189110372c6528c155b600a12594dd3730a9738050ed9423d4a7d95c5fcfebf24bab8ff4731f4dfa596923822b57f9a0a7f797610bb82470996d6f26623a946b1a2b1f76b0cf51dc32b9d639f502a81b1969bedad315534c5b04fc01d597039e2067ffc0acc6f859ea1c60c18482dba93ec8fdce143719252d10d431d571f5a8162252655cafb240fd856f67d64ff76182b007084a8f021e738b56d7d4689d7f81b3e651ef256fa9bd883f999dd5edc50f5ecb2b14c3405b45c0e3aab5d1f5e2f617a86812f58f1e28d6a77c68e7ec9122de3ce35dfb49a882e7d8bf7d93b27f64f33e79a1d69abfe03f0aeb73b005d788d88d5f4912194207f98a8a07b07c4afaa24c28c9165e62b0b2f3970393c77b566b4e21470231cd856ca9f709f74071cca461d8e8e7ef019c417b791a4373be4afa11bb8e579867f9c1830ebd95891930ca776763161380edfff26cecc657430ebd39807eea93bb7421eaf7ec4ff58c14bb28d29f154326a937c6bf8f993001e5f80a3edfabaa8124fe967bd25121f4883eae5ca2bb974c2e38907c2976bac8accc6d136c1a0b342cb0f82b721e417798bbd7595f6b39e58a4ff8f3fa2c2c9506ce4642b761d3b72b4f9bc1041738c07218eb87f7f6d1524c37ca4cd7f8420835ee6a64f132ac916bb3f7ed858dd72714a64105ad4dd42d51964499799c6607016bb232ef4bf08342972f39223930e1327eae280ce7cd0752e209f22503d94a6ff0cf447a80ac055916479758a02ab76121652e1bd0ca501f9f1534c43157648c3c4d95f9020b0c4796611686782028706a4dccd127ac5bc8b0e1f95ed70545c5b53a58d4f223635a7717e143d6a46cadd1c7108ddccd8bc8fe582b6907eff0ece9337917023e3b766ec71a4e0700a576629169d1ed9b4f340ba20a0e2600f12469b9c83b6af06229c6985d124218f78e6ad6b1c299c447ba7ffc8cfddb23f6a94dde41c3f3ec7253943ea7a161eb2e84335ffb51c881c35822baa2baa5ae98e1a3167dbde811ee17cc5ed8658fe6be5ffe427a21527858ae45f50156a27bc3dde3e3810be3a14aa6ea018a70b07bbdd9500f6a04bfff5283947aeceb146dc414183db02be72a5e6a919c638b37420210142b52c37afa229b8c1f4019000c133d9d99f08b1eff9cffa6ea06bdc023060a9e453ff67d96e83f5f7d840bf6dc479a7006d60110da0f5659373fe7b5af0ffd9d9d247b0e1b4b12d2f5c6232d8348a348093375225cd005f5ea1050250d39138fa4d42472dacd4e740e9884222de5ce07f67439502cee7b9d76a82661d44c7dabd807653f5982ffe887207079e80052f87dd8694ca95641c4b9444a60705188f07734559ea75da0826edd35aec79a2a770bf99a662c989cfdf12d0c6a9967f0a1c5d7c7538e0c8cce62fb2e45d999db514d25f25d98ce006d013464969f82367a253ef87284bba874ee6f294cbbab9de10c83e3782489432fd7959d4d5e1c3f193293e84bb19c668da3f69829a50c073ff233d386f32fe99df9d2df9e367a5a7a0e1f7cbed8486e58b87285a0d0df062c18fac8baa139a7cdbab48f657d29080a2720025a6311a27d06304f4e15875265cb588ad31b42347ec1a6f5aa7b8140dd96854dcd91aaeb8a9217eaf7378ef76fc8d02f7d2634208291c8b8dd0c5ad59aaaa7526c40f76834');
INSERT INTO public.contents VALUES ('\x1b4c0eb311d08837782bf84a1bb6c76e2f423868b128b073f60dbb50b06031b2', '\x0163d3c3232f92dc733ab55c739410a4fdc6561301e746fbd9009979d829fb0f05f0f11bf4a8352cf8b2e89da1577e38d8253a7f101c7030e93ab97dd846d8e03735f85e1f0815948d9176276da78c36a62f7523f18ce473fd1a5c740da3a0a956d3ed1bb605d5c68d0b97f73d68eacbf58f25ea15a87ca12aa536bed1b8418ee07a488383a809efe4e6104eb8c5779f408663c5087d7e4bc390e0251a92d7ffeaf61276fb1a551df57cabee8e411a7fcc12c9d512afb3a6cbcbd5d27d3aabfb6334ee6dcfe961af0979e55ffa56');
INSERT INTO public.contents VALUES ('\x362f321b8a82b1413b1ce40506344d92bb7e70634a05a4bdd1a9a1d9b9e83773', '\x0194763a38e07be3b00f3b1e14ca65d01dcedf7aa166eeafcff0b41f2b4ce7facc9232bdb5d7180c7bb719eda8890e5219a5504693ea4d34bc7766209cd64549731c3efacbb624ef91f5d45951c2b5b41cca312d890418f6dc4263445c7cf55f0ebc10217a9b2bcee65aecd884e8d6059d5ddf6f7d13c01f6659c4a812508168db9ebf28982f2ce1d8e3fb95a76daf3cc80d620fc851f34a596d4b866d44c3878aa904aeb749c47d4fc1d4c2e60102f39a8edbf4bdd7206239449cd2c84bf31d277753a5fbc6bdcfbc5afa268247774031eb3afd0d0e00bf2754d3102c298784a42b3e79e00d24f5173bed715fff3c1d9fff28d251d6ac3e8340c1e4d87268a7c48391f275b832ec4383d6f7714b0fe7e884d840c43fb2b17e1cd2ed48cb42a7ba41e336eaca1618b161100da281521c3e83256337bc28143bced09cf49718678ce4ac65cf03476496945347e294ed8661dd775756f2bede6edb2b773aa36123eab46cb24c7a6e2caccb4088ee21699f1dd7a5d26f5e378a4cc5c9d28e48ebb7f9cb994b3b102960e714a109876af77ceb29b547a59404a9d9e936cf51a640f0af67733c1b6c44c5f0c5f3e600c9023be02b832f43f036d197db7fb7335e80bed214f5ce58c306e39d6a97009525a20dc89b3957681f209be38316367ae1b4e66b2e66ab8fd175abb715a7ed2dd29eff592839c3925da2d59b83403ab9f407b82ae356597ac438022c42e6c0afa15bb2abbedede047be92550b6332ea5f587370ca3bb16deba3e3a9c11cc913a7049c9ed53dfe1e23f89ef06f358698d094425f8fac7e440eebcd0f02023ddc4961fe21dbf01c089f34377e7c20e116314225ebff497a1333d3a7b3c2a9340eb31663b2707d6316968ca1899664d91a2370c15d889337c53e295239fca36b9a523bda6d8196a7155ded6589c77ccfa8e2719bcf80cd6fc3849761f5ef21607e6deff385cc6d0e4f4cc19095849a09d57cc0c79237f9bbf216d660eb157ce51d9065137b7e4e8eb437b3db9b7b93a28e620d3fc3c7c86b17126abb2c506d1b173bf1c1120ab4d178e74502ea21f8246c14581cbfce71998bf697773c6520a1584812b1c8a05aeb78d7093813749c598cfede713615586ca37861a1b42fbc8960829c45eb967cb48274200b0e36e5315de22055e992470c340729657a90a1f7e18b07f6c4173675184039d9ef447f1ef61f1c0a5d0a7f46f6bad37e62bb843b21ae6d879efa670395b3b2e1295a9ca6f20033204e947c4bfa6de6f2c313e5b57b386d4f80066ac3e08851067a8c2a8f1dd9c0782a9f6aee68bdc6fd604031bf6a94667ce639046358737fa6df9b7706adae5f91211a372ea214c81d661f629c4be08803dd4b5fb3d53be3b01f04dd9f804528fa3612e416440b2c73497f86b8080c766e2350440c4f822924fa32f90dc19a0e59a9c963b0b32fbfffd62ee1608406fe38757f366ac4e467c43ba76556f4e12f7df9d2a68c0c36f3087a0b189a5004968ab23dc5a53687e59cb176c3a2da5141ad4c476572520336fc15608c6c5cb290bc88aba4a498b3699e0048dbe3ae4135cd03f6162222110a68bc3374ed229bd648355df43a7d8476d8b84349ac514b0097ce0c8dbc063879ef34fb067e75093232675abc4d34375c097742ef81624ac85aaa545e550924e4613464e2066940008db5c03b6ab875add5ade80ac8c71311970ca9c28a66c01e4446f296cdfad31c05e4bdab189d8e7743d67d2e96308f7b64fdd22e4eae3aaf1d88ee134beef689a366d37e8fba3e7af2adb5f6c84a5dca4a4c6373dbf2d75f47db5e4ab655e8b3b3799b8d1b6e77cc6da43d81639e25b9a6289028e5d2879a895346982a5eb3fe26515126cc6339a8220dde164c5c92a9e87aec9e74726c22a7643d36c501248c9b93a69ec41e14af2618b095a1532fcbfe14d5e8c59bcc1423d6f7084834c3c5d67424539688e68df2d1eda8ff73b37430ca6406093a9434fa11da9a2f9445630f04b63dc1ede863df4eacc537bdb0ab809530ca16e1e5a738b2e8042c7c7fb2d685f139711a53d50af97d3f103ff505820beba7e748b9140432fc6c70d55a6674b3216547c77d1f9961ad5d539f59ebfd088b64d23c3f25d4c9bf9534fe17f2c359e270b0864408edee24b4633fbbecb4da4ad7a115af5d99f060232f3998b8e30eca6075e3fb48facf1a499255fb6a535d73707b8e59c5734aa7bc2359b868e78c2b37166dfde65d5373a385bee205a6403e74db587c73a275f610f22b45453fddaff92fb50f03019fa6a4744ee205170116d25ddd1542e2ed3e63c245abe57a28e2def9195d5f8cc05db02ee178f5287d382de46be6897489d91ca101a1c8b65f7b2c1e7b6a4772fca887d09ebb71f6b4e3a37dd7c1c04298d83613de4f1d714488f6a5132cb52c5336432941ad14605e257eaac4e33bf0d465283a00c2e3fcadc657475cfc7df0e163701268e3264f36e6c81649c5707628fa986adb8c82cfe504469dfaa23b6984e5e81c72eefe2a41b68cc938f97eebaf58a3efe2e9131d8c5018daf11c32e35b242f788916e59511f3253a97529b7c8a2fea9f7065efb78c1fc3a3407ed179dd88739d89ea5992d7c596aa1bdd5d4231979c09fcadab24eacfe7352fab19edca1e9d0cdf38505948505c7764b907092955109bbbbd6a95718959b2384313821233d7cd5bdfb14180e266b78e4f8b582715223cfce15da3ced3257961a9418b6e6fbb98ca9c703db9bd576ef1769acb0525b40b9f176efd750feb5cf6e49e81bd7ac4f77c520e2811f5b2009336c92e20b5d91b455c48b0fdfb2b716579cb44a8d1c4429b42bc6f5bb03159db457cbb4baceac94d5aa7fce690488b668646aa5782e519155520101ecb3b83922c38ca5a4b72f717c35b2a2b06094b7b8d42bd718ae49db4df40b8514e116f58e7bc2862d5936edcaa15d469dc692dc023fc2bcf01695cc59ee629558bd62fd916aeca46afddf34d65560710ee360e7bd46901a0e0af931de0793b6075c3226d982195043503de83728c724fc97051c42d727b0019ec4d92768025f0fc75d67059d26ac56a4cd8d2b1ce535902ebb17b1d9b2a7ae1b2bc4387e8a5e4f83346a869befe3ca2e7cc3feeaa72ff3d672ecaf9ddc362312215b64df1ed88a966703435efa1036f2970f7dc6c577d36bffddc01e180cb3');
INSERT INTO public.contents VALUES ('\x51b0145449b419f3487c29c0c937cd6d06261da180f4e6dc7d432dbcd870908f', '\x0103ac8df0280866247985084b864287ba0184c6253147aea65bc1a4231a65b338c4e718fa7e18d665a53b1a5fc7ebe10d8e67d2c0001ee68a44fe33cf23b26f5d7241cf3add0db30c16d291ea5bf2e975d8471e8a54e85d545498cf531da6fa2ee48a335cf1a5e377d62235128442694c7e69084408c8ea7cd4d2f227c0c719585fed76c1472cd945f4290a6258b22fb27665cc3cb9fc1ef7dc72f657bf09a2de803b0e864d9a8f94f7a45282aca537ebd078c8c3eafe7e2432f53f7e03121c25474831fe66e8ebdff4eec01adc6dcd537c47e1e5930e57c93a575add9d80787f47a4c631f41c72688985559e4a8778a8834814977ba0eb662627090a3a2e6760986bf62a3c1ee4f4b292b54aa73f93649cb75f4891303e03f6716e46855132d26b18c646aa29fb43782b098cc1dc8a6a2025d0f01fdc4b2746fc718f4f05e309b778de658356635ae54113a8456238c3f04f49821242a5c33a20c5e091712a45c8a04326ff6fa02a6f021fd4173beddc0c2d7037a83c8b158e84ad6e3a56f1ff95e75f5a85998e8e2c666baf72be0943dad66f3d348b04e593d1913493f053d4258dc343411becf1dc9876469158929f0ec74694a76cd3753a888adbaaa138832afc2cf7e72b90c99e2dc153366954228b933db49bff869ce0f08c566298ad20ec8e43afd984607aa3147233ebf7ab05eadb7c471a18b7f0ddf47b839bc016a4155468a340c21e482dda577606a7325abd7f1e3c83740af469d43058dd00fff45cccdbb248a9e0e3fd5eea7f6c7f48e3dc057051806699b6232441bacdd10425c374f1437017e8c48dba47d31dafaf85285de18a5a3635d80af8416217198ac8f3605fb33fde3a090def3d3223b051cb568dd22d772ffb74dc6543dbc43d123783895207d7e16a5cec9814595b7a7a9843f8b8e9d7025b0f2da828edf9c4ed0788fb157415362995d43ab54a0362930c8a63bbb99c6da1cb741cc4673669661409932f90bbcdb3158e8fcf0db6645831828d7ee843c711742707fa5505bd5f98b01d0ca9320392310477e22bfea7bac1276d8d8b170436d7a222fe1c161691823428e0077eb692e1359e5cfd7e285930d786580cb2b4935b8dbd89f1c5190e23f38bf2c2b75cde0adde519a19dbca8c8ce89cfc7dcf373748eac4b55ab9d3b6483e3efcc90a73b258ed03e52cfba961f3ca3e5dc58178ffe081bc312c810bc10f84e6915f13f007a5e3a939c84a8c06ae1ccf1cac99a594b64b61fc5018f2263fee9bffb4679a536f3663288586ac821d85c5dcc43d40c4cf7971bd5fabe0abb0480b6fa57b5c9134df1b651f396ab5d663055596f795eb524809562b51f3213cc988d8c2e392ee91d3571958d508b2c24f8e019e2e331465c30f808f7132826f6873047318ad6a701f7f9308887ff5b33448972c7f40fd39d66b594468e0aea943674d9e984fdee9f56257ae47a07bf28f131e1c7ae5f4d9cf1d28b32db04e2162d8db1936d77a885786d67012e28a2d108257c13710c3c739976b145c1a626786ff4a70d5850079bc4b5946252cbb0ee6b65923baa4a58d2f20647a4c3b491a9b8974aa48537de5934d91e4f2c649b1bff8c62a6c8af99af6056295175d8dcbfc94471de07ffc3db5a53e4b58887edf853725b5e750f59e825fbc58cad00b1cb63a2b2f01ae181445be61e011d2eeaee034699f6b1f089b448ca5b5f2d42cf570aa00ef95810740ee2886c38c026f1181123516adb7a0fd2cc3a9f465a7c164247da3472031cd2ba4d5390fdaeffd77b9775e4561bc715ed3911d3ca6f16444add0f4eae41fd506c0ce57da83fe3bc9790f0e7ad2fe9d649cd24cc9b6700f5d546a79168f46a06a616aaa3db586080af2762182b5fe551538751e484e71fa7d5bb482e8598ea7304c893dcb836af06e413972bbfce7c3c8ed3c9d50568bcc8bc92b5c4f08e3ae4ed3a46b9c74ebdc9899b6705f413b230de968a33a924a11431b0d3badde26a4394d8c67cf5bfff0bc42c3c6d153a24d3b14f52981cfb34b5381b964835901fc56b1220ad2be8343529f6964158bff291bb9fbcf2c1967df3b2b4c7fc6d1cfd8cd06b67411012e2d540dbde175affdb0086cbc7af14f13b99324520ecb09d5da14a1ada8af2b58a97b932bd8128c046d400c78dab6ad167bbc38ed5a540b5789d762780792016c54ecb1f293639a5779df305b0bd91c520b88dccadf8d65b2468ad0455ed65dac1da1b735b979b13d23a2da12d6dc6c8c34990306ce99e74ea2bb3cc7532dbe0018ce25df9f8fb8efcba2eb8374b97e3ddf330edfc6f6b15e11b24dcab1b7c33e8949a7d2788a36855a7b49e3d83fbce644ee4b206a00b6eedfe09e1b995a3a63eb554c7a9e30bbc74fe1f008b655c16606cff4dae6a9781c41625d6cd139e9cf69a207039c425f13cd2459bde34de9a08465cb76f68df862a9f945f7681a8880c12f1b586852a47dcdac883f22067f745f52f60e420b43c8c6b6397540ace3fab4b0742cf8722b8c4c7147a6e70c868da65afa198a1b4adbb4734dbd470a9f15e466984726ed95fff5e8982e98435170157fbefdbf206c4462ada5034491165e8662571302eab7a68cbaadf37738fceddd4b50378f9f244df8fc3cdb11f6f343c680dc0ceeca75f116ccce538596ecfea074c975153040e4703573f65d2a47b24befe668b55b06c268b87a52a602a78d0ffaa52f0e95f25666255035ba63bf87d8ed19f189150891dd015ec4a7707f023f4bdc7f7271e2a27042eb673431c67031c3a2281f3b4676fbb62c0a84733ea42d2fcae69dc7b0afdcffc707d6b8780cce044bb96bb4cf6a09877308fe29d8407617a59381aee92b4284625a1e31b93b6805c50b9ab217af491675358e9209b82d5a74f725d956e55df8f0c57d99ae3082bc467f4e4910d087c7ad58f1177f0297e72836ff58b9409cd39976f83acc3f0a13819a4389efca8d4445be36c93ad012b072126490aee0c75ba28bee64ac1dc2952fe322fa6ac168853aba17aae66eed99393b887157da7e39cf9cbe24a24d7e2756a71e423c727ec21960359bbe0b334ef3fbf5dce3c233aae7d260342bebbcb460297213c06172d159ef3403cfa7f1283f59515982f2ab18f87a872ba18f15bc65244f5c3c78201f7fc9563be1d44fedc3d603db44daec9d4a72fd1da44fafedd3d8a9427cf30720beff5aa3786a0053b84a45b272d4e958805a0cd12e5b68c3408831bc96c1f38b2e4e577ebf0d0486f72581a667d4aade28bd35ee641d31a611fd8c890c5f41a1683c0ef17e5db0767c0f9338ea0ca572470a8cb2e7209bca9d404a7b024f0b1a561ae2cc874a5027bb8981a294d10e6c58ac4b545f349f9358e795af30cb6801baa3112118515fdfa3c68044f322dc5384397db5dc27ebb48dcf7abfc7191a0dc5493bafeea5168c70011026e020992651ac3b199a22ff79904a4852ac79f856913997987bd1f16bd2240e539eb738eba7d4cc1f46e1e142f1e1082091fb85f26d2bbb9f1ba8a707e8ad63abdc9295ef3cd5c549deace24b5b96c8e33cbe2784968eaac44d2fa27154f3f2a526db630b290bf3382c840bd23dc2a296b0216b89234943bd33f16b3e6a1066013d28db7b2b7f12271c3904777c6f4b37a569a68c1cf456ff61a631b186a64cfe1ed0753944406703acc7870ad09110fcb41056b8dbd5586db2e800c018ff896b9ae67e07ccc2c43bcc5958ca686891d1f5f3c59df9288dabc56e6735922266d33e2bba31c51533aeaaaa70dc64bf952ac6a37d3f1e3872774aaec923b8213e45649f37e154de373fdebd9ddb587076a2439f0f71eaa6ea21b2c81c48e2f5f4f9964083708b8725033de8a54104d4513e8ec851742162cc63b33dea19d0a3a01e59c5174d9faab872ce9ddee40a597808882bd6714be0a616f0196a8075f20684802b1fe19f2e5d9a31afc29c05d791ae43e7599c4f2d1f116ddcd58632e3e0c0eea979866bbbe00dfe62e47c2e54383b75dcaf077694d35ea41f3c88bbfbbd4ffcc289d67672f8a79891bb6b6e7035278716d3d7db4875d5ab1ae443696f1ec65016eeed6d51a1e37b0492e1e44040bf0b7f60ae270940f63e1c101eb07396e1f04ae83f3a9c7198adcd2c741573c12a19de8367777ac9986b35c7b099e09f59c18f741c75f2d477f9a02c78bb1400e83efcfe34ddcda53e7f7ee658fa677ea8300709b320c61b399872c2652473c7a8c8a2ce1ea4d35fdf5b22e34513095f8150370cc85b0268726c5afdcbfbcf834f5bd5f74de476a485a624249cbd01618e381de8152173e886aa9b64e796a93659aff34829aaf35acd1e19fbe5c1a112d461cc2fbdba5581390a16fd0bd6fe3f065b74737488c573da4dfe3ff57694932cb63f293478291cd0ab27f279379e868e67d6be44e14065976f6e235f4f709cecce55effceffecc9a98d3acaf329388cbdc4c89cf13cb6814c98d18299f5689a4b39b2fa4e209ebf9acefd7ee352a18acc76721b86e32fe3');
INSERT INTO public.contents VALUES ('\xc444c28801e67558a1bbd5dbf1ee091dcfe476731ce6d25a38decada19256d40', '\x01a169033d994e7736f996a70337fba9e826c7a69d04164f93263f3cc562dbdb20a7fbd718df419cd9a28caf89a16fb12ad9f93a79d3508c6e86f88f0ffa80380dbcacc9c0cdf670b0db99cd0c021dd6ef1e656d0f1479b1ab488ff0806a2a82a9a86f98e6468df990f851f001dc3f7c923156c2ed77facb6b0ba88b88acfb25a68ed772390a91bf99ce6b446ebcb0281f91df1ff46924614469646502d555387faeca7594ee1423ab005d4a4c2f6b29c2bf7ff1f7e4507bc03ec59e992ce103403763542d153790fba5b63317d966fb7f40c46fc2b82c6ea3e9248ac3f20655f65c6628369bc313b18b5616ced46fd4793f45ec5440a0feb55e8f93ad4a13991943d172e117a8207f4e8db1dea3b2e9b508bda1c4702d828eb1d435af0f897fdf94c79eade0c3068e1a5f9c77001366adc10b569e22dc5b1a90db11af8d7c1bbcbb9e27a7e06194f60870cbd05733e181183b7c201a67007e3991a62236c3d908f1b13ceec6a1743919cb94a7bbb47051746495ba8eb24c92b1e157370e1742cc1a2b1602bdc9b68e8fcbf29a0bfd10eb2fd6490beb6ac3a1e05b15bdb8d9924c4ffae798812e03b3790aff2a608822fde7e15e3172b858aac4dba2b8f883fb48afbb4c648ddce3e511d004c3c7dd64d71a5605521297d2fc45336159b8a3c53640abf58f725310dc14e924ef6c76021f6e1df65fd2cee972cc899a6857cbeb526b78908f8a39ce1b798ea65127695a809e6697d6d20777019799ab2800867cc321a4fc8b60dd3121605ac628ced58bc13cd5123b16234aa187a8fcbbdba827862edc6cb8ccc57186796fa3eb0009c01f2643a99f483e742befee5382b22e7cdeaaf8903066d44585c69072f73e456b410f74625c0f7aafc89ba084f1383775a37064ec053efacc565f359e2bb9dc1bf2239b8c5b434099f1b3362a0e9d22b9103eade8bd7014ae44ae326244c7c51a580c57c7423aeda332e9d4f0b276e4258d5ddce4fb3dfc596534d8cafc17eb69ff0e29516c318a6d3b8013bf387bf6e7c0e3c495023af90958b39a0d46c9cb955233180c2fba20c93427669785c9b4c6c612a151831c44bd91e6c90d25200ea689afd729a32f4395d19ac4a38f8dd2d1ce816cab9e73c49ffd03786e5acde2ff61a7c13208829d41c1e31694151a98428c553c7798511e3152fd422fe84b78e20c23d952804b4507044394d1a61c270569fb572bb3580291b408374342206e20363d9b5f116ff43925dd7fe307af131dd6b286f6fdb91b7c8133a2aa714b0e1a2063fe6ba83e0174444135a0ce1ef239b7d2f2679cc394568977f1c725093d5fcda44294048e1dd99b3ce3140cf1fe6089a8eb5092017be2646c9d49feb47a3d1c9abec8d1481f397560d6434e33101fc8bc516fed0158098b10efd096c142dafa91c6a8d6cfbc080128c58dcb933b4edaffb2216d954d43556e1d57c44fccec6038e73b119955b32b3473fcd766273fecaad860a77d8e4dfd1a839f9c6d30b5b92393f6ee88f905a1d616ccec1769238ba3807ba64514dc6b39d8cb217eef602af7e3f9463fb6972b1bfdf9bfdc6e731a1c50427e447a837c407d469c5d02e9c299ce6ecbcc9af63fced7aa836e49aecb2ab40581fdef9585273a10040fc9524fabed09a4a56c1fe0767e2ce1c3daf3d9df4f801474ab7e1f59971934f367d750c0234aa9fbb275d3584e2eb155262d1e29eb84cacd1a70817537b8fe75e33ce3e3f0fd07a91b24ae213fd6bcc4e28bcf00eec2de720138a88463240b58de3402a46bcb35776c9f09ca98b135ff59d3ececa55de9545964e338d87a8b334614f3e195188388560bfef8562182985ae94278ceb1bda5b01c0e40561bf6e9ebb0a9cb5b17a4f0a8e685a8b13b5899b09efcf9d4a4f8f7048d26e30be6ef321f11b31a31f35f6e0f7a0f2af29f1cc36684d0cebcf73fcaf5082fe2473d2812c6f87ceeb87ce8965285711dbfb5a1d7e4bf028f516f6639da576c0ec06e30f3da846202262434283b314e286ba70b8985784c3ffec183569ce6306321bea03dd8163bf0d7872e');
INSERT INTO public.contents VALUES ('\xbc386396513ace9cfc3960f14d18c1d910b5a80d5d9f7231528f951f0365540c', '\x01293ea7678a327917219372b05e211d8ccfc8f1dd3dbc922bca1f3814da22f9ddaa10e5dcfaf21a4132538b60a465e804c16aeadd3ef9be1d86ac3f58651f27f0a1151f92a0ea165b7ab52bf247f681de1a671342d3c7a28a8f618e3c8af3b237917e');
INSERT INTO public.contents VALUES ('\x9f07cd3e6d4f4525f7ccc28e8c59b0ab4122443945bf2a740ea2e6999ca992ba', '\x01c5119b10fd415e716617d0c334996186b42633b512c033c6082d33ba7d88ac02892674e27d48e4192db4c8a626abcf65fa6c0174e759e918d2c4a491def1039478cf5339480cac5f8603caf7bc1aa7ebde206768bd6f67ad5cdf108b7d88444bec9950ef0dc67bf6c49b887505cfb2cf21c7398d7028464c9ff118e9439f161702094c1aa3d71f3002b280389b6608354c942a2898458ad528883733b8aba3b35939f3828b29da68f219d9445e678e99eab02d9f43d150a9966d0f19feb493f88c7a748f5f6a2be893788232014db2c3b8abbb27c4a36e12ffe32633a7215a96783a73fc70498165116fbca94bf7b676bc42bcd3c128a2d038ade387138b069b2291c9aee7fabb08f99d24226f2e03521e8dd94ad36387f946f01ce486dbfc6c8331d3e19d16a1b718f59eaa3ceff54d4da42ebcedec473b4a2f31fe25f7b93a13027231eae0a4a5b3348d1d320c65404d2f967b5d460a05e478284537ca47453fd169541eb43c1f29bbb08620c8dea529b36b2ceb026f22fe2dac5fab75f4f0e556f249aec8459f822b60745e646749d8105cc56311e35d8486eee3731edf0fe1635df615c355285326ef4ab93a6ee05b5ac8ecc08a70dbcbc5c54211a55fc5656284aec895e4359d1ed4f96adeaf23bce2072942502e027246c073b3d982143eeb81b18977eeb1d5178e282a594ec552538576a8eb8cccd46cc1155aea9f5b4dfca45a11f1110fbe72a06ab4f1e1d88e40d82b025d34a319414767ecf9879da386edeeb5fcfe3c047decc0360ef332fbc44089629e54e431c01ed2c9340d8ce101a31d88c1e9a2fa22b36d16dbc403e7173a0e231db3e59ec04a52c1c1c58f3b874fc4c7616ec8214bd1322dd450444a3acc83dccb201781e75f48c505ba5a82822c8be066f8aa1878ed1a624577aa9519e21fb931be711dd60f226a97d9e74eea6e59b5ea54fa2d9dcea8f3c0958ad52c3e2946621c3d3cd250c778a10adc28be7c5af52b975b5ee8bd266f14deced864f2bba837d135d76239684dc35f1cd6267913899c42569a56764a');
INSERT INTO public.contents VALUES ('\xe3349175ae39a4783e5f81101ae2b3803b60120a144c56614bb15c523abd1bf3', '\x01766c821005cf0e14878faf7b8efa34c333cd15488d847a23844180b46c4f97d3316effb0f65904788135ade022cbf8c252d52df516407f61628b600dcb8af8473be8e6960064c2c3799e5eaf7e348d01d3ec3025d61ed75351c1d74a9d7c');
INSERT INTO public.contents VALUES ('\x58587d48cd7a8c56812bb82c5d6f121c68af7cea34485a84d80980376195a81f', '\x0191620429a40ea11abc871b9dba48bb6a89db9e99b2c2bc3fe8666f35073a4184e10770055ff60fa06258ce3df5ebe6f89865db8e81eca731b6197fd0c3cc1d48989395715d5d025279376337539a13b8fe51013bfd9e8128e56f57d303619661ba8085d9cf39e23724862b3daed3927d0f8430863dd2af20fe9b7def17cda5f1d76310219c2533594bdfcd6117fb6abb518c31b39b1b31a69271fd8ca93bbeb79c52a39d2581acd0aa7c964dbc70e6f6dc0b498c6d9ead3ed5f6ab6ce38245c8af7be8e85bd3f3c5e85787d5fc7ad56a539d6fcf10313a8b1475b769b46b5167411938fececd0a8ba94dda057b82d33e02f9e26b1edb0330024c5c93b1a34813c571652f76b025fb95aa7ae241336835b13ffda2b0e448633f990df3468a779a8dad40c7e3b2bb765b545e0ef05f2625c532d27577610ff2b4e5f658c6cfb42fdd356ce904230a678f9cd4b0210c0cb98120a9d3d1d4182033cd2139b70dbe1c2bb8e1cda32443a4027634c028b9ab0cf7e97482694212eea053c087e76e30c49f1a20bd8a36b1c41506918b04503988c616d77e5bfcac07d2d3ebba28397ecfac0fda37dfe36d4e1d9594dbbc170a9d5cd4503cdba9da567c7970ad86a0c24045585031f5e59856d01ee0c042fe6c967831cf0e85bd17b522fb1f528b93ac44da9af10d04006dfadec6fd60bdb3836aa05b5445197a6262bbb8e467ebf02dd4a1648f93b683385da9d5874b01c3af528382c97529ba81558767b4e15bff541f3f4d1e6b6bee64549edbd856bd8639377a3aff45f4b77cfe0d7b32a2fb650dcf8d2548604c302b45d3d01e16619b2ab2d382f6a5d286b5febc8239849e8049d1770ea731c67ccdef437472436dd71726a5c653ab74349cabac080cab49a53fbb27d8a8f96467f8fce2142a783e5feecf4583f6b5414fe33afbf2b811d2f423fe40b08075e9c1310601497f01aef1ef8562d32e6ecbcf2fcf6e761f7bd10a03868c8958f5d2104bd45f844ce0648875f8b55ed1c1e2f94ec24bf0c536f27820354308b14115425d1ff41b3808');
INSERT INTO public.contents VALUES ('\xdfdcc770048306c7e6d0c29f0ad5bcf704a8c0bec3f2c2d5623fd6446d370127', '\x01fd1d9198c2eb5b6dd8f30ae07fe197ae49ff3ec624c5c1244b41c3db0f2bcae2a7d898aae713795def5365f3f7c8291360bdebaa464df628de37c77bec820d75a4ae45d3c45f62dcdedc50ae2b3901e8a5b0f75f1f43b9a3ff58fff579eab8f3fc93def79631f8a95ba5defd343b');
INSERT INTO public.contents VALUES ('\xebc4f1257d03230bd623f6fe6bc3e737c68c9dd7ce2d1d76547894429501aa2d', '\x01aa7702184d3a6fc554b0bf1cd1a5e7073b3cbbac65d5fa08e9c2c747e72cde5bcd400225ba8a10419e20b2c7deaf2b2bad49af26045af2149b142303bae774dea5043ea866686db32c6dd546de67753cf76fea38af3550904afd45c9baa0639bfad170b35690240873b2dbf9ba78fbe4e8de0dccfea16a7ce2c98d8d8cb87c59b9e7510b182b4e2ff6e7bd25b88d57bcf22cc9bd85c8');
INSERT INTO public.contents VALUES ('\xc79b3f91510d44b2ff5f5d6aff77b5839a0c33ef0ca639164d2c13d0235c563c', '\x010ec4ef5d7bcf3b2762172326a9e863fcf7e1ddbcd9b3b449ec7fd29a858a167701d8473838d883f09a7bac543154a2a929e8524d299dbc182bb278b6e08babf9a9444d25a111e1cf2fe5be96');
INSERT INTO public.contents VALUES ('\xf6de3228a01b9d3bf7828382ac2b4d9de2c015e908cc0ed1ea25a4933b5b34f2', '\x019c4171492baac6cf7816c406ab4aeef10dbfb66a5c3f0be94965529c11c3563fbd6ce44bca03e4018d84aa64408dc0c2a7b0447922fea7ab3bf425b4073b31fa3beb4fead687ffdd1e68a11a518a1cd0516b7c');
INSERT INTO public.contents VALUES ('\x060caee196292a5620990604e38a1636ce2a452846b6151e2dc7dc2bb7cb8ddc', '\x01e0b3de5d1c3759974cf1e2a180701a6d4174527fe5a7dce4ab6bf6ca2aa0cd07eae8de76ee398ad0611325d55df518db190b8fdbd6812c9b537eb867bca97b051f43360d96af65e75ff9cc8f36c02320011a480700d0cafbc03d0a29ea9ded3a39a068761f8ad6b53fc17a59d169bff2220196c73ba0474333100810a74f2a010e7488692695c5000b559108426ea00d368a2ffbc020efb39293e869a7843c6edee79029f012fe3fb3d86326ce1e609dea3444ebbf2e9072d6451fb442a25c8ab12b20560c23748c8f2b54c40d1f4f61e1421bf980cb2e9b04296d442dc67fba87183306bba1cfe19b2dadb158f967aad39786b944ccfde16edadaf79b79473a6e43e6baa8ed02974154bf2db927566f5909ccb95c3b16799cc14f511c85c8b28dd79b8187d1319834fdf38b7bcc51eacadd7fc46e306bbab03bd7283f73ee8b11870b5ad07d2bf911a347089f39aade38699e8daef0f05e70ce917402ba01c5e17e12e44e0fa31c3c6d9719cf04905e7e8c8c03f8c0d6c9a554ef19af9d0b4c429cfa5a0c27f84e4b1b2cf1655108f10dc99bb06a2058360f37f86cd2190b17d6f8659c86578bffcf60c1c2eef573bc24c65764ee39328a8d9672d1d7eebf66cac7398f489168e6c88dadfc60285704deaab8a9f73ddb44a6b55775cc6662311a4c641410322d07230cede71e8c48a8d66c8fcabc0f73d1bd3d97fff89765fb62cfa2d1557b0034cb8ad6b29bf936ea78beb0fb6e1e95a95988ae0cad7490b74610240e907822c1a7b659497788871b7b560f82a6d57bcf28eb6f4018b6645e386b9036c7e49b755b65e2afb5de2254764085a1318393a4cc403656987221ee52f988305063557bc06769588156e9727b6e11e38b1653bb2264b1f95fbaaa2272dfd802e3d481c93e3fada5610b67d9df32dc22dadbaea21d48e9cb035e9255ff4ca4e5c64e3644b74334765c8ffb030bc1940780188749e15f9436625dbd44c29a2478da0523890bc8838d929016ea9a0224bf0360a5eb27af0dc66482c485bdabf765bacbb335b44cbbef246e90dbe78b27eb9b57fcbc3511e6e4a720c0a94a8c9491482154652728889aa09b03f65a6a737013bdb75f5dcde39d308f36f88a0a0ea136acdd84fceb6826dc2feb0f830e01d5306b661c5eca17f4f12f4ec1cbdbbcba4ffcfdfb41dc84c7dadc1e7decd1a04f33ab366e65bc46327fe10b8a5307f0fb3762b7d8ca6a078708658f2f4cef8844d7dbf70aad2b52bf9df779611026ee65504556a103d57ff6501db08ff21d6bdde12d3c1be880b4708ebce113bde4571ab64a85b6f1547daf9bed70a7a6d00c4d0eda3ad090a4a8ef2a23f7fccec08212b7411cc747dc448a902be69feddbbbc8bf69fc7aa622e12c1578f792f8a94caaa3652a220af1890c3c8bbedf5b0de282237988c9a2941099320cd76bb64589b2d59d7464139532be8219600f262a774adf6de7c5731c0dc8e3930c0a870757edcc4ac15b9c891b5efde99886d4245dffd30cb31735ae10b257beba4a8afc4fdb2fbfbb02c03015c3e8bb703141fb71e5003a7b9a764c3653e69182fe8c03f1b0ffd991e5365f3d234bb56f06dc048b2afe457b59fd54cdb8393fabe8c04548e91cf28f0fa3e9b0c851c62543aac71842b77431839fe6fdff93ea4332df5d68b1ae8083fae6a6a5f3a8d89ee5487cf8d9eb8518fd6a2cab216b41b1c9911c4f9a4d4924bb15dc9c9e18e037ac4e2a08d963cf819aa4782c75f17cdce7c2e25dc0810b6bf3fbd044b44eb021c0f82b9411cf36f41978096b108b608b1f173d928f14c2cb93ec796bab17bb26ae158628ec508f7a572bba9952eb111b5834a57e27a4b8a791cd1009c9dd742359a0b908fa4ff330915fc0023418db6f9f4fa83bdae1c3706af300cc85a9a9dde7224e143bf4280b84bbaf0d7969141c2e58cee8acfb0a00c9c52634accc0cf3742e174aad6014ccf9b3d432ac600e73af48da58097fbefb3341fff2d3b2c435b5d1b10743522606d288ae32174a1a83aeb28904713601332c11e98ee8942c0ab558c39f15fc14a05368d860c97710aaae98f82f847135ec00de27d41f558e6601f20ade5e37812beb28c6745d346f5fa7311c9993f8b83f52b104d0cd190a08b0b565fdd9ddcde78bff714cfd614e09375b928171270f3eea56ba9ce762106f1c1b44cafca94325acf4943b1eff5c26b5b60b048be5439873beda381b22a66cfa4bd1090d83df03644fccc7dd2ecb99d33b96df055a9779c21ec57d30de4621170c1af8c0dae38f7a4813b2322bdd5e72e12400823e1ec797600bd489bc6f108e4a46045e17a653517e65b2a7c7ca3c6c0a7a98efa54ec165da207bc0ad81248675a1dd06db87f23dc5739116d39aa5626f3ca212d139146ca36597961d9085424b0537bdd2b0ed6ab9540c3b481fafeb3356a8a7dd63c290727c2937b0881ed57bbd9c61035d91d9c2324bad5c734730455e01a6179c57bebee8013c847d3e345bc4c28112e5f897920bb3bf39426f82fd4c5fee097734a240b641ac6f9018f723781ff3a704f229f2b4638adde0b873efc0a29c92a9de12de6ee8162b9d4ff457c4be9fc1575c2f58861c1ecb7ee6a378d77c5a7fd91158367e3390be0464daf8773a4c15b61313d63166fa1eea7faad73031b777d56740f5b4dbc27983d994fd96193ff2099bc6c3e860a502d1e1945178c1408290ff4d1890d7c32900c2f882d9f0b742137206d834d804ef95c6d9bb1edc08517994bd937f158d785926aa3c5bae3928298cdebfd4e1b82f420d8ed9fb426216f4a5d2dbb9a2f85b52253f51625d4181a8f7b5273ae51ba9cc4d0762441eaa17764dd4b0369d6bdc0d6c448843bc190988f0d1ceee37f11638849dc8a729763bbd818e5f2a47d5f783f2fb661d52cc4dd2d83546e9f04d2e73cff2a8e7c5de9c82401aec1ad2611a4de58321cd26f5cdc27ba18eecdc16fdf0f2d8a3b71048c24ba7f86a9b1f4a3c9e2f59763938b66d997e503b7417b05dfb0474cabc85ed2ee1d5290e9ba1891319349f27bf40cb1489cdd5ec98191fdfc8ebaa78f93d4668bc242b1798a5eb552f2548d0fc4f1fcb83b6f573be3e7fb87d7598e87dfa649c3199d848c7b682bb39d0eecd89dbfb81431ac4fa023ec2b3088b4a20d0ab3c7aef0151eb3e9055099743db0158ff098017344b92f60fb46e1d133ed0020bb6473fdb5d1409906126f14eec57a698e586c1db9619d4a60770c808106197ca3c9f1b438f9ae3379ece9e3b877eeebaf435469d82b3e940da701b9d15c69938d4f99ee6560fab966861acdea73f0e3c9baefac8f396c95efc3789e9f9d903ddc31d454333ac57db63036d76c7339f3b9e0054a2ca9fa61923fc12084fa547aad143f6c48498ce5115e11428ea6c09702bbb245fe15f52056c8f426dd5e57e2a65d3e55ed3cd6ae1ed200fac13a1d018f8f229babedb06a5826b4688923d383136d09e26a670823f68c9fc7e0bb8cf7c711dd24fa4d9f0f8a9a1a619c6ad6487f02321ae71a65ac4304f3f7c0048aa104d301f230e1008cd7614210144670f5b098937780fe8806bfe6d989ed64fa2e0cf8cc7ea0ba5faeeaee2d41cccb25697167a5d5e3acdbbbbfc38ab47bf7b77d9913cc76bdbec6aa7e5e2cfc609dc15fa37766be1ae90d59999b011f7aadff701ae321e0e1757918914ef700e4ec216d9b82b62dbcef90d32761a2d2aac33748242affd1c4a5d0a805111793133d613db5233512852bcaae37e4a180ce5c0ec7ad61f175c79e46e97a5245f8a76b45c6d9cda5dbc5daaeea00b771a880577167ebf2b0479f3930a1e2baeaef79779127d1d2d7af952c8477f09ed35763a6a0f1088a0238546449193e95449082d1b6757549844365fb7853ca1a05314647ed77b533dec6103f9703708cdf9fb348a163fbfadf7602646fa4269ef2b1eb13db875e1bd030d47acf2ea9349f3d00747472b81caf19b09a9f5e1e69bb5de2e66da710ff734d9e4539f6af414aa7833479fd3d416d8acb563da707c433a7d9c0db51f03a0e3550cd3b22ed0f3882b1c8c5e3ed549dc64431de2bba6f836f57097e15dce09fc80a93ca8f91ca9148f0cce60b5912e87bd26a2d4e9be362da03ddad3d2a5dcf3c11bd56af584a52d711ea0e12fc8f4c8d5ae071182b4e649ad93e93cefc604cfd8d8336275fc188373c94148875797b3260c1077231951b5c5d967d71a55953a666d3adafa883d73cdc12b47994c36e487331e98170450b6226ca00eefa2494cd375e8b7bb55bf4b23531cfce91297a75bc3a74ce87c15d3aad36d07f4263c94ba4980b9488f139de0b8efe5ffc00b518764d0d46e38ba31e99d7066323e9d666c2f84c836b5b8fc61ebaa5f0a5f79676071f837869ba2b80b7ff3382d68a7ca1d390c9a34a8424b57f1d1b45a1b225c10b6cf5768c670456c4ebb4b2d0292a359e28d7025627e551592020dfa092dc494d7a71ca33f85fbeec43d54cae74ef568fd1c6694b29989af8baf4c015fd0a7e0f55400af294138ff6a804eb74f6285448b696307f449f29e341652370527b9614fe080ef9c86cc7643d833f709b365c100cd07caaee89c9a48fcf253e59b0b004dcfd37f6d6cfe91792d8a18674c74a97a82a6a9293a5312d85b004637a2584e614848c68039c368260eddfded3b97b0862308df415dc6bc3b685a046d24d0b8356a03433e5f1260338936a44492ad620c3c6bc1d5300d6843ab2c8fd66e2602d133bc4f5aedd02485183e6f7b3f0793ff1d3f9dce622962a82ad2048f415d4885c716d601f05e3016bd4ac4c2770b645035df835c43cf9e3b103aa90643a00e0905f87f54216694d756a3dc9b16017143aa8b1b256cb78307e622971e10c0ff1140d3c8173f32d636a4da8db1cfd33a503f518bed3fc75e97e8fff093409a02dce1061e8dccd46440ef6adf5b62ab6654229fc923ed9c3db9e1c509119ac74446f36d9db9313aa4ea62cdc6872ad1c7beb4ba72fa37eca712f6109353cbc1331c01af6c99121fa2271a06a72f37ba28040f2c1452dd32319988a17709a9ee4f44cf22be6784a2090d4aef0e890b0e6bab274ebcabab362284ef81bb8875b04dd428e9977856a3564b770ec0fd86b200ec93c811b2623acf658667c24259c76be3d5a7b5f8cab2e7dfbbd96c0c07a1aa7a38cf3c72585ca4c75a22a947cd8a434546d5bf66bc2010b49df95215f9f51de88926807ed1b3763e9f1512772ee45e3d9ffacc7d3c9d69b4b6eb12e98bbae373d58044a107d9695856452fdbed5fcf5a2a');
INSERT INTO public.contents VALUES ('\x319a1060d4cec5a91397b37f7cfb9131a0bff9cc9350762eddd5689cb6683baa', '\x014ea4726ef491dc97bb33af4ca83cf82f6eb6777568a8d91e0d4bcd83abcf7905186d8fd63a2ee8cfaaf19583b6da43da9b98abccd8855b192d5695926525ad24ee48c6d618701ffba0d50746fcf812929908ccad767a6c7819d9992a942e7a882f57ac3dedf7044b090a1e74c53d166e33ee9c353fe633b79d839c9514aeb5a6a7527e23a4ea12b22a0e7a15e2d4f19c34f31db8bd363a807a065963bafc8335db9c2ae4ab47beb1ac9d9fb6e3a62ad31086e288e1045813e870a683ecb723e0ae0b386016afa241238f90fe56fd52223c3921510bad8dd295792476cbba9d544d2b9bf39c67fe3a0fe2a4bdf7c50511a79f183d6983bad6a53fd26b6713015428b003803b2094f6f7394db9674bcfdf3df744d9357853445d11db2ac046df3674e427841a7b1f213be020aafeed4fda84b0987d5816f8f5221714ae66fad51b4d673a51bbf2ecdab2a70179aa8f3fb0e1f10b53c7d423b49101bc6f526c78f9daa2b0197158ee02f628ec599a8ef0fb5b0040b7a36646e8069f627d9388b7696898cfdf628101e208390f730dab77ada8dd8a05b041fedbb47c9d0646577fcdcaa37960ef972a320d299d730cac061222ff3ea82a2f428b4f17da6131ae583eaadcb46700c8b6c2593fd0a102dca72655380c8d731bf4707bfc1cd46b96463d23320514e918006c958594ed73d642cc05d6611a0897d8e1faa1825b9fb27516fffb5722e792a08ded8690a5b4ea7e8748fbe379c0add45a1fe82dd60286589bee1397836a6d3472df5d03507b5e3342e5c88bcc91f721abce2480bbf4881cc1afbb0d88bb86163166c38c3980b223962aed00ef4dfa5dcc0d8f089f316d3f9b3af377506c7c94b042179b887481b716bf70389df242557c36b62dfd7212120bfb42160b5047217f20bd585eb23e237b6a6b9ac3a23954b6c031467e479b8824e21bb63028192598e1f19ca0d87a92de66ec6a1c2874589ecae064a6fd40447906fc0bef196eb49bd000d3ce2056c6f1e17d424321a009fd58583d653ec9dd9354770c3b455bf213299e6880933878b942d3e8772c25f6fa7a41dc44c26a56e637bcd520512c9ea88bce6de4a6641e7d9e0ace8238d4e7375b7dabcbe474b5d223e636c91dcf91c2be27e9f798a0b5b7191589d2a11084b5f44320701118b294b92d15908243c1f7d3ce8287448ad5512558206ecb854553d0ea0f8e0c4ba5d8b1e1d6cefad45d06a1f0315a3e9a6fbae68c70119f0e0c8ac6d682a637f9fdd1d9ed218487b95ea529bfd94851940b75f383d8bfc64db45557d0981ac52d4b7ee8a0967fca0d44644959a1819681eb574d2c2ba87d3ef88237ff0d94dd962004592172de81e375e368590fc8159279ad23d43c4a5cf4eaac42f6ec9cde2a6f3b863907ec13eef38fdb3bfbdfeb7c471fecc900a5c4b5581a94d866146ea56da78c0938de75277ede81722278529a1d90ded2452d045735d0e3349473f54efc56f5f8eea701deac6a5bc57bebdf94ae2b1e9d414a01f0cb5cf8adf4e3eae15cd184032ca9d88d8a18637a04e888ca01048bb3915eed9cd0f3811b66071cb124a19177382b496ccafdd798459ca9e83642598155cd3a87d90da7237767fae1e57b597e95ea68d99f0e69412f89d2798b277b4d9de8654f2e0de3fa68df0b6bafc82d59cdfc42e76fac26f0a6723c2f7a378330633cd8d1ce8a1331c81b73fef6d1456875a47a2f57be6c1da2253427cb1b791b35e57b3777f4ef450c2286aaac42e45e5e4483c999e2fa6c42ab7dcb41ba099bc0a2a85e73b9012b3f616d06beb50c5f3a4d1390479f07fedf30edeba08fa0d439094591a76813558a7f1cbafd1f18b5bd1e1c8cb30f9d10cb6909a398c90c1aecd3d4e6f4b85bfc2491eb18876918035d3f87bda675845b80326778364b5509655edbfd2ec5a9fcbc3c12a2ab95122df167d1fb1da2ceb328856ba648917b38dfea87c7f0b10c6b20834f6b194ef2c3ce1710c718fe83806db299f8be52f0d974131fe622f736229b45e48d6f814511ae66a88f08039a1e58c46b5f99c2c77c1181bb8245621d29e16dc009ac1f28cb51b83a216ddaee3af3598a3838d6129fa8d1c761fe2ad77d6f49f3768c5861abf776a53616c3f18a11042c780bcb918941dd9e4917f579ef5c8b0a0ce5bbd45043cc9c97521178b865a432bbbe4e866da9b6cc979417c689064a1419c136344d6aaef9ab4c6b0ac798e42a2a9f151764941badac89b2b762f8b7e33e6c782276078a080bc727de0bb0fb7eef8aa9ebd2848f27eb778cf777c60dca2fbd5d71a9a7e5fae923204ffbe002a1e7f8ab6233904ed1de4115bfc2fe1bc2c33fc4345bdffdb8746b800d33a3bd3da2db8cd6dad2eeb1a72c0448799b80a9c2968d16e2abdae7bcc509344677f650a77d649941e56abecc6d03bd1f0fd3e90922367e289ab9cea77eb87c669d133e86067af84b954f596cd8935e4933dc26b8209070e56a4184a92cf432ae007a56ba61a7dcfc9ba7197d452c94e57aa91b4fed94eea278d18f679908badb452a1d5dbdd6e01a76eb907d416bc54ca1e7e4eb99cb81552c41db795d274066156470e5a8050f17482d20d6e7001ca215d9452aa90a8f1ca6963e5ebe6c1f4cf3a9a316f26851a1e83417047b69d3463fb95829a72a7d176b3121c1015556268013bc1f6f09f6e8e55ab5607ae46363ab60218b732f961df0e2b0bd6f253b3b42250cfe65f9bf272e55fabb2dfd03437a0e71ed383b2afa0cb913fc601b3a5d30950fc71734f0e8921efd4ca9e3f8b3e114a2eb25d5a7f959348f5be054f864a75dc16966b9970dd7f4e6b7755cb2dbcc007adf9cf5be5390dee841035590fb1f28d7f4cbf1e7fe57856ab7e3da0b5f96952194818c8489921548f7d70ab3d4234ba95010a5ddb0cb2c529cccf54770325d182433aeca2efcd87302846e9f6d72688b9b653cd8712bce4eb29ddc247d84b0ada4cfc35f4a5f7165761bd714b0d4236f4b920df80ace657bbdf096d847749fc5ed6dd9787852f621edf586436340cd783a6f6987a79dab7e06e963a756a0117ee117f2e29c37c1a1c89fb0d467b51c2ad2feea889fb85c2862c907f8c2d0d0ab9f89e8f0991f30e8ae45a7c072e7cb1ccb071cd4a245af09ae0771f1bcab3c846fec6a7e663df5541b050fd03021ac8a31715d6f4bf62bc9f198b5022b00f71a5c0e0550f47d771f2a1ea9d09469daa9e2f68c5bf85e3b6d56476f62b8b1552ad34e019003e1e00dc8edda6d119e7684865375f6a9159a816ef99af9be0f1438a2623d2792e2385f408a4b427d6fbafcaeec21a82a7d643770a7ce07357e5d11959b2c2513977f92ea701df13b77b004e5c6ec703406ddaaa04aff274b6b13dce0e59899423f038a1ee1f9084eff7ad7312463891a769aa70dbf6d070d615704e5ae7a0caeb7217e5a8419b9d5edccffd22ec457667ff1cc229abfcde225e4971f137e55556810b3739d942367e6171a12431cf721504481e531b656c06bc86cfe14901b8b650cdb351c8dff502c3f734e12fdc7275bb93def73041ec8fadf8f5f875b51c416be8c1e710438fa7c4b67938cb43464bcb0a34cf770565eaed0c3d8479d8aa72265252b50f70a142452011ea3426c9e35f5b4c7ea3b80d6342b8f77455325b8980e0e95b3869fb81ee44cf6007583ead26b6d6664d8de9258e7906d4bbd73c57eccce6f5a319345a60c4e7eb9c907d5e5a84b7dde6a28e7e4e3a8daf6d7be127b2fd25ccdca61182c788e5d3d50cf92a0e5ea81fbb7a8a3354ba3e0cd2976445bf865c6070fac0ff03e22efc76dbca33c8e150b7e7282b96f7f10dadd78b98d1796426df345d0c3eac8a79815dd07ac4d92b8e52aeefd9710d55bc3907ffff5bac1a7b78782c91eb9b2bd70b0279aaff079474fd8ceae012f931212e980e54e00a63f108020cf7cc2f2bb00b05d77b9ae914416cc0cede0d81b5ad2bf0459a6afa30d349eb3008ad97b18f0a59d277415434a75af25849f195d7820114d09188f012dec2cd9e7707e0ace66537dda3ace44f14d8c64e12bd9db88620819b1de61b98ec375970a91dabdf6c2caad678cd34a1fe4824447a6cb4b4c907c4450cefca9c7f27ad1e3d3bc941c0307fffe3d725b39eace86aefa33b406710a7d81e175f8e6024c3f9e7ec9cdce2419b9f69ecce856fa3d57d840d0ea4257ea7ca22b8839905c80125c9858d8aec0088f491803ae796b7ad5c40657eb4e8fcd9cadbe19638279170a7b7791498e610fdac355f6aafb5ee11be31063e5b750273d2d84624088ff2d203b0897cab3ce79e2d5d68f93c07f42d60b3768fbec5825ee5ad70a8c5a4184c3da200de518feaca5fd0a3911ca3d10f705c744ffcd1a64e8690bff8c33a88df4bed336704171ed63ce0911af0ea3156e85e16fb8182cc45d5c9db7e11e9a718f385a12c059022af97256f915cff9799da2527a1344bb83cac05eb08ba6cecc0c43c46cbc759cf31de6cc4287f44cadc0147ab9769a95d1482af6e32e8fd9fc0e03598b8f0cdd83f443f6b6b6685e6f5ce19d3ee2b59f98798f1510edd8f1f2964387cd1aa0715d5599adac9b16131c53605a0df4b1fcd9894ef539a198df513ba4bb2191552dbda04a81136a2255ea5ae517141b7240b5bcf6a397685c116484308aa14c68d2ebac245164e1f51dea6285a75d77b684544cbe943a0bee648817da90f08a54fd4f177fe63d53e374e81301edb7d7ad72c9608be15bb5e0545efc717e39c8c72d94c9df2c5625495ca91fe6251cb45102637728f1529c2d065d081a17e4ae60322ad8f56856d99d2c4ece3a7bc0f548559f02f4ce9fcb9c1f373cee9639a337fed84f10510249f59129989c7a8313dfd196af86b400218ba455470b42ac635af26c18d56087521192901e888ad8e65b5b9e9c5f7c7a9b78cdd8c122638f48851d38bd49d61d8214b977592fa93fc050a6c73432c2c3449754323ab9d670d526a76581f7bdb84f7c31ddce493d2a6dd8fa08fcc7127c389a62962171c8997d44388224b212474c777fbb6b34608c2beb37f19c4e7444bebd9b69305a2de9d552e8bc841eb96bb4909ce89be1ee7c8544aaa5c30b5d5bc9ebac30b291d5859ceaa66823c8c7e2a8ce0f770c051805cc2013f5b287366ae6cb07eb0095eca99d2b65de632f19309a46f79cf5d6ba4a7bd65b6a9199df3341da9ae4245603cab33ccc9d1d1f54bb6946a780f1fb580117770fecc2a6994502cb927ec1fd83e61ec33e92da3f805ca19b76a31180eaba4f3c6037ebbd7087578e1750521eb4909468acf4ef2e7f653223db080fb23de997b7ed854becc961b7118abe535b0a5dba3cd998610ecf3548fdbaad415c66921c90eadaf3ec2182d4ae1174bdc0b488a99f16d79209572e460663186f13413bec70c1d1e17dbf20b33f0c6e4da028558a391e6c765c0742381ddabae2f291b9611c55b1f35594646a49123f1af043426f6eb45ca009151a743142ee0d6f43c19b5575f00d984f9e091f0ae75eaa80247b4244e31575c2b07167080eacac91ea47c8bd2820b675c7f702f277f94cc7573600762e66485d2a45a042b8f9594402261233171089bd2c4b7f77416e9ab4da053cc3443ceafd38ab1ff463ba179d2a70c58634a64527e8e7bff6609a77818d0b5b020353230b2d2dc11051baad5116677d71e06154f7bf8ac08338703b37b722abd67bbf215a84ea7707c71cd36c27d3e3fbd42c3270100fe335f527510d94b5d360390b8b81c27f9b5f71386fd19dc080c25db2d42490e780f772b19418f243c51b45b5e747315c4738cd2fb7b6e0e8693dce4dcb95689ad035c984ecc4d3262a98c51c65367eb909962a57c7c83c59f29ccda87cb9693deddfb4e3373e0e69ad971c7fc1be79b34c8028e11fa25fb7709179c3fbec4609ce2b622c2579bc672525da71c572957ae44a27b64c4f5c7c9aa87e24e894892842c12a631d387e05bcb9f3b97a6231b8c8296eca2fa08635a83963dbc1b3414f76bdbd880fcc71837be0bc101337e3a8601d407298444b6b756332521d5dcda89b58b56603d54b89e4c9b6f4f4f27453984a10b6f5305e');
INSERT INTO public.contents VALUES ('\x5592a62625d24dba2a8c831294d1bcd48b18b9ce7f423823f14eb11218a0202c', '\x0189438fb0eef4349cffa37ea7f587db0a18185c864f618c9449152e5caee6bb36de309f5779f4c0f559cb30551541cb53efc8a7fab16c7e28a9d7ce2889afc6385a166b6dd6e8e57cff81c128b079aff5f68b757f303f2bbfa07badec39ea3147077aeeadc947ff1999b19b75fb1b394c915cc2ab1912e5099f4481526b946a54e204c4b6ab193eb399a805d55f88509b044ad6a64a43e4fdb22204704859712d0d1f89ede659879129da68491f006adae3d1e2199f0ea9e582c9f2f570fdb1a54f0d40da0052d9208229be923fedefeed50d92eecfbe4f00a428c568cb669534260dece6857730ad700ed42602fc1c5b3e6f87f60afd877f8e7c10452cad47d5a058fc9822d0233bd808c8f2454d95b579cceac8c144476568aec7383725ce61bcdb1c859a56008a07ae8f70b26e3a330eae29ed495506f20ecd850a05dea78b28aa3ed7b992b29fc3617f9c292fcd6f0a8be3be3d22cc321a870dbe050979de251fa18e4958963b114d6a819614de502957a2348a59920ffe91b355f6af2e5c69f7148087ed89f0e5b138dbacb9c6db34ad03f2ac74cdaa5373c5da57dbd4c55ca94ba63776c4cf634e24a9c3eede72c138e27deb6819f6fa0b75125b987ee8581b157398a68839cf523258c96825837da72164081be2299f0471191a451548fc99b909a17bbc647ea87ea9f94dcc05767c41ce58dce20cf7fed4ba5f6f43ef83cbe51c9d59dc8c2bca9280a9f373cfb7ce97f12ec03a87df4ffa72f8a0318af8f7ec5fc97cff15f1dc032e1f327abe2ca53d75b8ba520195706da2b7447135149e010e1fa71e8ea20e1e67a5b2dc4a76107af7130d2e1fd4f3dd827a6c027ac583c4f76669fdbd695828f50a34b266ccc3751a9e94fde5df499cd012119af457b7c035bf627d35b9bbba00b3040b04afbdf9bd4549ca78427ba184cc8663e1f1bc098462c4af3b209343184ecc557f349ea935d38037bb53bf87bd252d82b0ff564000e0c523753b4244083cccb6ab74c11c685f4b7a1c95723e4376190edfa6b1485d56a95a218f1881a4758b6a52e54182ca3629e461a1aa8b25e668f9352dd24dabffda6f7873611b8ca3186e5b6a4087a25b21cc12dc9e33d5d418064679d7e7b45767c51a293925076e49a3aa774012e506863331d3775f187d9dbf66a456907ca49b80b6ca94fd11eb9929a6c49a2c53efdedfcda31174b30fc4c501cb47f8544920d855cdd806d3b1dae5aa0b256e32aac5f608e6cb2b47e37b84f8de92d3f11c69fb0ae8f9ed0a0bb7f0a711fdf309f53934153d4f6c8008651189a56c78da45aef80c8cf71df79fd4d971901c372e1a9b1bcf74970b360c57dfec888ba2aec120ce79092d64eaa505b749e6608c2a493bbabdb2482e463a12ee7fdefb369d1a7172dcb23344d5703dd2c74c512676568101e15136b2ee2439a76abad15c819b9a1a33612883410068452095071fd88f6c17c85343592bf2e16bfe64e27aafc598ee485cb01d201d9a73949e8ad4ba5ab3702fdd149c483e09839263d9ce22914f971f1e7d9ec72ff92bb052512a3a101d0fccaf300f06ffd8d479af1de9d7705697fbb6472da4f4455cf9002f83b3ed016e9473db2951d8cc03703431a07dbb1346e1e558bc87ffa358a1c1d7ab024bde34a918573ce5d379c4900a05153a510ff9e4c6e1e68268f69f57914309c8927bf2de89d22c4c06f57f028e5616108df3d948b5b01ef145981f2c3d1c9c7bc003a6a70dab2d1338e3d9d7f2b4e6e2f8b98e48e2802c2a60507039f496deb72651089950cd69826159209c2057db3c707f869eb413ee5450e0383cf998114f6347022281ff1a898ce112bdb9e735b66b0b697e70af3e9976571385f7160b18ee9b1803490f8c24b600b0dbe4f05c46f7fafdc3b18de2ee1a5003174af4a901c08cbc5e37ab04cad3273f164c97babd003179f0529298cc95623d58f74acaef25880a832ac9a16afdfcfad87feaaff7e760bcbdebd0316543e2f1683eb0e9304c97463b5b684590963684d903d74a8696dec9d0c3b20c71dae3e0a6e254133b0defd73d093c312742691e1ea2e2070e8ec9d0601036fb860ed0e0d5f3eceea870381742fab63dad632ecb36e37b449869e6265736df1a484e78672917e7224ddd07673bfdd2871ab68276129bd4184895aa97191b5d376ca6219cca0647b386a527174f5e48938cb1bcba72421fd36ab06482956cfa5e689ec76093b66bd310c11856090dab886e8aa7d65fda73bf2cec6fa093390717baa2b0af358516e6795c086b528aa1465417ff5fae0310fc32ba37590c122cfd551ca4e550a6f41e30010e62e91cff2b92c813e5cff201edf10cc31774daa92b2d8add977d4ec8ffb6bf796c00b69eaed5602f99afb6d256c647ba55a625e11cff868213770a45341c5ec77feaf2fc65535a34e62ee93e0d56b3aec0c7a7659d298e280f08922fe1878151f38e9f85f2a0b605d2195b5857d453b48ea453d7e74335d5fada4f1b8bac99c5e52c463e5bdd7db255409ee1119a901d8735f83bac20b5cfb4d221eb434a94d95a93f299d700bcde5143d82c7442cecc9e57bfb24c310aac5df513b84b1fa3e0db3b5ca509ea0defe2739cf7fdc4d20705d5410015420baf566edd375532216adb207cdcef7c4e18352e4d72016c04b682b2e016efddeafe7a8f856b502282a14f7514359b0cd66cc6dd2d41b39160f900a40f1d11458732d7b11bdad7ae4a353ad037e5b69daea64aaa8abc77da99be21440305b3fe7a91ed317751762dd92f8117ab335a3d18868f743b9b3c4e923847d91c411af9b6196a8dd01edceb6faba45b8a6c3f707ea06426a4edc20cfb8a33edb8050e62b42578281766501f9e9c8d7ac016bcf457333752c31a0a3f2b952999cf2cb24e2196f2a980a57b31f412e3824805be473bc1e5221ea9ccb59e624812bce30a9eee991468a6bffa339f9b8e915c5722d6f361985d8b2e43f753180150fcde33aeba51a79d95ca9a03f6c5f72f025d0d1ede2ac5860a2ec5de88a443a891712e66f5f356880789ce8a7a06045f6a271d86664a45208b77147ed85f3b488a7d8a197428e309b9d0302ac170b2ca9bf9de635d5a1cfb81ffdea855a39c6a4c02792b4ebe5e8163f2a3b8dd1d4d19274532effa554ca21097220f3708a9cb24ea06e8218a6f17bf66e98e9c0471c7b2dc95e145e927b940ebd73261816e4110659169c6e8e446b4c9bc67cbe4196554d77cc1f6a0abd5e2a60f1097f3034700cf31d6ef4e66030fa44af8a6efd8e789ebbe04ec47e1ddc65fb7b32ca2af79c8d755751f6923291cccd6e10306ed965f6cf81e4e88dbc5a627b98ddb823dc68c0093704e04eab5123426b06a260ed7ade6d135927d6e0eb8d2e53777ed64dfdbc1ea28e49270dfd6ed2e72ced8ca65d2120068cc06b7c0fbba2d37f1706610808b3fa8c2b56a3f20061d8ed0ebab80d79f19f5fbbc5a86acb2b95c191d8929474495952ea1b810bf1f07ac2f1ace00e155afeae257a338c96f9ee7df344b05f731649d8d48b4f37cfa1d83bb78a8a894766f56d26a22ab34e28baba1df3f8f4642e2deba121e5a9e379382bfe25f383fee5b653d5815ab86c15c4ea1c8bf827a137feb9f78ff0a676eab9a29b6a43cb565ea3306853fa8537d6905c8e65f67be1b9dbc09ac951b50b2085e661762193ae0fe8300e606a3f1d1b5d5374a42d6ecd75f42558964c46e93eb57179012c52c1aed7a89c361eb9297153d57c4e49048689e1811f0e7af46534c9ce4dc0b9a84812018e89e01e827c73110bb57e7e061d3fafae9775714014103c752235e4b0bb80eaadbbc12395331ead2693d87a899959d5efb4895c9c1baadac1037aa382b5f2c7c7287cd8970451d13bc7c7656754d493c227b1875a608c2b71716f827a2ed2e3baae6c1ea59301b2a00ceaf7cd11e6a3d6f33ac23e061d8394d083e7389d53123324115619f5b7a641531a77e26a1395d8fa970d2e3dbfff0d8ae3bd464825964841446018f8cfad43efcefbf592f013807dbdfbec4434ecba9b35602bf439429fd45ad16d9f8aa04c5a0c6ded2e196d96fd5f7b8770d62b2fe0e774ad3e1084084f41cfa821b262dc89d364a8e3a28fb03cf731405b9c31ce835cd8726da6bb52eaff3fc94370167200e1e0811d9901416a84eb4e3137a5e554a012c78d823e99a429172487d032864be3a42be65c84b3b9c0155e78c15cd33e8afef2866ad85b17acaae803f94e9bf418e5e');
INSERT INTO public.contents VALUES ('\xbdb83fc67a5722f473db716ef42eca07e0d9b15584caae46aacd57637b8fcdf1', '\x014fbad9bcaeb3a80c29cbf7ea2c28c35170a63cdddbd7812a342af478316f3a77aaba16b9921efb14046865a65d0dfe5bec0b3c87104b66a2bd216cd0569768f9f4419f1d4a93e7d72bc358f2401d691c81a0601a61d56dca206005f766b33d90363318a504d9ff0a46dbca13224b1a1d2dcd63bb551e9eacb8655abbae4d2682b22d37d04ba264bd429b0bf81370dd7e21ba6436035f0ed9187fbf9f6d54bf90d6fb447b202e911ae27f85a83ed1f303f6e9b2f1163e91e4ea0e4ecb03617720be06cea72dc265c3ea783f8a95bd36cefa56cff1377149cb757c83bfe9cbece416fcfd7d19aab8d137d4143179244a04702e83ebdab8c2a00773d8da92984f8db9095b07517dafbe1a');
INSERT INTO public.contents VALUES ('\x1979ec5c18f5f6d354c7bc40dade1f47ae38be60cc8b8c7b7b30525e99106c88', '\x01282985161b8d3201170c0d1b54a57f14accaf468ef90525d084015ab9045561ec5fce05180ce381769570af7');
INSERT INTO public.contents VALUES ('\x599677318fda309c18761f3024aebe1cfa4692f671f3a771ad9505f8dd732ce5', '\x01b815432031d1a6c523317f96aefb2bb1c74eda39924ed1dc29e2ce0c039563f27e3b0aefa2c00ae0c9ebae3eea68b17046662a5b3e3bd1d7a9a6c9428f2e58b62a1650b8b2a959f4ccd93c28d9c2a8ee82cd954ff7c8472d8846656733dc0def5f2a325ab7ec6f1e4fd86bdd8408b5446acc7938cd9964bb056b09ba7c3a526dded7da0a5eef27195f02d076456aded7097febea5eb7d75021029eab498cb43e0da9629db745099310e6da657804bdd6288c229381eee827856b85128fe55b3e22ffcda67552645fc0fd8694bd37b59b1e1de5987b23e2680e0373d93c816eafe7e0e75d4c89ad73aa1a22588bd537bf897b6975d785a1b91d5b9a1efc4b9b187bead3b3ebe259c0b128bed61963d357a6af04192e47aeed0c33feba30484620592935a01c69a30c421822809b7185ab051340f4518a73509734c90e2e33120a75f8d131e296949195e73134ad0b902e363a7d03aa3e4748f9729393ea0efb4865e581c9977e756f4d4c94367120760e1b4a862aaea1c1a606acdc752000e0909323e1ec2dfed8db2c84a9d82ad4f12db230584b4d9c151317ff1ccc5a1962645787f7439e9d027f340a8ade8873f789ba5d87161d99d857f79824df1e325b8a647c394b29');
INSERT INTO public.contents VALUES ('\xd05675bcfb647ab5a2a4a778651e7207cc00af99ec4d33a68e023dd926995f36', '\x01deb3307f65e910854622b9b8bed41b1225ba419f9e7c01c086fb2b1ca2cce8596a3b3d7ff1c78212a9');
INSERT INTO public.contents VALUES ('\x4bdcaf874b4e8f10b87030943f4b37eb9e1c625c84e3b68ed37e2106c9f04046', '\x01514ae2597c949a43a8376f53bf930b051076cda19800060e5c71670337257385c79e2ab8c7ffdfb3b38df797daf1f4942b6931c929fc8d72bfe105f4b01f38267424b9ee09bd5af75303012d420d79ca50e651e769a4cb52457daf4e42a5a05fddd6fdf7b133845bb87b4c1ec47e5f4b2fa39f90c2f56267cca2f38f87bc175d02c5010c5eb5f7cea6ac5f45fd2e0da9fc6686ae1df0f83125468d309f0a51eaaaba8a31525d95747d25de3f7432d2d78c04f04d9232241c6e49215f908446121a31d86d578186a865d3e108142bf045b26834647636be600fa416b8dd3a48ab675cbd86e914444c1e15cc27ffd8b28106f1b30d6a7d36790f374c5f00e94770625baf06ea889d078eca1f74a9d2c4dacc00f0cf410760455f014bbad1b3e9da5d13cbac7164a356f44ac47574eadda43603e966e1a41fcbb100e4a9e435d2806691c66ca9747dacfad9f2bcb15c191e5e360738fe6fbf493964f6b13617694c75fc235785054cb5929d96bbf96ba9aee6e301176483be9da24055d9540eba88379038aea501d1d27bfede1f801002d91e877fcdcf4b5926fd836926a4aa81edebe43e33388e62c8219e2a9cb22e40993fb546417838a88a0e52a2cd588e0034e46ea8123a2245b1f5d318fb9c13054be2c93e992e96cc6692551ed9aeeea2a22dc3a05086a08f7e2fb2edd7a5014cb6d27642a8d9f1b666a2f636b05335441368f49ecf735a4e7eaad60bbf106ef47c5e79b97910f934de32c80798ab6244e4b1154d61ccc17644fed2b1e85b7d27ed9caffee9f479372057a16bc78885531d9bddbe02287416df36de3c658b061038cccb1014c2388e4ddf5d5bbe66f08726ede15cca38b59f6a2d06c219b04162d9b7ec272103311c2a79d120326f48966132cf20bd1a34af72dbd725cee346724ba994bfd4ea6affb84dcf5140b0cdb2c96c5e4c5e2f83353730de4c528929f0358fc20c118c62c7b98885329cfac2cb31b3bce3a2d63aa6128eaf85dfb49658560ac54fd2a6c2db174180cf2bf66678a2efe36927d5917e7f1790a0e502ceb7e3c73c4c61a777fb3229a596932ceacaf3dd790bc9e037a92ceb21f99912c76d4fd8d4cb32e99a24814dc12d9dc25ad662de8a48c53eed026528e87dda6e41cc7a769c1e9de4629c64c5eec0f60d788ce3fc3c3ff41423668c911559ce15d916ead9fb18996ae57cca73f33647be36b360ebc0dd9d1f56b3a691a8d3d552c1a842d6dc497937305ca0d1572b61b97ba9ddd52f48e1fc6eeb41f5572d8d02d17f17cb053983ae19e15223316d3730bf166c2a478c2324b89da83e289a8ea65ea6b9139f63020876364b703bc40e831704ce8ed135090cad36dcdc2472d90a775c0ae4ca59e54dc468cf84e4bede7512b8a71d561981171d66bd7d6c848ee696c74b1e000b9b1ca91ac34b653b58a146a868497f24d3aa04ba0b33857028e5fa8f2a2a958680101b60e7e83c8e6ff6307eb2e0d0425a5b34d149355f82812a50cde74b1a6e0d5228ea27a08a7c47de75eb0518becddd8be301459d8199a12062263bea5b2ccaa7407e4ae4097ec69907bfc64740d3a6cdaf25b0ded41e052047a1cfce09d9b506055214808976333c9a0b84c8072bd705840e789409d25d493b981ba992c14c60b0d160a125dc93161be29da73cb0f8bf6c5721261187ae6fb98f8355158d4ff9aeb8fd01861618602e8ad49f2258bd7e8414177975de865084ea883da168b89ca45fd44b812556b497b20734763ced635d5094a0368133156dfc70364a008f7a63830c18ce5a9c4dfc176ba1ac050f43d0c4c775c7476a09bdbb4212dbec1a712b0bc8c13bb7865c39fe9589636a8aad64afa11298b965d394cba2924fac693721a0dffcaa3d1b94cdd26d8bc249e9753f173b6292bb37ecf9a01267066166973991cd0c5c405720434b299f5f9147434c17e9bfa4e15df74cdd32bc6a00ad43827bcc53ae9c4de21b0b97cc1481e518fbb9a7bb60c1618aacfbe37500f6a1996fdd4df838dc42e453367dfe98a763a836b7db98883ce81b5d621a887f14988300476e5a1da89f63c281a1afd81cea1797c875f5564dd149df13685b7f79f4595080ad3b8e21f39ba700b0addb5e31e823c2e52de1f90ce9441f6de3c1344f5ffa7352480ee9f082856db31196b766a468c7b2d2ffd0aaa20e1886e0c9963db51982b138491598a0c37582c723a53e4f6237891d50ffffd32805ad6b72734082a22c64a7e37a274dbbf5d75be47063abe3711bf8de6cdb00a9d9e4eadb7f32c4433990dd7a6d0f6b455210115269b8b412d06aeecee5598c40243e177ce60e3be163a02ddf0fb91b461f8eee3d031b6888a9959d27b11316471597656234bd63205a4627c74b012fd98b12958b16bfcf217e8b425bf8ef168b89ff0a4226a72dbf1a188899304e282c049de0b051fb9ee7b5449c51760a0e1b85382085b55823776dc5ad450f089c8efd9265ebec63b01062fda6f90d8ea47423507a7ae78218c0ab7c1a9a001597a6bbb7ba21aed3442ae3974a45f3f1c85a58dc4aee85f80e3067001dc93792d9f8f5783f161a9906a68d80f063b609de21af0b261aa0730a863126379edc6be784ed1bb4fff5c0b7cd505b888aaf77409f7e4d8692bfdb1dbffd01b08bcf358265251417e8798e889edae327e57aa0c465a174114a52a01f093c166d5545433e4c15b36b335495ff07f9ae959fe7fa554ad8335a1dadb0367b5585a1871f13991ac79a51ac3ed5f0936d2aae4eb224fffe2f6d5e24e0e1f92af184efd5a72745e99ff201e2324c3d8b350133bc8e04bc66699ffd408f446c12579ec3c5');
INSERT INTO public.contents VALUES ('\xae76d12f3d1d8e874b85936abcc6ee154dd87e2bf503dc65d33f128f55188041', '\x016ae44585ba9538e5d5126d715b7840ac83f40da43a67f61ede044b8309585dac7ec3a236d4936409b1822c14c6a1a6a56326c2c557728dea77deca2e4ce85d5b68b88da6802d3f3db8c92bfff0c6a44578828898e12d818997de7d17dcfd6ad174e6c27a285e80d0aa99cc378ea2adbe6f73c7b314bf509e90bc3da188c3ada20b0ef41aa8cc85c42053863a7968107c807d3273fcf3d31b092a96b7');
INSERT INTO public.contents VALUES ('\x7a0c46e352407f8b71376c82125349b4c037723d98f37695be15c9966997a9c4', '\x01ffec0b254fde2ac0c8911d1b09bbfc50554de37c402ecf4dce74c6f9d83d26c5ecebb833b66a698f14f3356880fc059f58ce8bff812cf6fe0d1cc79ac78aac2db9d9b2e68b48552c0f0986eaa878db1a0595d7296648b03281df538848a09f7a17bbf9e74346d1e9cb3b947085e1827da3d2b2ac83ccdbc2134b23189b6e0624b0c90208d76c44578f22e266ca66dec561161915f0edceee41c867e46dea00d2e02e029a25c1d606513806b48eab6edcb5461112f1bbd7fd6dc8a3ac95d1944b8b6db3294f90fdca50afb321fe358e63363eb87d6e9889138ba40c058c1e220fa27b3a754fb5361ae959012a51fbc5e8a26d3e');


--
-- Data for Name: controllers; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.credentials VALUES ('\xd6b29925f51a94e5c79248faa1b8f9049a727f3f8b80e815b1e8cc7774e30755', 'user', 'admin', NULL, NULL, '2026-12-25 13:34:27.31472+00', NULL, 'admin', NULL, 'written by a controller''s start');
INSERT INTO public.credentials VALUES ('\x37c7d30774d392350340b355d61f844ecfd6fd2fd509408683a580ef37bae02a', 'join', 'default', 1, '\xd6b29925f51a94e5c79248faa1b8f9049a727f3f8b80e815b1e8cc7774e30755', '2026-12-25 13:34:27.396184+00', '2026-12-26 13:34:27.396184+00', 'admin', NULL, '');
INSERT INTO public.credentials VALUES ('\x6bfa286db2c7ee243d9059968dab5adbb996359b8a71c6d1cae05faaf1cf8396', 'agent', 'default', 1, '\x37c7d30774d392350340b355d61f844ecfd6fd2fd509408683a580ef37bae02a', '2026-12-25 13:34:27.439153+00', NULL, NULL, NULL, '');
INSERT INTO public.credentials VALUES ('\x91c6cdb8fed375b266a9f3fa4f932f17b6a8c5ebcc50a414ad3212ed9575ef7f', 'user', 'owner', NULL, NULL, '2026-12-25 13:34:30.39299+00', NULL, 'owner', NULL, 'It never expires');
INSERT INTO public.credentials VALUES ('\x2aa4b543d2378d8a0290b303583bd6fa42d9dbd66cbcb20e6b7b20428963d6bd', 'user', 'pipeline', NULL, NULL, '2026-12-25 13:34:30.507007+00', NULL, 'pipeline', NULL, '');
INSERT INTO public.credentials VALUES ('\xb31284ff48ee2be8e0e9b94560c94a5df9459c2ef3a099c4b4047a7cba755460', 'join', 'web-*', 1, '\xd6b29925f51a94e5c79248faa1b8f9049a727f3f8b80e815b1e8cc7774e30755', '2026-12-25 13:34:30.631804+00', '2026-12-26 13:34:30.631804+00', 'admin', NULL, '');
INSERT INTO public.credentials VALUES ('\x6b8a038109cd863a47acbe6f458968a53ef60987bebb8908f9284393d6ffef37', 'join', 'default', 4, '\xd6b29925f51a94e5c79248faa1b8f9049a727f3f8b80e815b1e8cc7774e30755', '2026-12-25 13:34:30.764731+00', '2026-12-26 13:34:30.764731+00', 'admin', NULL, '');
INSERT INTO public.credentials VALUES ('\x06270e57c5af9e0f51bff0ef8766d44733b3dd5747e34ba97421aeb151d344c8', 'agent', 'default', 4, '\x6b8a038109cd863a47acbe6f458968a53ef60987bebb8908f9284393d6ffef37', '2026-12-25 13:34:30.820893+00', NULL, NULL, NULL, '');


--
-- Data for Name: discoveries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.discoveries VALUES (1, 'default', 'host_group.staff', 'host_group', 'staff', '{"name":"staff"}', '2026-12-25 13:34:31.370312+00');


--
-- Data for Name: environments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (1, '73aca5ed-42cf-4451-baec-09a8b37d3420', 'default', '2026-12-25 13:34:27.263876+00', '{"workspace": "blue", "destroy_limit": "7", "checkpoint_interval": "0"}', false, NULL, 3, 24, 5, 2, 0, 36, 5, 2, 'failed', '2 resources failed or had to be skipped', '{"failed": 2, "deployed": 7, "orphaned": 1, "uncertain": 1}', NULL, 0, 7, 2, '');
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (3, 'a5478096-e3a2-4e82-8d5c-7eb48c5a8604', 'imported', '2026-12-25 13:34:29.957103+00', '{}', true, NULL, 3, 1, 0, 1, 1, 0, 0, 1, '', '', '{"pending": 1}', NULL, 0, 0, 2, '');
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (2, '7aeb4544-27d8-4159-ab86-5765e512f175', 'shop', '2026-12-25 13:34:28.227064+00', '{}', false, NULL, 3, 3, 1, 0, 0, 0, 1, 0, 'deployed', '', '{}', NULL, 0, 11, 2, '');
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES (4, '0665fc16-d95a-45df-9643-6503df8cc7c3', 'edge', '2026-12-25 13:34:30.713948+00', '{}', false, NULL, 3, 2, 1, 0, 0, 2, 1, 0, 'deploying', '', '{"deploying": 2}', NULL, 0, 0, 2, '');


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

INSERT INTO public.holdings VALUES (1, '\x0a54d41686b0dc8158581642bdb7c696c4288ae45c28c5f43ec07c2454fb3836', NULL);
INSERT INTO public.holdings VALUES (1, '\x47eee2862a61657f4ca5d6c777b1079de1c05dfdee87ae465d73bf1b0fabd243', NULL);
INSERT INTO public.holdings VALUES (1, '\x4f9623a1e8deb7f09e7bf8c75d5be04c9faf791eb59688839ab060aea1e430f9', NULL);
INSERT INTO public.holdings VALUES (1, '\x5e19562f76ef86583b3e4b44f3b3591f337cdc4793ab7f4c41512444fc33e149', NULL);
INSERT INTO public.holdings VALUES (1, '\x64185b658a249580b4771e678805627e6afc9ecd621f299a18acb942976f4877', NULL);
INSERT INTO public.holdings VALUES (1, '\x95c9040696fff6c54339ed51ff338ae061ab8d84f07aa12a670890a9d47c53f4', NULL);
INSERT INTO public.holdings VALUES (1, '\x9e39457b61fa0a456c876398a99ecdbc7de23435ef8b9d6d00be27aa6e39ac8c', NULL);
INSERT INTO public.holdings VALUES (1, '\xb361f32afa904d56af14fc48c8051445cd60fbb9141dee46b9a7515c2bfeccc4', NULL);
INSERT INTO public.holdings VALUES (1, '\xcbeca242934f4662cedf1fdd88cfb34042f154b56fa6cfa5c0ffd313228958a3', NULL);
INSERT INTO public.holdings VALUES (1, '\xe3d965aa6f7f42d4298633efbbb4e81f70780f93fea065aaa1c677bdb6f2cf6b', NULL);
INSERT INTO public.holdings VALUES (2, '\xb361f32afa904d56af14fc48c8051445cd60fbb9141dee46b9a7515c2bfeccc4', NULL);
INSERT INTO public.holdings VALUES (2, '\xb968a12b9b12627fd29d33ca7bcf5e69c917542b88659aace97ac500057a34ca', NULL);
INSERT INTO public.holdings VALUES (2, '\xfd483b6d59110b3bce3b8d6196e35e269e2bc6523c8aa01ba74bf527899f5e2b', NULL);
INSERT INTO public.holdings VALUES (1, '\x3d425d2a8104b61898ee5803bceb680631c0f3ef292273c20034910ecb0ac9d0', NULL);
INSERT INTO public.holdings VALUES (1, '\xb373bab680d69842a7b69e06ae808af6360e2e573f08148d1947e65287c17949', NULL);
INSERT INTO public.holdings VALUES (1, '\x9f07cd3e6d4f4525f7ccc28e8c59b0ab4122443945bf2a740ea2e6999ca992ba', NULL);
INSERT INTO public.holdings VALUES (1, '\xbc386396513ace9cfc3960f14d18c1d910b5a80d5d9f7231528f951f0365540c', NULL);
INSERT INTO public.holdings VALUES (1, '\x58587d48cd7a8c56812bb82c5d6f121c68af7cea34485a84d80980376195a81f', NULL);
INSERT INTO public.holdings VALUES (1, '\xdfdcc770048306c7e6d0c29f0ad5bcf704a8c0bec3f2c2d5623fd6446d370127', NULL);
INSERT INTO public.holdings VALUES (1, '\xe3349175ae39a4783e5f81101ae2b3803b60120a144c56614bb15c523abd1bf3', NULL);
INSERT INTO public.holdings VALUES (1, '\xebc4f1257d03230bd623f6fe6bc3e737c68c9dd7ce2d1d76547894429501aa2d', NULL);
INSERT INTO public.holdings VALUES (1, '\xc79b3f91510d44b2ff5f5d6aff77b5839a0c33ef0ca639164d2c13d0235c563c', '2027-01-01 13:34:29.622292+00');
INSERT INTO public.holdings VALUES (1, '\xf6de3228a01b9d3bf7828382ac2b4d9de2c015e908cc0ed1ea25a4933b5b34f2', '2027-01-01 13:34:29.622292+00');
INSERT INTO public.holdings VALUES (4, '\x64185b658a249580b4771e678805627e6afc9ecd621f299a18acb942976f4877', NULL);
INSERT INTO public.holdings VALUES (4, '\x7a0c46e352407f8b71376c82125349b4c037723d98f37695be15c9966997a9c4', NULL);
INSERT INTO public.holdings VALUES (4, '\x9e39457b61fa0a456c876398a99ecdbc7de23435ef8b9d6d00be27aa6e39ac8c', NULL);
INSERT INTO public.holdings VALUES (4, '\xae76d12f3d1d8e874b85936abcc6ee154dd87e2bf503dc65d33f128f55188041', NULL);
INSERT INTO public.holdings VALUES (4, '\xb361f32afa904d56af14fc48c8051445cd60fbb9141dee46b9a7515c2bfeccc4', NULL);


--
-- Data for Name: keyring; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.keyring VALUES (true, '\x01cb1656d8e8de95d12ebeaf4d80c540227737161b51f80a69bdf5e71d0478e675706aab87494f0866801912006b349e9bed16defa6a09c2138b17ae593cb2de32c69358c4d444183b', '\x01a15906164ea14f8cbad83fa9b24abd2224d022e382f19dd223cc235600655c17882aaf698615fb70be6601fd04e87005d0752bea3075274542d34013f2a808eec0dd11b5730ab5b7933483fbaef2d5d1eaf143615f2d9c766f371bd1daaff37f936df4a3700dd84aa4edf6e6997fcf95e11df2aeabc9243176fa06262ed57511c5e72263897b965cd313a8bf308c52f5d7cefa9bb4179ce9c2bcbf93c9f290f69cfd0a27c08d2288610682821a0c23d8288248bdf768c1e196f4a1d13e6efee8c2e60485599e3aed65e300b3844a8e978756809fe870dda65ffd15187782a0b5b5c61e9e67eed01daf4f99f4b4ae5fa46ce165366c8c84116097fb4551f7550200b8aee0befd102b5a118bd346b66521dbca96d19d28ce160863e0635dd03fec20422005b79c31d91b178e5796aff5630a0fb8205ffa27f78de10c9d1f333a838a1b14e67f7e5aa4b4afd0168262dfc0c01272861cb83337a4e0d012e69adb61da9c3f6400b8cd7c214dc3df558bb988031fa6e5dd5a967f13715b1ab83f4171db5547721df868514990d04af628a9a3527644ed3fabf70c9b526f9c3aa977168fa193ccdc3182af498980f2e40bf8f6e076299b8373655ff9d1c8cfecb60ad7c7fddf511d707b379d9484721d4feadfc252c4a5d218f9c32c4dbca40494b4c37e5a81d52b218f03f48232ad6fca03e3b87eaaa74a3f6980b3e1fc8f3900dd249c46734f088cc61d9235e4e9332123b2ec0865a45d182a205a34197ec6820936e0ba717fa257317c186789bd98cc6cd4c81f1e1720e69eaa096a7092db078a69f1b54717f99211bea122b3d9c62a451b3fba7cad20a45ef4c6358e3f4f332f208c668c2a8b007f5ff6c3f844279606a7061f0e0d8d076f8befeea8cdf023b2eaa797f4bf5699975f2f276a3ec007add9bcb20763425ba3ef413b3c3716961aa879b472c2d1cccfe3b635508474056227a4ad593a8468f63161fc7e4f750fd4f00ffa38641f4fcc9a56044ef5daaf73b520dd0fb41424c454a7efce0b400e499af8ded4291fe940b2fea4317113b4b2355c14fa3f65aca6d53b0b8e91d3708c398b37674eaf869343dbbe2de5ba2fe68b4dad8d8ac26d26cce044065456afcff827670fe1fb8225622582d9269bf4bb35fdb46cfab1746712f00803887dfb58a5f19ae0a2a3c09a', '');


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

INSERT INTO public.offer_grants VALUES ('2a3c6a88-41b4-4e61-befc-89574bbd4b4e', 1, 'db', 'shop', 2, 1, false, false);
INSERT INTO public.offer_grants VALUES ('c2d92f49-94bf-4908-a361-5481f69d6226', 1, 'db', 'partner', NULL, 1, false, false);


--
-- Data for Name: offer_members; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_members VALUES ('2a3c6a88-41b4-4e61-befc-89574bbd4b4e', 'db', '5255e6ba-93d5-472d-90f5-9e0d0b7e9bb6', '7aeb4544-27d8-4159-ab86-5765e512f175', 1, 1, '2026-12-25 14:34:28.361305+00', false, '');


--
-- Data for Name: offer_replies; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_replies VALUES (1, 'db', 'shop.db', '\x0190a040a31fd41b1b5b99758aefff839949e9133ea6796b14a3af4f41b8350661f9610c3bf54daf9a36b9525475843ab107528fb7fa07cd458931ee671cee5decea1b791ae2b036659e8387e2ea1532ac992cc4d3f90b4740fb87bdb5a634b671cef0e3b77aa68e29a03267f2a18724822829aa4c30b70833f8b2ec7c99321b4a9eda54a50d0c7996a76c63e404a7a2ad1ad02a44d305bdcc4dce44f895691a82d613dfe6943b1f14129ffcb8b19f3bf419c3b17ed627a14103f05f457c20329e4fbcb5982f0010b4bfc88a83db87d7c276274484b670ef77fcbfde0506e4322b4509c48cf5b754d1146f9035d8dd02c71d262f2ae57f73066ae2a0e175879ecb029a845b950828f7f52d8f44ca8c6e674efebacc4560d9abd8dfadbf5618413ec92021d5aa8681d7d706c00f96cd795af86b0a091e79195ea011381130c5697baf7aefb3bf41a58d3a8d84e4c18982c22ebadd94c8c039006be04aff7b953cadcac593e7bc9e67bf622a22037c0cb616dc02df0489d3b2654b5cf683a9ea0dc8250ad16356f8cf6795a198a332cfb648c5430a2e0073115bb1ca0df295');


--
-- Data for Name: offer_requests; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offer_requests VALUES (1, 'db', 'shop.db', 5, '\x0161b6d636278d8ba789e50b81366854d9e1b86c7090cce9c2d0a7a0447cb0e6cde1a0dedd0346adab675921db005dae178c7da732fffb3734298893247c08556831c8cba63b63f4eaa8d8c3783841ecb350c7724ed56af0f3a44faa381c049a75e8289043ed84066c3223c14535d1def68273b4d475836b15a285248d43fce0203419d84e0fff6aab77e1496b0c742742b83eb4847c30da526fa8047457a953ffdc92fe32fcb58c286d27f02b35121b2a1810691c793a907a4af84d1a473f0fa9736daac1322b95337cb2864bc31446ef1e');


--
-- Data for Name: offers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.offers VALUES (1, 'db', false, 'failed', '', '\x012dde7e53093a79298b426b784390aaa561eaac61c5771d0a502dac950aec42bda833e74cd9ef95b18649918516c73604ff58528c883550e714db30506b55794e7942b9d008f544fbb8ca6b79adce613ba9e072882fda4506089ef6404ddb46cd728b57c63eea89cebdbe7e82f4b90448801eb8668585f4768e64f4f0d64a91529b799d4179bc7cf072c4b27aa69b26e854f7fabf1e06951a55f20171d6a45197ac82822595f5e32607bb0f158c10750cdb45370f7c27c50b784c32c52b767182c61cf61c821d07c80979326969a4c53789e241f0649e8db7de194099004639169f83bf5dfbb735542f60ec4d64a9a650a0532037dfeaba2ee93f7c1bd5c9b71d760a357817efcc82e88a32f988f12e60b0cb1a1a07fd4d16');


--
-- Data for Name: outputs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.outputs VALUES (1, '\x01912de9ab19cd319ddad174ad410d4b0f78818a357c1f34e4ffc95a5d7f031e87cf51418bbe7b473158c2be2837fac184c089f9dd29f7cab0a66812c517f9e6376b8f19a724ec81f333c114cb46742f685650b549d91f088348b3129bf76a77db4629816669d7a919262134dbb6042f4bac47f317684d7de88f25d8ec12aa033737b468f610ce0e1b7f49acc3a2ba230cfe74f38427392659c56165cd322357244adc16ff1b91ff52763a22f5d17173374d07be403d94b1731ae037c29abf655f67ab57efcc94ccdd11e84e2b4a29a15458521402f134b97b72f5a935f00bde2bee7d3b4057cda749c06f37635abc7a522fdfc371d85f089e8fa5b02e09403daa782a077dbff3af71a1acf1ac20a0ec882bda0f82679dd7a5e741cb53b21618fe2d');
INSERT INTO public.outputs VALUES (2, '\x0149dd1115e7f2efc0c8705a23119b1f42dd18a35c1675372aeb54e30a6fd513ceccc2762c6f24d72f40a675638e0ce8158b501be8d5de0ccadcf4878441cbdd3d8bbe5876f729ddb55e6f0d423b8d1cfb59ecba3b098f586f54a46e97a572825defc13bce24bb7c4dc0f13d3670ae0a77a13c842f869ba48e2a00b0d28eafda3c3ea783535d91c1776caac5b9e39ca94ecea4688ee2c0a4691faab64fccf3ac5729c4ba87e312e4b52fc5382807bc3239017dfd3cecf478f385dd7e91de24f73f570f174c650a6b5718b0efcbbae2');
INSERT INTO public.outputs VALUES (3, '\x018e3b47eed8beb0971a96c2a932a771c4f583b4e817889ca0ee38019c63714f56bd22c52b633df7eeef80e5f1c0043ecad469f140cbbe18cbce43f9924b2ab6fb7f06bd2ce514da0a690abf3d2d72fad73e5215a8bd5c8ef65462019a0c02');


--
-- Data for Name: pins; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pins VALUES ('\x0a54d41686b0dc8158581642bdb7c696c4288ae45c28c5f43ec07c2454fb3836', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\x4f9623a1e8deb7f09e7bf8c75d5be04c9faf791eb59688839ab060aea1e430f9', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\x5e19562f76ef86583b3e4b44f3b3591f337cdc4793ab7f4c41512444fc33e149', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\x64185b658a249580b4771e678805627e6afc9ecd621f299a18acb942976f4877', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\xe3d965aa6f7f42d4298633efbbb4e81f70780f93fea065aaa1c677bdb6f2cf6b', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\xb373bab680d69842a7b69e06ae808af6360e2e573f08148d1947e65287c17949', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\x0e6420b84a99b5b656328e9ddcb42a12eb933bf0bc04d5b52d00e99afe7b08ee', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\x1b4c0eb311d08837782bf84a1bb6c76e2f423868b128b073f60dbb50b06031b2', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\x362f321b8a82b1413b1ce40506344d92bb7e70634a05a4bdd1a9a1d9b9e83773', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\x51b0145449b419f3487c29c0c937cd6d06261da180f4e6dc7d432dbcd870908f', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\xc444c28801e67558a1bbd5dbf1ee091dcfe476731ce6d25a38decada19256d40', '90058dfd2bc22c51');
INSERT INTO public.pins VALUES ('\x0a54d41686b0dc8158581642bdb7c696c4288ae45c28c5f43ec07c2454fb3836', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\x4f9623a1e8deb7f09e7bf8c75d5be04c9faf791eb59688839ab060aea1e430f9', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\x5e19562f76ef86583b3e4b44f3b3591f337cdc4793ab7f4c41512444fc33e149', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\x64185b658a249580b4771e678805627e6afc9ecd621f299a18acb942976f4877', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\xe3d965aa6f7f42d4298633efbbb4e81f70780f93fea065aaa1c677bdb6f2cf6b', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\xb373bab680d69842a7b69e06ae808af6360e2e573f08148d1947e65287c17949', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\xc444c28801e67558a1bbd5dbf1ee091dcfe476731ce6d25a38decada19256d40', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\xbc386396513ace9cfc3960f14d18c1d910b5a80d5d9f7231528f951f0365540c', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\xe3349175ae39a4783e5f81101ae2b3803b60120a144c56614bb15c523abd1bf3', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\x060caee196292a5620990604e38a1636ce2a452846b6151e2dc7dc2bb7cb8ddc', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\x319a1060d4cec5a91397b37f7cfb9131a0bff9cc9350762eddd5689cb6683baa', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\x5592a62625d24dba2a8c831294d1bcd48b18b9ce7f423823f14eb11218a0202c', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\xbdb83fc67a5722f473db716ef42eca07e0d9b15584caae46aacd57637b8fcdf1', 'b652542221465fc2');
INSERT INTO public.pins VALUES ('\x1979ec5c18f5f6d354c7bc40dade1f47ae38be60cc8b8c7b7b30525e99106c88', '7ba29c35fcbce9dd');
INSERT INTO public.pins VALUES ('\x599677318fda309c18761f3024aebe1cfa4692f671f3a771ad9505f8dd732ce5', '7ba29c35fcbce9dd');
INSERT INTO public.pins VALUES ('\xd05675bcfb647ab5a2a4a778651e7207cc00af99ec4d33a68e023dd926995f36', '7ba29c35fcbce9dd');
INSERT INTO public.pins VALUES ('\x1979ec5c18f5f6d354c7bc40dade1f47ae38be60cc8b8c7b7b30525e99106c88', 'ab24367802551905');
INSERT INTO public.pins VALUES ('\x4bdcaf874b4e8f10b87030943f4b37eb9e1c625c84e3b68ed37e2106c9f04046', 'ab24367802551905');


--
-- Data for Name: presence; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.presence VALUES (1, 'default', false, true, 'ZGP37SZK6XIYMV75I6PELYQRJQ', 'host.example', '(devel)');
INSERT INTO public.presence VALUES (4, 'default', true, false, '7G6HOUBFR4GZL4DS7IQRTCYSBL', 'host.example', '(devel)');


--
-- Data for Name: providers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.providers VALUES (1, '\xaf6860a16a6bf984ac7aa2f9635bb4ab4c1b5deed0bc52b92ccd4a3008b59b3b', '\x011abb9bb4e93b3dce294d3bb88ed4f565b00b5386995637839d6b1e3ac6f37b8b7466fcb65321f1a1319d191687ea2fec5a67d3edecda381e2d875645b6fde0e7b11956eeed4abe0a870ce3c8c93a60f704423bfb87bb267ee5d684c41b4067ec814a1f737d36221af25ce3c5fb9e1d3d1def11ab91353eebfd95e8e09f3659e90480896f1a32e9b98776f218a4ad8b5ba1548c2a798858ec043f9a2c2a359ee911e88b66f177a54d6a7626dc0dc2d4735bd3f4cd017494ae1ac5bbc604518371f30ef56893ba9278d247a5db86080d4c50d576c1cf9c727da5d47c9c6bc1b37a267cb2927837642289bd94652f99b1bbc755c312b58df6377305e5b4afec57ec664160f0933ff636fcfa4b69e23122');
INSERT INTO public.providers VALUES (1, '\x2d6695d8485d18f93c452272508e7d40e9211f192f4e5937f971797414557d12', '\x013d58e04a3f8751f100fb95f3602ca4efcf29e7747e4a41b90b8c5c3597f4ac91a67e1a5d7b205167fb66c249206e8675f04a6a6301b351b150318e9188b53ade95cc6c42ac2e06885224a23489c6b9ed24cbaf1a54');
INSERT INTO public.providers VALUES (1, '\xc06c3c769b22552c48c706b8f52fbbf9e8303a3ed45c3e4994aaf1bfe391f3a3', '\x0112bff7d696d300f5295fe15939dd352db0dd2117298a9610ba647b9d2f75e6b48d48c1e688dd0f8eac18477452e8fee67e91b93c8f0b3846c1416425c89f4bef624e3366caef2a259e9b34c3072b2163c538efcf28e05cdca1873ad2ebc4ab970270eb0d5cedd1401f87aaef77f2a422fd688fbe4e6654461f460d5e72');
INSERT INTO public.providers VALUES (4, '\xaf6860a16a6bf984ac7aa2f9635bb4ab4c1b5deed0bc52b92ccd4a3008b59b3b', '\x0111a36129abeb63427b9d9146ea5fbe4e69f60a4a7f1954e1c4264dbbf377727fc789436275d16f308a947e690a3878038a01d9a81c6ebc6d7be3593435a3137224c936d4517cf42e31a101f694dfa11d0e576f04aaa7b1cc41d5edb95b06fc30fb49504b9879b5d3d113bfcebf0e1d8b56ce0919b2637474cdb5b8859ec0d75425761e21d7297eed1d9bb122c7d815ee9a36652406989818760048ff9599b8a39c59a772b85aaa0253cab550d660baee0d9e7137b21733470f13c51c2eecba0ea06dda3dbff6cc99f701bbe16a1ac30af40a971a8cbe313b863351784f0f82e178850e16b6191359a5dfb08a39b3a0f97532a416de436eba22df0310e07c308ee05bc977ddebd4547d45f7d7fc57f3');


--
-- Data for Name: reeve_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.reeve_migrations VALUES (1, 0, true, '2026-12-25 13:34:27.087108');
INSERT INTO public.reeve_migrations VALUES (2, 1, true, '2026-12-25 13:34:27.096919');
INSERT INTO public.reeve_migrations VALUES (3, 2, true, '2026-12-25 13:34:27.171219');
INSERT INTO public.reeve_migrations VALUES (4, 3, true, '2026-12-25 13:34:27.208172');
INSERT INTO public.reeve_migrations VALUES (5, 4, true, '2026-12-25 13:34:27.234194');
INSERT INTO public.reeve_migrations VALUES (6, 5, true, '2026-12-25 13:34:27.252203');
INSERT INTO public.reeve_migrations VALUES (7, 6, true, '2026-12-25 13:34:27.25566');


--
-- Data for Name: registrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.registrations VALUES ('site', 1, '90058dfd2bc22c51', '2026-12-25 13:34:28.752849+00', 'admin');


--
-- Data for Name: registry_names; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.registry_names VALUES ('site', 1, 1);


--
-- Data for Name: relations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.relations VALUES ('5255e6ba-93d5-472d-90f5-9e0d0b7e9bb6', 2, 'db', 'default.db', '\x01eec89574bdc0e14de7fb502ef09225e7aa9877da0b816185329e029ce56db3bc8e77ef9624371bda8094044109cf2ceb199f476c6216f5aaeced8e498f8e837b2c458b85105ff2a100c84c0b1692034ed6d1daa02d506b3ccee0d0315bd28df5c466f12cf43c3247abe2f19e76ec4bcd80fdeabe29e8f112ab4226773bf91e4ff4f5b97697ad1704c9221ffc1067a4f9cbfa3dcc35dc92a4c6c4ff04d4ad80101ab731db6a4cb0e57f16cdfafe45bd2bc098b49bd051f11572a061c4728578001b8dc5678f1eb95b5c7fbf56562a5fe27743e457278316dcaadfd037a88b5cbe0881f2bb7e9107f36d00d702c45cf716a57303a2565f54b5', '2a3c6a88-41b4-4e61-befc-89574bbd4b4e', '\x0171552e209a7789746a8e0f8c18940750e6967680f2c5dc967ea430b4b3a9c4dc5871aa06ca6472ac0fc611e05ddd12ccb172a89e0528bef4487604421e25f093bfcf3d293696e8a02e49449c2cc49c2237cab318277dc71308d16189a57e563307604c3922f89d927ded53136fa11ed1c33a63a89e957ef844f97ba77238b6ade5743d52b1b34ff6770951cb78fe5bf196d9bc6521fb11371836327f4f2d6af6e2f79939d361b82e62b572e73e49b850de1276350ab5a1e3e45a7bfe501d1f44a071020f3d8d9ca874ddb58e0c833f7af500924b323f98ec5f5776305238ca137cded028e35de694e5e6239d6595003f5018e1e371e1acb0d13760a4cd57cfebb3fc2fcb00f8691f13da984f539ba2b1274cbf32d26fd18e8add240fdeb30485d64d', 'joined', '', false, 'failed', '', 11, '\x018b600f7fd5e618c85b03e377474c0781d70c622cb0b6b4edd16a0b14f410ac9ce4b2e70668e9bcf4684c69c19c100ff47906fcb4291bf4d00550eff29cdc91f4922c1d7172dd25e2e93113f447b6e9df94873947fafd466088c3b5dffe40da3b76b64b80646767647f585ed8ecdc61aed0b0186357278d0ce656f487a5fc080a2766d8f974fd52b2d202111ad395b7792ff65e3862e2b82c9b9443dfd86a8a8b7371d475943d300f2edc471e6610627888f114037a0e75415f798d6809099b77f1f8a6a1b2f0aa2412c6e7993b41a7bdcc97afeee285a523627405d1fe284b81daf6fa548ba0e2e86ae7da419dc4f01767aae0c00a8012441bc467855a2b8204392500a1298323e23c532f07a6ec021122dbe5a835f299627a99ed43a44c6fcb8e798f73d4a4091c9a4abe05883c9ca8e9347f11f213ae02446699e6cf9f668d44b9a2a7ee27de80e7996e0a8525e5792fbd7f7d5e85594cf6f75ae57a11a33d0a81d4b41e07b585562efb1e2b42044227b497bdfbdf89589db85a41a038e90a1f819cac69fc717f8d11bbd1415672fddd782ceba64dde5864bc203fa4b76103683919788814ad66bc350357bfccd645693ff6077b9852abee51d360ccb9c682eabf904d50d7b263d72ba9292ca3a978b90b6ed441a49ee4a51ea6fcdceece48dbbe4f9128e96ad042fb1f8d756de89f3530393edb7a94110731f44ec853b5f7758b3f753141162be60b10fdb4be6383f110c001f9022244b6ec102c7af59117f599909cfbf272c66c12');


--
-- Data for Name: release_parts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.release_parts VALUES (1, '\xb361f32afa904d56af14fc48c8051445cd60fbb9141dee46b9a7515c2bfeccc4', 1, NULL);
INSERT INTO public.release_parts VALUES (1, '\x9e39457b61fa0a456c876398a99ecdbc7de23435ef8b9d6d00be27aa6e39ac8c', 1, NULL);
INSERT INTO public.release_parts VALUES (1, '\x95c9040696fff6c54339ed51ff338ae061ab8d84f07aa12a670890a9d47c53f4', 1, NULL);
INSERT INTO public.release_parts VALUES (2, '\xb361f32afa904d56af14fc48c8051445cd60fbb9141dee46b9a7515c2bfeccc4', 1, NULL);
INSERT INTO public.release_parts VALUES (2, '\xfd483b6d59110b3bce3b8d6196e35e269e2bc6523c8aa01ba74bf527899f5e2b', 1, NULL);
INSERT INTO public.release_parts VALUES (1, '\xcbeca242934f4662cedf1fdd88cfb34042f154b56fa6cfa5c0ffd313228958a3', 1, 2);
INSERT INTO public.release_parts VALUES (1, '\x3d425d2a8104b61898ee5803bceb680631c0f3ef292273c20034910ecb0ac9d0', 2, 4);
INSERT INTO public.release_parts VALUES (1, '\x58587d48cd7a8c56812bb82c5d6f121c68af7cea34485a84d80980376195a81f', 5, NULL);
INSERT INTO public.release_parts VALUES (1, '\xebc4f1257d03230bd623f6fe6bc3e737c68c9dd7ce2d1d76547894429501aa2d', 5, NULL);
INSERT INTO public.release_parts VALUES (1, '\xdfdcc770048306c7e6d0c29f0ad5bcf704a8c0bec3f2c2d5623fd6446d370127', 5, NULL);
INSERT INTO public.release_parts VALUES (1, '\x9f07cd3e6d4f4525f7ccc28e8c59b0ab4122443945bf2a740ea2e6999ca992ba', 4, 5);
INSERT INTO public.release_parts VALUES (4, '\xb361f32afa904d56af14fc48c8051445cd60fbb9141dee46b9a7515c2bfeccc4', 1, NULL);
INSERT INTO public.release_parts VALUES (4, '\x7a0c46e352407f8b71376c82125349b4c037723d98f37695be15c9966997a9c4', 1, NULL);
INSERT INTO public.release_parts VALUES (4, '\x9e39457b61fa0a456c876398a99ecdbc7de23435ef8b9d6d00be27aa6e39ac8c', 1, NULL);


--
-- Data for Name: releases; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.releases VALUES (1, 1, '2026-12-25 13:34:27.86809+00', 'admin', 'The first', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x0145c0dba55cadfd220374c1c10e3e1a616a4b6bb7df651055983db0244d59e073953e9fe5f6dbb50bb079f8abe8bffb660c561d08649f3a4497e20cac9e46fd28c379f0526786308daf14fe9845cbf4c38a625aa5bffc29b8a1727b44bfea05ffe6b18c57d58c98b996b1442354a3d60a1860b69076678cc1db0f8800a32ff9bc8620b8a6f229d0b4906d9950', 'deployed', '');
INSERT INTO public.releases VALUES (2, 1, '2026-12-25 13:34:28.332317+00', 'admin', '', '{}', '\x01ca7e0a5c3b93eb8ad60f9d4d6f8858c9b0408c8056caa0a8d1ee1cd1dc48f5b5540086b678f99a46436a9622dcf64c00fd766f29b90cfb5636769a42d56b1a57b6b34091514d4321a01078409d114002b87fe49d061a5502a209c6367e2f03e642807f1e944062e39e97e3cc14561e8d9af2cbc891436ac64939bcd774ae7d1f68fe175af68a27725120de2ae371b8', 'deployed', '');
INSERT INTO public.releases VALUES (1, 2, '2026-12-25 13:34:28.563044+00', 'admin', 'Move, keep and destroy', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x01ffc24d3ce75293cc0f00a08ddddb9f27e89867502a4e0e9b776d335c973d7c31be99b9b2a73b5f7dbb927d28b5f436e6a66504140d4dabd6aa78ded38d3d1b6689a437e0e902566efa62a41c3275c7e102267831f293db522011e738451470ea9a14f5c6b64056baeb232085be9e66c8b5aed74708f226038da91f6686e4986432087b448b773f2a437c75e0', 'deployed', '');
INSERT INTO public.releases VALUES (1, 3, '2026-12-25 13:34:28.814517+00', 'admin', 'rollback to checkpoint site@1', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x011caf508aed8e45d0ea58657ea13aa34987914e66ac386fc5f4914322f629241074313c8c883f0ff67048e23afa61cd7d0bb186c43332aca3f1e8414450415ea98ea74c777d574270d7b31c328224f01d9ee99bfe2ad3d92ae173e46923ec6f5395ae94bf1c4e0ce943b784f54bd9923b7852a2b232266eb47e37cab825da8364cd46cbf3f8a20054bb92b994', 'deployed', '');
INSERT INTO public.releases VALUES (1, 4, '2026-12-25 13:34:28.897001+00', 'admin', '', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x010ca75e157bb0c0e9bc59d857a16ecfd4ebe6954dee5a4796d7502bc6e759c523545b6de3e86f75d32e78745845145bb8cef9809c8bc3bfc732d862a2ad2fff7313c05e4dc1ac144745532dd4f3ec20529d1faa4870f3f60fda76df01a6b14c62c550ea427dc4226918af5747ab0007145f759ecd8cd9dbeb7cb4e897a27c0fca98661bfc50825017ae24c55c', 'superseded', 'release 5 came before it was done');
INSERT INTO public.releases VALUES (1, 5, '2026-12-25 13:34:29.268074+00', 'admin', '', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x01eb7be2d663c8c6c04551566db6ed91edf4946ca5032ff4f1d474f89da24211e7b8110b8025858f65fdafe6ab4d2f30f45a4e4098ef7c93951ae8642bb1e329a254e50385fefb3025f6e644b6158d76af2cc90464b4fc4752206977c4ec26723daeaf5b510f60230b7b0faa4821579bc55db97ddcc16c4e09011b49a7c680eaf70a45b19fcba7042dd7527413', 'failed', '2 resources failed or had to be skipped');
INSERT INTO public.releases VALUES (4, 1, '2026-12-25 13:34:31.15482+00', 'admin', '', '{"reeve/test": "de3b17bde05ace21644d983c063cca6cf6ba05f8bfd3545e6c99a2285e98d7d4"}', '\x016b116205307374f8c75da4f0e188dab064506d82c57ca92904acbe079b73a2793d9494da47bcbc48551333da83445fce2def7f9250eb26086b0f9502b42cf6d54901da0bc64997b72b2dd16c6277a02076dc0b18ad7c6595956f9d7527579153f373e476bffc9d1585435f4a49348b7435503fbac3142c6e7f23c8853243993d64528796569297d7d720d59cea80b0', 'deploying', '');


--
-- Data for Name: renames; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.renames VALUES (1, '68236af2-652c-4e5b-b38b-2af4380719fd', 9, '\x7465727261666f726d5f646174612e6265666f7265');


--
-- Data for Name: requests; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.requests VALUES (1, 1, '2026-12-25 13:34:29.496419+00', 'pause', 'test_object.tainted', '', false, 'admin', NULL);
INSERT INTO public.requests VALUES (1, 2, '2026-12-25 13:34:29.556717+00', 'pause', 'test_object.server', '', false, 'admin', NULL);
INSERT INTO public.requests VALUES (3, 1, '2026-12-25 13:34:30.03306+00', 'adopt', '', '', false, 'admin', NULL);


--
-- Data for Name: resources; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.resources VALUES (1, 'b4d69af6-3536-41ec-b220-1a7cbba450dc', 'host_directory.www', '\x686f73745f6469726563746f72792e777777', 'host_directory', 'default', 'deployed', '', true, false, 1, '\x0160f201c7f609bba58385ecdbf9b18e62b5d5315b7c02ecc7545e55542f5880725de037c885c7308a03ccb16a82a014461a30e0e66661cd79e40a141d3281df1f8ec7cdd9839b9c23525da9be19ab6d0d7b4de182a37bc212f4c85cec7a1fc34c6f155f39ca5be90d6cc68e4cd66445d5551ae50614061f8a98cb5081d0ab143a93398e24ca57caaeeb9fadee06afac868f3c9b7a0c03d28652f269d0084ec6a4ed5e0c3dbeb0518eb77b7157929d2075b577e1bceae65db523b4ccd13f0d2038be3d0327c230b3d606b4bee9e51cdbe825ff583ddcc806ba8724eb802cce3805b08a585c1a03849d8cacac3255d8acd990df288ad9fc75fc7cddc3ae19686d1b0fd0858d3d90408e70f6d25eb79f0e69864252ea8d42cfa70f482f8dd99c19b5eec12cfa1c0c0731d4750db164f8589c654cdb773e1dd3390ef9f3dbcbd6c326cb9bfe67eb6ae65e0e4ae0d1319f5b78f8d2ca85476620bcf08bd9ac3f3b19aeeb302c7b3fb9057fdf813047a2ed6e59857de830fb97ba1094c8e1bbc36b97159bc9757d3fa6b8d70555f10ce72603ab00cddf32caf93205a861466f6e417b665ac6875c1ff006e27bf7c40eeeea88aa43b3fe52968d8ab94600dd176d298b9185597efac80da6ada86e9ee2b97dafccf417ee355b2bb9dd960f8832e8c5ca4321eafca2710a7613299f605379dcceec89c6a9b2749e5d87863c9b3be0158fb36d9c46c3693d8a76f90ea7f8d343a6238f1b7fb36573ca7ed3282942402188f4bf0330b311e9b34e3c302adfc7620fe0ead7d5f684961a770c6c1e79cf83c28e94b4c97f4615d5aac79c225f94e1520d0c9a9cfc9e556b15ae6adcb079eac2d7f7623d05bf6ec063c8bcf39e9986baf1524375b969b8f5154ff2d860af21565d675049173133a00488ef34d2aad3a8aaff9a87ef5c61fec7e57a66ccac51e7901db332b6080995b82ee4db0b8f694d7246972644fe56447378b30d7d3d7a20929b6b1f9f6b1f9b303f2489ead251e0cc7b61094b1502eae22557395c91d6bff650e78e4f1d28867ea972b9a2392b94dd09afb29d04a35e44f26edd9fde4a8bdb0979f66d98d8f10afe5b6417c0e2c755466d9c5551d83dd45686f93296ed8ae71962e7778dbacd91b67397a5591513c8d0a6baf803d90bdbc14382dfd64a45bfb017b74d0a7ff66f4b5b17799069f3c60a355a15fbc8c32a09c7b4844b64d0047ac57695fc2f98699101a4a557513341d886eb');
INSERT INTO public.resources VALUES (1, '150151c9-8eab-4967-a3e5-753a7b732177', 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', 'deployed', '', true, false, 2, '\x012f680a35e65f77f608f2d5f9157eaf7b5d00ef792c153038c9637e7aeb94c62ce58ca1833ffe52e5cfde4a4b29e4f95332b84a5d82cfedc577007bba1b7f539d80c90b4fa3b11885251b6c9afba521d43d0c52d5a23fed5c0957ef1e12d9ee31bcd6ca87af8db7f2d6abe435f24d3dc103e58cd57a1dcce7af21ce34d0f8cf35d7ba480e8632edbf2bfc0c5208c2508dde5159556cbf7220f1e81ef23f83400df37404661c6bf6ea9c6338922c237d9bb881d3a67071a14d57a0644844ebc6d49da677403a6c80ed40cba7fda5478afe940df2ec7fe104a04ad5bd2a92250f31762389629c996d4bdd57715dac118169690940db998201faee697a75bc26f8bbc9fce2bee6eb5f1907bf7320c6932c69413cd1aff10b533e38dbffb86037f8d932ea1289915ee472b3bc136b098fc5db83acf296f33c146abb3ca2cccd790bff41ff3c077fbc240be5d1fc75838878dcf833dffbe359213e6cb776220eb5d18354b6a6d9da33472c3195b3d1419228e18843b070131068bbe5d7f2688562a79d357b214aa62abf71155d0f07862d28aa31e752028562b9bcbdcfb4a67ef7e80ab3e02257b7db95ca70a72ff2fa4f3ba79b061c493146410cdca52bc8816edb8fa6f7604436f8af20c33d12c1b28b495e3f345975576f3124feba5853c32e621dccea05d491ed83f257ac64bd7a2b79ea6fce522dda76e0c8e0880fff0b53e46f23d3ffa7add57353ffe6c6dee14b599a745ea95fa820e653621f18abc9403065dba51f3c11fdc6a02119126565654588ee13b54d99cd791d7a447e586648e235bbbff674113722605c443188bdf7f1a70f489f7d381ea611249c8d6aca6d21441c00d3e74f2252809b604c8f4b1b213f36a91561447597b7c5e79808e8f3bb56cfb23771332990b3dbee9f74d09420512a5c17880fdf55266e96a132c5364826a3d207c4f5220d4ce2a1ca46969ac5c005b4d571b9a80d3e58eca4be2996ea3372fc3c122eece171b27f291643093d1131768bb14c68b62689d62f88fc64f3acab05f1949a30a50a53d32425f731dbfc20caff7e28e3cf653ec71f77bd06dc2060f17821a5dac79bc9d8319275fe32355833f050f36049e9f71ccae88ebbf6598bdeadebea5466478a4acb85312accf6abdba771374f2ddc076d25118bf5afa92448a2049c2bf087c0c97a8ca3aeb36467e64dd7cd58912b66334895b0435795754f211fbd11dccf97301ef583366770888abdc93770655d2e22ab897e2577a901621b7bb79bfd0275dc72dc12b7ca35c3a3ecf6e880611fbf851c4ad0820f15f6ce5f915cd94545ab208371dd78d69f9898860e555e65484682988cc18d575c6ed3332f4d627e0a406e318550ae43196ad79b0c56402031c2b17462c59ebf70cde7834bd3fe7761028b885735a0f50f96a41dbf20c22f386f90b5bb0b22fbed260c68695e8648c59933b86a1a3cd4250e1b665fd5820c37afe68d645a05aafd4eb83a57a9a68a40afc02e4d2a93201c13379d993423f6f634391105cf323fc0369efd493af2e5e5e9c9033152c4d8711cc43385389df26b34ca62aec08123245f7099ebaf4b8b6e8bc366c2a39d3ce36238684ecf5b24d1344c67f32e720d');
INSERT INTO public.resources VALUES (1, 'a349ece8-bb99-41fd-baf6-24940a3b9cee', 'host_process.sleeper', '\x686f73745f70726f636573732e736c6565706572', 'host_process', 'default', 'deployed', '', true, false, 1, '\x01c0ec135c87788256589e454c2a474f1f77ba58cfccc67cc896f124cd98bd9f4091ee429b719367d7c7b5c310e81661474f37b31815863529a5e5c537b65693d4c88cbf13faf18fcdba8a82ae11da52a1eed7f846412f4ef84e0db8cd832d270acfe16efb41a30a477c94ceb620881def7720cd2fa2e98a0277e1a96811493a11dd1bbc11314384e5b461c5b9d1868a8bb8a0582f51276e6703fee135e099f9efc03ab31b4452c7f2a1eb04c5c82ebcf2b046ab137791ea2a6a5da0ec41b56d9e178ee76df7e70985c886fa4c34ccf52ead1afe5af352ebae69f92d2ddb784a2b07e47147d7a12988cdbe8c006838180c47ac89ce5b5a079918030a5433c3ad72a606215ee28a5f6236095ac35d07182cd2c468b8f5808f8850dc979895556814ebdaa85f5cfe73e4f9f5a6e0992be81aba66572dbac495b43cb91191c6d7a576ec0a3dfe6398317037c3cb03aa13ace487e7e8c0276b519e1d601e78212f72a8803a3ba46e6ef96ce184ccf856b9d0f2cd3e59163535eb38fd604004fbb7b3da5a95e98c380c65df052bd122394e226625db80170d55514085f2551209e5aff7dc1ad262be0a4f18fd915558137f90fea5aef7f4782b7933393ada7b77373e24c94c182ad1cd80ae723f3dd706b85500253024503f869678278ef304ecab5e44d937f9eb048b9bac011de194cbbe7c00a01d1fafbbd78268ef4a389f6b9b0cb6afb99937b68782c8fbd93a2bcc7d822c54ed9d4d880708c2506a8347c81461ab4130013a2d5213c7849f9f3b193cc5d0d5465bb6318474d19dbb734f9ab1dcb893dfb66e4f97e5fa7742671c67193527a43eb6bfacc4c65a7a8fa60b698023af10f30d8f8225bf0f74d9783185012cb63cbddc63bdf1404b6e1fea253d2737da9aeb9293f0455798d13812676d6a502013fe5e453d4b51f9843558d165f0aa47cfb3a9b083ba51de88368e191a7400f8a5058d5819d016e3951ab39bb2382259ae01b2b5f063f56f81d5ba391bea4d919a1238c39ebcca73d6fad08359a3796e9a0f3ee4b9861c19c4e0448e12df4c47f002d7504b4e7a4728ea35402e5b6b926cd36a459752c564f428a38517231b9ffb7eb3a1abc6ec4748f3e9b0275f8a1a8804eb437a3ee22f097f923635c4637f4b0460cd3cc6b9b56ead1dbe9e39c02fc23a14abde0e3a829cac683fb4ec87880cd4c3dbe82ac10df6d5eb94fa7b395400399c8b1e72da631123554d84a5bd3fd30af4433d1c4a589d275ae9fb2ef72e13bd9d099b9c1e7066ed7ffa64df2b2d7061b3f1b085bb5d76e412fff2cecf478d251c0cb42e62b599277e274736936f33c06907f940fd2e8d78a8424480453e74ed');
INSERT INTO public.resources VALUES (1, '7ddaf82f-e121-44b3-9c09-c6d9e086069e', 'module.page["café"].host_file.this', '\x6d6f64756c652e706167655b0022636166c3a9225d2e686f73745f66696c652e74686973', 'host_file', 'default', 'deployed', '', true, false, 1, '\x016ed2b234474cd2707f1a594d3662f17c3e10b2386b7fd4ac86a5199a8cd2c4958ee68b1932a32207b6a64a5284d941ed5162cf06a6e3d3af54d84c0e1dc2bb3a1f3649dbe58e1ef462c8597b7080c9a38998ad2bb4afcdb7d093062dcff4f83fa0c48cef256e3db9bb8b045cc02cbdc2b7e8c10fd654599aa15b2c9c65aaf2970310562072f50c8a6de101b2175210d1ba5592651878ec160c9a031da5285427898c18bbadb10b348a4c90e844d299966e2a47de1fc6ecb727162e386b5d1d96485ccd1f9ddbda8122a68a917d8f16eda40a0e2a3d98387c4638028b9e52e8293ad13ca7ab381fb41b9e57351f08402d46607a9f63838a6b57de6501fc7d07040ca3900ec51d6e377bf976dd8070ecf1b4e235132c23951a777118dbd6c3ae8c954c979a74a6f4b57a55990038f62017e6ae0d16f138742f6fba09ef7e5ae57ae506ca80b830fd673a89e8b4e40d8b2081bddaddb22e6cca80b3410c56d9a1ebe30033110c4f432225425820a4acc912ecaa41e85731deb03adf3b976fb85c733e8228c5bad26d796374577cb448a4d1a39203ba4cb42e5eca962227a7a485874b9f1586c9de89d02ff01c14117c05f47af5895fe68ee9de1085174da76a3334dfb5caf2d6696bf710cf63c55aca8b890c4dc553f800b8e0ad8d7411feb68176d2c850c8eeeebc1353024fd91a5e8702d3314fd17c173c93733692e5b75dc22d1e6eb36fdd94bc8544b27e9e722c391b69968e06510bd74a952e3f47e2e0a4504ced8c97b80a50af8d4b5182dac245b3b7ccdcbaf67b29a8d63227cf65718b0b4ba1c09b002ac45f9345910295b5d68e4c4ee257ce4d6512392de967fbc60bfde6a50f7b6fac39d08105fd7d32ceb1ec22881a782b002668ae44bfe3f25cd953d65d236dbdd7ad92167beb7eefd6856b6d7a56d00bf947da6de5bfc0e27cf0849e5caa3b340e55c21bed42085ac0100974ade966640f2cf7084c00da3db9537bf756225fc84c8adfd8e5c9d6a02ba1dac2dabe305083664adbadaead4196fbc8630c105c9f3f06c8273fbd79410e332b4240b37b6cb1a4a54c266840825a6fe967d0a24412cdcfb11b39f1db4e8c4fdb9fbfd5b495d98c213391d7ef61e23639dae0f7c6fe1da73ee528263308e455716f1e97df04cced9fb04e2653dc5d4d1c258ae7503820797b918c6f04e8f6fdd62e414f4502ec5b5c5b7e83de79de0eff906e0c7e40b53199936332cca497079b20fb9d7628cf5d9634e8b676a9f291eb7be283c7a3c88f6f6443ec9042a246ef1f2a660af3d6f96d1879d17d1d37993f04a407762f230e6d685e60b516df6d19205b351b17baa31f0b8dd73577e94a444c2321988b63a186b7a34bbc8dc1cde62d1ac70d77c3b3ce1dace58d71efb058c2a7e7dfd6a81f3534a7c97fe67f267307201cfdc5c6c30039eca044960a6c1a4c3a2f58d229fa05e244d0a1d32400cb4a91152b78e1e6fc34056aae8b468402a43f75c97ece04bb757a0a34862baac7b890e200b8d823fcbff0ba1a143bb7bdbfe98f0db0d35baf0f26f052a39b497210f95edec5b287c98123be43c29bb09a017512a64baade2421afe310553ce828a686fb8198876f5b9549147f0019332d78386a2a92f416cff5e142db61a7e87b7c74afe5654ec5c4bec7ad6c7ee4efa66f83242363af66b8401091a80cf7fa5a548a3f4f78e3eafa44a18d10660297638773d2b45698aae5e284506c3e9bec809cb96746e9d8c5d4535af81c2619838ef580f0368af5a2c4819811788b36ec14e5209451ecbe1208edb0277ac144c195a70ea11ef695d01d5cf1b4565a05790c45060f69df612e0280a3607d73c4b84ed274f630ee2f0961f9e568e3e6723082e5da846e81a14c548582d007f62a4a8b7b62f390cc12aafe3a4f2f510ab9287c533c533376b64da19a767183cf7b04b4d06d80dde110fb526d3d31d3442c3bdb78b5039b2ce82a490196184bcb29160facb0235708ecc61f7a6081aec132b505f514237259cd7714e55c05fc6cf5fe7b3d');
INSERT INTO public.resources VALUES (1, '6c36c85a-3bc5-47a8-8586-b4acfa8ca727', 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', 'deployed', '', true, false, 2, '\x01d34c498425902dc87a72942084ea5224f735aa278fbc6d195376338ba7be827a9998e2044654167088dd2ba3e02f592808059aca1f9647ae6ce6a1f907bec9cfc70bdc2a6d3b0233a15d01c756a11d306928a230d6c10819fb1d739ec118c4bf5d28c59dfe67cfedaa1f5ff742283d9becef14989ed57c15cbfd2139678b90cd549580d8cbff94a054ca88d25167b81c89e9cf3ff7ed64b234c233d311bf17cbbbd6b7f641678a0ebe868f138db14e44e15c2a11fd86920940e2d3c487e3d8b518db1629d2e739f86a66df1a5a95fc9f9685566d5c8b90e2f6dcf9da086e5bea73cfd7f8fa41dea020f2af8b78a67f96a971e12616f621f69b1c70bdd20666f982080301502b483bb16bbb9fae7afb95e4c3785267d7f08fa210e3d677fd1415b7970f6eec027bd8f30994f25b9f32be9faad019cdffddedd658bb14459996efbd3fd76c9aa68057b64e495d104b7af05ac4ba00a697a84ace57844eb72e5131c82414ada0ab171cdb6cca4421c41d0963c4c0497f07b043b6714eab496f7cb554356a0eb53450ed5b6d76dbc175fbb9cdf8d488bc0de28c736dc368a289ba8b973848390c54bf417331638d8cfadb4377d7867f24d2811cb38c5013afcff906d7b6291caa9b45f7f40b2c1cdaa07c53abf92f449b97e2bd3b9b98a03b3d9f4845c4f4d4f9b42537e43e37c1db036c5f6e130f50766802f648198586fa1decf3dc9d3b39a0d4716eec6ee91f632943b6f264f46d4e28d448c502fe4e8d117cfb4807f921c283c0b008bbf1d9a52e0eb37f6a780ba649c07cc8de00a60c04fe0a10fcb9b14ebeaacc6f8286f91fc9fe6c08e1f66a08c8a4aae5fb800fadb550997de3ef64aa6bb00e77c6a749d18a997a6ae561971b6dc72cdd6bc708f75c84b9c1e742ae47ffbc3a0e309f5390e81cb05922018f90e88cfa4e4e8dba78b40b79ec850a616d99db9452af8102264b10e5e85302ed4cc79e76bdb5b4bc5a274d117a38467d3a7656cf797fcd51d7aee8f3f7098bb142e6011aa63a993f5c46e9f264c82f73c73a4a0098bf70017622aed509c7a739a0279a8368ea8188a2e082dd1a232830dacf63a50863230f716eb2971b8d7776d8b8774cac96e7e335090dadfa523b20a52a2e0bd18f4f7c62efb61196ef6ad7dbcb3aded9c4701d41528b49133f960f089b2b8bff2a6b0ba7c7c46a92629e6ef1a84e059870f96c8002ba43b91f0f161fcbbf8ce107acbbf6dcd54c8ce26bca6a5890e68091c0487daccf230f4dae2ccfd70fa3f34f52f4c1263d1001f85506a881ab778579030e949080591fa6496b5f64531b47e68b6b7c543b19716a98259cd38513dacd0578507a846f0a734f4d112341c105f16cf9dbd725123c734a84b55bbe7f69015a4c3263aa2d4b891f6f69ce0300caf2b3e032fb7a065845699e7809d1f4d88dcf0d099841df0445cf7e0e0dc731ab9b91d72d5460e3d795a86bfe3f9eab246d9946111876ebb4498809b4dffbfcd61763f6114ce6e4b7616f3555554553b0a02b4bb03ffd9cc35795af29267c83b1115b9754c9b1ae07e0f660f409dd7b32deaeb737b67812f10ffbd94ce75e215d62aee1bf8aef712075595c5b55080aac484b3c9cec14b55af9db6f728e8e10607050e19d29de49e6d480e740f012fcef50fa0c572880db265922ed9f260b61bde131635bb5afa2740eecf6775a2a26758de7484d26727cb31cd1c9e795d5ca46f5242f3ca9fd2670780bd945daa7dc4236127d21355867bb0c1a1f438a66aa10e3b575aa90cb1212b2c3fc0d21d9eb421a210e483be801425229f3b59ee8f94eff9ad54956a5cfc712479195a19faec0ff07a3e62a0181bb31d473746bab573f09a243437cb60482a67e9c0cfed1792f5e07c5a41f34e0faf8973e1117a8391a0b6a1592c1ff534c1bb27d5bfd54391bf9b4d9a8c0a5e601ffaa300ff52d922bdc0c0156df67a0498fccc0258ef4ba532d92730284a36ac08c00c19e4c8f8285a3fb78ebaf196acbc0e46a9f42cb8b3e9700b2af0bf444ac79e85d16af39de356c1460db18f2415fde70a1cbb177fd51a9a62652d6f24a8a9b6ce263a79e2a113e924aedb5f802cbd01febaa9a29173956fdae93e0353088a605da2a8c3e376a9b51cb38e39d018a31dabd403b6c2f31583d');
INSERT INTO public.resources VALUES (1, '68236af2-652c-4e5b-b38b-2af4380719fd', 'terraform_data.after', '\x7465727261666f726d5f646174612e6166746572', 'terraform_data', 'default', 'deployed', '', true, false, 1, '\x0138e7ee74a039fadd91ae468b5a78ae46c22dcb4e1ba78b6f9c401448f5b59cd2834140c37f8a5912f9cf69f4c3dbe9c1a9cd6ff930c392399d4fce1fde6ab3491a57fa00eca5b53446cb74e1fe50b8a7774162ec0fd87d459da8d653d654c1b622c4393fc0701919eb35b3ee90e961c85344ac3ea9e23c37518d777a9006289f006b77ba1a373857fa750b61dee5cc6cf45e8bf8a6b33331968d06263a9cd0a856ac79795f0bf3ad3b013865482f0aa3e52a829bb37f7d00b704b4292db06a8bfffafcd211db8517504a8a32875b88f0e87ce7c7867df122a191b984cc2c2d4ba23df1b8d873042bf9e4b6a059ec37208b3d60bd6585d8a099b2aa314fc0234226e718845d0241c627f9ae89e6dbb2a1df8497ba16992cff6d6fc8f9600ebbdbb2e8a8e7e1f7acd032161565671d4442757a5aa9208c529cfed684929674032363f9059af66da00626e09485f620c51422df66e4e193fd052d390f6a84af23e3d12d383607c9977823ca6843920bcc9941643e277e932e2cd8a2d0f10987f4a76410c8c0a866de63e97d0ab5407d43966aa7a248c4399bf5c283ad9b0166545d4de562851da20f4c7e808c28d8f5c79cd4984713bb8b20b71720347da543c4ba8fb0600b269beebdf7d9235813c31d22c4f54eca1b556a8a48caaae477bbb49b56231a6a5bb4ee37975cdedba1bc70b4aaa3d060464956ca5e2d90388006aae4b30c93631f9c8821f882a729af36c0319ee31a667d2c117110ef8f93363fe40a3329b5b5acd2382030db10d780a056b97b2e94d0d309afc87b99c2c95d9a872094607147103be5478d3479c88da243808ed5b379d950edbb6b6eca631277cca20ebddee4b783a1e21fb2eca2c01b1cbb58e3de10d9cf47de0d9fd158e2ef483a5ab93cef35c2e9b41ea9c0a90dedfc74acfe7569edb7326e902f070461e04a043d0617d071fc5cd8adcd85b36677d9aa72dc0229fc0154b6d4fe427338b5ff837db45a6f3daed8d718bcc3a8a85bf732b044865960ea9020f6c29ec9ef299d1fbdcf450dc535a2038b14a6f86138401776d07cab07f7ae842e17d1ee6e7af92f92dd2a7b03f367c08320b8912ecae6dcc2e868b5acd5ac3c0a6a37d080114582b911b9186bb1b55a4364f57b1307c45b85b39df8bf4d08751b9d8c992772aba2b081d19a9ee888421d4bcf3615cc02038e220465157b6e935b28d93dc612f188e6165ac6016d9c61ce01181d3c9c808ae0d69a5dc137a3f6ea043e0a487e377a77885d9fa183e584ce5b43b419ee6533481273edf353881d109973554200ccf9662a90343783a693aa236a862410069d45d9ba0209c1c7');
INSERT INTO public.resources VALUES (1, '163659ac-644b-482b-bced-8f9cb041757a', 'terraform_data.account["shop.db"]', '\x7465727261666f726d5f646174612e6163636f756e745b002273686f702e6462225d', 'terraform_data', 'default', 'deployed', '', true, false, 1, '\x010e3d8747ffba61c92774246992da54bd106c7690312d3a5a527805e2067a54caee012c5804af843e1493312d653347f785f9ead1843490dc840333d6a1802c503e4ca9c3d7ea4138a4fdac970f5a225e6b0eb098014f28a572c67e6ca0dfe1b4ddb604ce7de1dbd2498ec8f252260b37ad015e13516819df7f6782242dbd701c5e2c009cfea0d14dc3b9996ddb3f11d648d0b7f7f5fbdcfaf33712de1b312eafeda6aa4534dd2ca7e0094025960d20b583d16b7e10266ae255577fae246b938dfbd1545f4688808774639eba7c11f39684a0f92bd85022914872e531271f85550b154a5ef3a864f9cf58a177809f5b7efcef39a9e1549d908732e377cff0b7e31ada78cdd28bf8c8cb20122d19f9a21554520a0b1c4b7e215414faac20e0d9d0f66040796090639ded2b318d43620ff10b63c3f66904f3b976e52e789a82004361801ada2c4741fee66e004a4c49d2944d3220dc4d1e5aa9cb0d9d3fbbe36dfdabfb5983312ba7f7f0dae9c3357a4a94caae76fad6c0fdb1c8be98c936ebfb2cbe4e72930b0d0eb2ec4e6b2fb95fb70bea94508ce649d69a2cee612df001359150ae443cd5f4a0955b55dc516b65bcf56e46dd4adc684d4ac50604d1eacaf52ec2d277fd3ea12990cbd84d3de4670a355e03b8191b2b0db80eee461a38b16a289ca4fe8178566f0a8ca60fb1979c469341faeb744a4cdf7c67ea8e24f0ab8c3acb5ac4e03aeb58369aef559a7354a0f660a4c5e17293f11b147debd02c08675ae4a68c302a861ec5ca0cd15dce967c12105173465c1007c4d7d4960a065d4f0018d75a059deede152b11f5503a726ff9cbd7ecb2d0035688f22858d3fa7e7e128fcee7b4dfc8ef5c1556b1ee2d0cdfabb656d5d6c8466e7cfd783869d2a1da443f2ff859276d5b1b34000e09e6d960a456e04d02573fecb8980b85e2ef7a1815094ff1069b29190f3b14d34f14503ec4845d924db8d03ab1cb19d26c993036fe843caec3054688b61cafa0717783bc331a0c764a0a3c00468d9686804bd80978428981609cf45f4f4fdba303428c0037e02349b3e4430f582b8bdb5db003a9b556dac4e26f57b8f29fef40e152f52c10e2ecb232b275f148498f0650aa5c6ac8a371959702d19b608c11e004069678c912ab9b156605b63dda0e6e1a8ea7c453f3fa3e4eeb6e1daac7cdfe02c481a123dfc24121869f200b4ddd1e505f9c1b91b789e6c898ad4684f779c88e96cf5158c83b1fdc25e328c80fc3eecd4f95393acf2c5b328d199bcfbd1a86ed70f0c4bed129015d');
INSERT INTO public.resources VALUES (1, '3698f406-c056-4a84-820a-fdacf7cde849', 'test_object.uncertain', '\x746573745f6f626a6563742e756e6365727461696e', 'test_object', 'default', 'uncertain', 'a create was cut off, so the object may or may not exist; look, then run `reeve resource resolve` with --import ID if it does, or --retry if not', true, false, 4, '\x019f320c99d8cce35da55e83b9837d4663891bf2a9f51bc0505b127060dc7fd21e97abf3630d78635768f71bd4a6c2b88b04899055b97ac918094910d69f7823a165a5d86ea223f4e533dbd8c889efb777fe120c6bbb0be396b884d248d6ac8f0cd571b549f6329b7ed9f3764e148cbb7d94934cc3199394338fae260a1b49527af56bbee3717a5ffd490fbe6399b8ac152fea1c352a98f89cedb08dc71cea662ef225c9a3c62612bb1c2a14a4b33000e15daffb10aa43913ff201560d049b91708fd1095bc19983d767965bb58dc77fe9489282d9e33b61bf01b68674c19e902beb8d194065af90b17f53463bacb3444ebede08322f069dcb7dbd3908f73219eeb8276eed7cab3d1e540f1da4cd99dec12baa579d4f7fbe463679e59ae57ea1e611093a8a677691a1322b17c142163afb82f3275d9d8c3fe08d7ac6ce9017e2514c106aa4a028c56e5400da6c2f27be2e05440d801cbec256f17a74f7bc9ffd651cae5b4a7f5de60549929c3e46c5543430506db2000529fffb8ab0582fb2261468adcf5cf81a209fda3b55b06cc81015f2c65d2181873b4c61c5bd4ac4aa771c120c7349ef3f2afa39ae0cd77e60fe444dfb76dfcb659aa22cd2daaf495f55d2b0c631322b8782e0f9c0da26b25128b473ed441ee9f89e73ce7fe8f75473ee913c468874431ab7c42bb98136ddfbbfac5209d4cf2697a6a20fb2c511d52ba50624f4d142b7bf892c8eb17f57e59da992392504fb360d8a38e2d4fd88213c0b525744bafecb8628e19a8963e0a0a167eba5cdd94384088402b4c08bce287d764d1c2a5e849aea22aad4483db2c2932af6da015c71734b7e78c325dae575493d68fad163704dcd32dce0d91dca08bf63628f89078435');
INSERT INTO public.resources VALUES (1, '4d350c89-3489-4b90-b260-8eefc63bc034', 'terraform_data.kept', '\x7465727261666f726d5f646174612e6b657074', 'terraform_data', 'default', 'orphaned', 'it left the configuration, and a removed block kept it', false, false, 1, '\x0119c90f7fcf21abada4019ea657b805b6533c7f287560056ed03e752d93fee8701c4daf8695c6c3e926da04424fac5a8d4b1b8ebfd12533507b6e2ad6afc317cba5730afcfdd842adda7d75377cff13bb23698e88147e3840c3f960e4806eba7d023b01888b9311606213d75b28f98a001d5df33bdd7c97805793ddcb0bc56752ed1364deaab37608b22ec3938d38eefd8e06c4038d51e03b70ee03abccc485d84dd0e2118afc165df19a46015db6304663f10419bca63107b00dd5b64c3940b4582d02f1ebbe64ce4bfc167c7f63b87ca3412a2adb6e1b5f3dafd869a38719666f0dbcf0287f3458be0b51210d202feaf8135989b4cbbd717581b736d7d83fc9fddbeb3fc817c9a4bfc8eb8c31cfab67547663b22f03dc566c4f1e7b4a97dd2cd8542c3df5da42847119f96b04ba2dabaf833c99120b41db977bbd944d644236a739538fef7896e00c67d465cbd25b5b164c2916e11633c81163ecb99ca79928c6ce28abf3e047896db5aadb7730dc144ec6e86e569f0e48cb4c306376a6fba77d0457699f7d33cc3b1afe6d09fff8af4c451d40ef63af44746b90a0e170414a3ce5387f93d4d2d163cb73c473412eb4a0715e595d445352287dfaed559b1b7ceefefb86a7f651f78f05e4ccf4bf77737575b54c7b9f2cae6f87b186b31e706846540faee482825c605894ad3a0837eb9b6ad569d25140150b8f070c84a1afeacd177c29fd5c9938beda8981493159ca03c13734ec2ba5cd0c2bd1dafc55f7ab1b237afc853dc6e73c10d04f65b6f96efbbb02370499a4486b0d8fc886cea730c229901ee2ac76fb573bbe506b035779f8049b00373213b742bdf549367d44aa909a42452eb75499ad5731b205b3f0865e1b4cbf18d175c5d5551def9c3c88dc6e639ebfb0393e363e0a1c81a4fadf4822c545a12b559363479a5ee6ab5766b24859a25146723c28167107e5228d582bda0fe79cd0bed95d0d74eb3c5a5897504c728c85cd3b5ee5c17dec62a596cdbe7db1e52d92c28a81b67bf0f5800bd2b6795014e1dd7729b6e216deef46ebae657ce7b129ef67d60c2ce68e22d71bc6c334f4a68c00cde28888457ab42c2cada0c812b2eb03125e52cbb8fb7e43a8e6df4129ddc99919e63e5b02dcfbf7a749f7e9bd02574efaf45ab3675cff9802ad2f50cb51a941');
INSERT INTO public.resources VALUES (1, 'aa07b944-211d-4441-9d8f-63f9b744a06d', 'test_object.tainted', '\x746573745f6f626a6563742e7461696e746564', 'test_object', 'default', 'failed', 'creating: Test provider: injected fault fail-partly', true, true, 5, '\x0176f50ae1855666c8a653c38757663736289369b0961dcf88c3f8f000c9514fe07c91d1231bd4765a34fc4699e2c4a72a2097c06ae1eacd314b7f253e54a9c18536d3d501810d8400f3932cd053ee8ba83bf122f64f04335e12af68e9d204fd879f771f9fa05cac5f1f1190e499233c818edae34efa0f46d2e30f9098f2fa66d72dcd945741ddab2e7f0b934b115c301bb0f59447be35b081ed537e4072e7a6cd95b8ec1843c78d5e7fd4c7330dbb3b3900b4bc0d4a9dd489950b0bda518bff7e26bbeb14aa7a026ba35081b8c15249f379925ff39ca05501c66d78d55f11807e0ebae22b1920a020984349027b90ad9a0104e1abdde112be3be36f959d87d72d859b20381065a7df4fe885fadb8b6dc97ab9988b65325569d22af79748be1db142a5e4c11be41ae9221771d3e337ad31b218e35badad1144b9dac3ae0f404a5e7443eed15eaaacedb0520fa09cc2d0165157bd183951beabbfe4dedd9770c300ebdbba2ded21b6bba8ad16a93ae9194a810a375a04c5e2323e1bad6d54a73f939e56d9643164e9515213a36f99e1629a7da7cd1a48c47f8006ac415ad6ca08814495be7c4caa2afe7f6fa35e1e004a54c7b6b4a356eff3be52fa74727b5f2fe06542554c6ec4cea1ef7fbaa9d471543dedb530a229d65a2b7c4c4183192dac2f3d9503caa94817f04af203167b272f836636dbd5a8e4445be870a91b6196843e7a7fcfd7d938262e9c72e6c9dbf6bead6b5eca5a53c96d189fbf884fe39e92ecc8bc59071a0e5de506af10a0ec4ff08c747a01a0f0a73380bf57cb99db167d11d456276ac8c8615cb8394a4e12704a8b0cfa77371a79e00cb938d5223ec1dc1f7ba086de590711436a8e4ef1fcd00b883868213a857867aef9332c5f74efebf8cad518ec1fdb0e61df0eec9b65ff5a55dab684bc9143382837abf52e7259b993497b95b4fafa016dfc0c754b2843a5700600eee13fe29c28ba4c57c212b2a34f7e37e4cf8db787fb306a248956ac80fb73bcff353e685a30634a542868c1ea26d797c1630f9a18cc2bc297fdd56247e6a97a4335588ebf56236771de2be49bbc102322d0118ebfd725e540de298d4eb60c34ba3164cffefc9173bd3b22e16a0a86b492a2f9f0d6164515cfa92c294cb076d5464b570916fcf8b0c28059d609d213b4b582e0bfd1b2459f76ee85362e119ae330ce7277010afc3ea1e8c7d45a436dea0ac1f412a609171cf161446af5e5ebdac0e6af1d50ad312e8c00bf0921855e3df1d9076f45a2e29e3fb953f92b7bb694d8c547c3c61d03e9222b6ad425e045c26433de338ea931205645698374ee6eec514a7cff9a319e9b6f038c53546c472b4a1e88770f3c1d618d5b586cea10935c18e40693523989cf0a2fd0b8fe003a62ae4875c325c6368370ac747e7f1ccbb51bea72e0295a44d7b3cf9cd7d165b1e1f2b2cedd1d29be8e226758473e6447947752eddb953901009f7852b59c52dddd2e8f1e333930abf81394eeae9d235b2c5b76ed84c88ba053d6e41b36a34bc770c9f82fd11be87f23632aef10c309a1e27bc89247d7342696e8f49cacd954828f83d389b3e55b1f54e4a7f42e9c972c2a68890fa45b762eb5a7afe0dfb8aac6d442be5111d6533c53f91866b9adfa2da284ddae96759d1a098b23603cfbac68ea2d1491af220b33342fdbc81f3c3c39fd15ebeb28dbbccb705c359cf2769d3d12b1067c80116b2290524af578eefdb6bd23cab38118849ff4830ac248f7fece16360be88ff1adf6a07d82d88992c7f66ba271f3bd574091b3652b3bed6487a18b847d69a636e91f2ac8d41ae7bd1cd5a89f20c288ec502d9795a16d762fe818413d20c7aa87773bf34cf15254cb3545058ab57227ec274c70fc20ccf18d5ec6bf9c45c1d85a775ce63c606f15c2660ca25beb216a9cab2565afb4807c177c522c511833a65fa49504934416777ef7c4819fe4dd2110913eb7d959acf3a829c0f807d46a83f79f03d949a67809286d30086e65e4a162f3dcd130879abaeb7ba258972cc8e7cb913cfd354e3c39311da40e931dfba908bfa4671190aa81cfa6cb2369ff6344ac83eba08d870246f9e8cf6208ff2f85c88e8283a9b82a8ebd0931002e8dcf3c4436e3b88234ddb89a51c7457812415d72e858882044b1cec9277219627ae81a5dd28c196f6b47794ae28e763f75f8f808d7817bde348f1ad6f9ceac0ea2afeb17040abbbe558a674696ee9ff4c2fce3bf1fd8f75fab67673c79d571795f9bd1c50bbd40ee0ce7f5108606a37e9209c7356bbcafc1a95d8f88a36057e9b906ef7fe91df7a3bdb239f666a51c');
INSERT INTO public.resources VALUES (1, '4511ad75-efd5-4705-bb58-994755b99161', 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', 'failed', 'destroying its old object failed: destroying: Test provider: injected fault fail', true, true, 5, '\x01bd933cac36d375b6541ee5447528314421a5ccfb2dd0d507b4590a32481d52261f8009bc4263e817db4a223748103ed865e7b0ce973e302ed955522a12502a17e69c06348dae7e276d6e32877f0e8ea92426d3c326700283fbc3dd96969fce439e608dae370015109ec35ce73441c3efedd0278413f38739151eef6dd2a18a214d4be09f6d8132675921efadf6aba54213bfd71aa213a762798e412889f427ef9d95bddb41b0d47ef4afb1cb873a0bfc5c1a268fbe3c73e426a6f79588ce0c6efd70dbebc25128e3d93ed707d26ab86e69b54a6d91d3e938ce072c8c0ab4ddca21e6c30ebb76aa27f2e098020f1ca1d1c2a5e04035f2862090e047b117bb649a7d60c21ff9d18fc2e7035b511f6f9dda4db700b801989af931b358adf750a389cef341f5a6738df31b1fbae720cc49e2b6a90cf105d95b44a4302e77a22ba5e9d44bfbe351b58c2c37bf46a510ff77ed250c585e3cecc3e817d819c0d9ac004dd2ca2c6c19947c3bdf218dddaec164392172369038277b510c2dcff64b600f23a1a65678415c2e6562fdcb135a2c6d909680418e827885128d1c38bf9ac216a5736d67fb2c3e557f2b973cf31f68c035a5876460eafa3dc39fbf55416f122b21539f95a2164f1ae6730a92c56ecce1d0ac021d0e244ef3621c971630bbab06f7c15ec8521dc68a8e89543b64e6cfec801447c0d416db60c106cceda48611857f323e499d1d1b43af8b1982aec1faa5c086662e372866ac52fd420da2c3f0049e1f556330509274b22129a35b9c7bca27d1f3b9e53cad3f923035bf976d9b434ec26bb0e2581013718c0c3a03f391788b38087fa1eb6902f8088bb218282a1fd2bed5d1e8d4d4c50f206ef2832333e90a6428ae3989e95efabe2621360f4a412e8d3732c156fccaee3b4dc4c16e42ca1b581aa8b9fb9d583a737d9a8504a5e3a405509b1f45d5351f8e6d06ec52811a487cfdcead8a6323cc873003161c9eb18dcaa100f1127acb93c86399e671a704888c44dea2ccee903624a0783c2d3cff23cb1fd9297f063c5994a0b227f8ae25644abd11a62a708fc6374a32bb6e8a6aca17194fa4ed438f5625f0d71d8f2bee3acf52f0c12103c68feca6ac37210e7769e242f4bf9b9ca244dd72e4595e5add9c21fe8c713672c3790331d09c9f4a666ed66e02da60eaf12e9197205a3fd4c6b6309cb77cb27691d9a00fa6c92677da482beca85beb0c414a970512676345c7ac9e2dd130f67924f9e31310f0ba5c5559ac0bd62d55e52c367bc4e6271078a9339d3a2fdfe22fd0ed287deed5d9e0b1b03d0a57b5cb93f5750573cabeea3cb282d5fe41fa714f5b1ec8fe1cb017e7ccd37b2897e31f9a810f449bc779aab64fa8b4c54dbea27baa2900d0cf71c8c5e04c1ad96e10f9ca302e8a772b849e88d11c56b96f9827354fa86a455afd83a88e6572816d73ad73cf0159694d6e199d51456dea6459d7723d05d4c0af449a0dec212e285dcb4dbca429b379c3285c27bcc66c20c8e7103155e5e9b3e91cfe112b6f4b17163f07e0f300164bacc96d58a1cd7b40e5e426c7e3c135fa36969b9ed53936efb0dff4e36a488fc16973475f5715dc9b20ed4cef21b02f1200dd8d22926303fa3ffa6c106677bfa56456c2d53767a804061b2c5fbb8cb5fc360a96f8dd2ec95fd709c6161bff43923eaea6305b36fd3c18b953d13a4d550feab55d7d37795bb0cdb0d4b847f044a4d90141a31deab21c4b0c0ea26be5d193c3f86006609984b5980b7c6fbf6e06b25fb23632838ce9da6f37226b76263eae16853afd482bb56638e2582bdffb3ea8be2ec4cbbdefdeb4acd57fb32b52bacf4d1bb5f502471ad60998877777f74e7f1b5ed69b81c6e5feac3cd94e9006ef969cd4c2203c7194245f44a478286d225f36c1ed54f2ce8f025aa2a41252d77850154c1d4d58800023cdf8394dc430053abf3a3b97a3a84912773a015c56ff79762d49ee11a161b0a668ddded1a4771e9f35a07d4dc491bca43f6ac5e493ed32af162d15c8e70a7cde4a5451dc4dccc6b8b35f6d36a6e447064a8db1852934f46e35ef1fe0e3ac2c28d5afc79a648225a9e7e9db034a55cf5d7b9270b5f8ba2729eb8b8ecbde6063bec21b7da46efb8a80a995756e3e43e8b5036b367a0c538ba6c1ffedb420ea441885318e490a8bd3e3f65531d1ebc2e36bbf8eb65e55cf32ba335d2d21dce2bd3a9aa76c2516255856c535c493c19be9b85e9b5b583923fcdf200db96f2ab22ccf35e7fb234aafd7fc61eabb57a5681b43356ffde6d7b64fbd611ef6c6b26f08f1191b6d18ffbd215bcc29f5616e224c50a404d533ac3a9239ee7fea5d31defde42527b6ebbe5091410bd1469440b900e2dccefececc45717ce7ec933b026241fea2bdf6261e0c88256bfdbaa3d6592681312d6f03e601bd292907bc50a8e2bd08d822cdcbb4b97d516f42750901a96b7ee7e821561fb370a5746727c80523300bbece8711d623032a523c558480ff084767fdc78a3463b738fe98c4b90dc43dd3c8a48c85216804ac5f599aa54307420d727f023b11267293a2242294fda643956835f484a84bf2f6d4d33e21792a674b9104791cbd6df1c292e9241a01f07f639f28380335f5feb9c7b5e1b72cb7fef9cc27bc0038e266a22002e16d7f3da7b010b7e0ec9ea31a8ae788997b8bff629ebab36be6de6ab6011dd637a6007548c5a59f68d0c960339f1a4b1d562ec0cf01975df2924fd460dfdaddb9dca8654533bbc62c027e7ce097902b183d783af2196d159798eab20092cbd14ba0bcc5b9fc3097eeb64ed4e4dd1e66d8c35926ffebdc32145b90226fc5815e357710e1821d1d3a12fb67cb7f455cd563cbc875bd742120f66e7e0c361132a24447c495edf3f466039b0982aa3996c349a35474e7f0f56585ae149e4f45e09cba09e4b8a86a0baa40aabec30be282213da57b81ece84a473efde8a4a449100e54deb5b3bb98ba42ff7f17a7507ebd7d6930b1933363bae81fd4172ef13944d615bcb3dbf8a739dbfb2bde288a7c2f975a561efed1ad8418b2161614dbee81e1e30c8b6e90df6f913b6c9762d39be19b5a58817101776fa332a6704abed027829b075b939908e4f042dc6cc37cd060755aa5e5d8bcbd38c9d60fce8bac2e62ea741110a63e76b8650c3f0b2c4c09b8a89c9a42999333fbb19c88c342dd98a5d43a5b9b838624e3b8d988e2c6576f19b670ca7bff20285dabaa3e264b5210a56b3bb167bcb65f30387700b6736ca313d6daab8dc4e94b7343c903d51f04df2b3b493ff9c5860848f086fb58da86c096f4583fbf3522bb5c4430a85cb237b84b7176e81c7bc8366ce3a5d9acf768f90f04e0ad96649e642c192081628f350c864f9614da38f1e4971a47e8401bc30d318a53f9dd07089163934840e09beade5a9bf4dee97191963b18a347c6ae09d0ab35ad79a8e36890272a1cfb256d6087fb8722fc487d636c23f55919e7324bba438bb01ce110cac3e0253c9cc367263751af38b32a7cd80f6182112727bbb3581e886809af6cd6d47d768b2cc5ef7f83d608ff440a6c5eca016451d8bf4fde7a77b33d3ba72c785563e9e2f50c8194227da60c6d67634a63bea8a8cdf8eac8e42431a3ad696278fe329cfe5717286142487ac11d574082c096d715a974c0f3f773704369ca0d79de7fe3f013762085e0216fe79c19138bf587b22e6695c90a99c41b5c00ef43d3b3337a7abfec98813895db38e550f3b0d72040af2df679514bab23abcf78059477e6b495af07c51b4a57f66b234e7ba19523893cdc9cd86d561bbf82aed0f7a67d2c2e774966c355067efe7e0bcc8c8691571e7aba661d279d3d71c43179c8357d04d46b9d50488b7a37fd1acf5c3549a5681fd51f18d9779167eebe534151c19651685959b2770ac17bb239a7fca42f5f04a5d20cb0');
INSERT INTO public.resources VALUES (3, '9a3ef9d8-3ef7-423c-a627-090f9c38c66b', 'null_resource.adopted', '\x6e756c6c5f7265736f757263652e61646f70746564', 'null_resource', 'default', 'pending', 'it was imported, and nothing is done with it before the next release', false, false, 0, '\x019997541edb76dbeb50ac1d12504cba466335a78dadc77337c4fafce8141358fb08d86e58170daa853c19a56ef324a1d3656128b51cc862892f0785256a1eb71bd8c968b246da09cf1e2c192b371ad7339ad398258468b0f4a9200990049f6e65c66298587446ed133aff5fb4683b2df86a8e336c7a85bc1e56d19afdb8e8123671a062b5798f8a9ae3c61d018aa8b54b0ad102bf123d2250decedde3020117bc5e5b4ccdd0dbb20008b193941233659a0204d07f38457b656af344cdf67c776c33f751535f11571db6127b633e9fd0664fcf7721a2449ff73213d7a00214ff865b98ad4403b498ab1b29e32aa8c23daa5f40f2ca35c087f920c7ab8947717bc13e90d970d4a7928370983389ec1d65ee472af79768e276eb73ee3c235cb8c4b198793173b028cecdbc1fd6f691f45e2ce27c1f8c2344b0fc6b55ec75e1abfe8f46b25071c480b745524fb252318d8d704a94f9ca5d8e8dde17c643908af44c5394effde3e20ebd089a587744463d6cb078973d83288e08487a65f610e8830dbe78991d5d853f77b8d844710d6516d89c4d1e648552d7e1af769b8e34c5daa057795b759366cadec5f44a9aa604bd2575fce80b33644958a07f0a0929a08a16029adf5a767755313273dbb4b35488653fbde00224fb4882c65fb300c054640a7cbf171f8245e4e8787657263a5090a5aa50ab4bb1ddc1b8802b57c20c5fba58992aae0e0fcdbebab4100581015268827331732e54a11a2e9aff5159d51056019052a74d12d75e26adc01aa20281a22f7160bf8b1a331445b3ccc4fb22ac75946ac75de2a11c695ff7d74de2b37eb834bc68554d8cca097a3633203307f74319a822df6c0b5819e4b2e50f40039b039cc8a8decd812b93dff7603628ddec942af93cbfcaf68583');
INSERT INTO public.resources VALUES (4, '43c7898e-ce3c-4bd1-8d50-b39aad118910', 'test_object.cut_off', '\x746573745f6f626a6563742e6375745f6f6666', 'test_object', 'default', 'deploying', 'agent default is deploying it', true, false, 1, '\x017e59e94b883d47ba2caff6c0cf1899f6bae1a0d04be88453a72098f26d78c2eac91522e7b8c8f9f6cb9656e483524387099c47beb8efdbb6d49e969955354c33dc92a94cde2440128d79a0892025563f8109f9f216403a97c60d514945e47a81797659451e7fc70552d9f732e7af784b43291464f02ca458d6d18b2baa3658fac116b79101f29a7cf571a6a3b99cdb51f2b2141add36276551258628ae22dc0a52a6d18f10f0b08cdb46e6a66981326e9fda51322c6049b79b8fcb8b7d53f4a6c4c873c10ee837c1de83cadd327e535b98b1183f2448f3bdf7672ab556a109ae369e41c243f4cfc0928537c84fd726ecff4b82c5c99dc857e77dc49125887ece31c19d1697e9b1c742a3dcf64be87fc4cc7ac315028b12ba8e56263646fd21b5e31842f7ccbd715549d11812bd4eab44cef07e12122217197d6aaf64570f07521d0fb51cb126af18ecbbd2582078672221fdc42db92414ac0de17f369a65696a5bf9ed0cd50aff046590d6640c80a2d427dd3ebc31719109528f301dcd778de666ab7bc85432620d002998baa7e5504d4503936d6b3bab23314db0e9b25c54f3a0de3bc26da4a147e97bf628a2e30db592f994ca6ed7021662f59da97ea80036c4569acb29ac45ad13cd566b4d1a5b5f94bfd907096ff320f88e9e585a4258f7b5247130c7897a1f25d7b0fbe7683430d4df53186eb8ea9d4668f3a9968a21f590690dd72bfba93d9e84e3bfb4a6e45a85aa708623bfe4a165e84177622c78a8af8536ffe55c83264667e367aedba51808a224b00087fd6826866ad0dbb800170134506ffc7ca2e1ed09fba267e9b9ef9df168268919e840a842212dc465a21a63b9acb0cfce6df315ad00aa44fef86605ce5cdd7fa99847c7b06d2cc77108e9244b6382d0396fd076ad33b03ceb62e4d68dadaf9fbc5552dd82cb5e2ce0223cb719980fd8705c8703f1fcf0897f51e7f8dc0caf540bcfc8017c47b420245813bfcb118fc4438abd45d36ef84b99881bf1c52f17d967782020d902f74660b14d7e6cc13ab4c9f6841be4e8b6e6ef0dca6663ca66dff10a281efe3d330597cc4d41a77abefb8e273cbd09530a5b8a9f4daa779679b8da8d495c27f62def1c2ff446e20c58e5856b6eb808707d0fc2015c9408dcd03cf8ee1135797356d140c37e279241aac929f35e2c4606461ec0d69ccf6ad5c9cdc86bd536d859b49dcddc20304e2fe73a5e7ed57f68541fe1a3c287a5e914aafdecac9fe14e14f00dc218571a7ae89c2759297ade74c91902b27b817fa6b0025d513589430dda3a4e76c43cc911a78420fbf5d50dcd54fec470d5fb749e72851918cab513fbc5a2fd5c348135bc7766721a39d7fa1c19fcb6273e4a93b0bdca913e157c56a83231b87c053a89a27c22a888658ad41699d355b5d5a55b8b93a7d198c420527c9d9a15bd18f2890936ba160398d7aeba4b1ba05b4adb5e501151dcd86dd5eb77f960958ca32f9c96edb9cf0b3374d3e2728b4629286f86d05c2befe87bf623df681ddc74d18bee6124761cac8a9b66da20c33a08dd5f0db6e488b75ccc8be48aeb2a73df1a5b5840e3ec69c1fdf98e7929ac3bb8c9a751aac7e2c8a5ae3e41a92e1043593e10388055013bd33855d5611d4bab1600647d31980cccb7fbb48a8ca1ee365546cc3ff6a10f2e81691868ad7dbaeacbf29791460f5ea0c5032edf1238d30e0fad21ec2ad7e984cd20e41d7dc801c63f5968d3a9156b76505757747b7c40fb64b09ba6b2d2a417ed0a4b1da2e1edc8e135fd3c3b48cdfa52ff9e514f9a54cafa25e975e41e77cff223341a93c41d49068856b71c8aedd9757fc4d1b569f6d57066c98f2d334edfb1a656b5d445a3b6c9d623ce7f9251d046fad202f4c2dc35e916147f04b401cfd521e3ea40ef2b232a49ba28af51c5268c580dea1d54a4647b7f9e247d37ec6d32b89192ffac891affe1d38dac85b76813cfb547cd05207cb6b3e60b5e8a9bcef4ce665c9a6a8ad8a11c7e15e9c284d1ae4e25d6d2c182aeeb6786bec3d7d077b2ce14ffac8a8927ecdc78da353b1a77c3a91ca27491323b4c6e080b1f3fce76264dbc0d5b7641f55863895dfd549fcf2ff33e531a405dd113086af2538a5523159fd51ef21b3ec72700d02eac6d4cf678d659ae67fc607973599b2615c2c68064d21b2c6631422a0a54a5f8aded30181c9019572ec1fe62901851adb915a9f6c243ec5f94e2c1cd62279ebc4b07825d1a644279346a98206efbdd0ca91b44');
INSERT INTO public.resources VALUES (4, 'c537f834-5121-4d74-b3a4-94d35cb9f427', 'test_object.unreported', '\x746573745f6f626a6563742e756e7265706f72746564', 'test_object', 'default', 'deploying', 'agent default is deploying it', true, false, 1, '\x01dc92f43323abe7ce1b542d3bbdc8409040ac864bf9837ce42ab0d302e2e2dc8105d096214477fc6a3ce58d1fff6e05ae49f13f63e960b914c13339eeb1bfb91fae6a6db46deff4e999c1a7edc008a48288f6d20721a8d239725e1617a0b68db1e4d0806f813186bc98c570af33951b043571e47e3eb9ff0ccfd0e301eb5780b696ed41b23a8427cf1ae3086ee9df017659ffa847ea21bfb6193dfae4c6e1bacb7d99ef083cbc2ffa9d78c21770924e6f322d5a052e03c6cf60112d8bf4374e437560de0a9acca926c9be5dfe1b1ec7449029f1cb7abfd6e9799b4f651883b8004dadd2c382cfabc23e9f6f0444e1856df02851c61e976b9d7d3366086ae46fea4dbd6bc6ea874f0475a0a2ce93fda58226aa9a91fe2cb096cecad42188e0333e9c9e74288cb4445ff4b0d5ce110c0ef155d3c34cd97297509720fd2ca80f37a38feb1e88763fd5c66f44e9ab12d0610593395bab7e69ec8fbf0877c2ded631e1b0d2d2173899bbf1ca7332552e9e7fecd06e522c0b096e778afc854ba4661b73a8949edfe92b6dc7ec318eb5d10615bd7cf9814ff62ebe3251ff3bb2a4a144acb4e2b7a4f38efe535499c1f5e5d5130d208859b75bf9ec8a393ca2a00f3808a3e225b5c7c2c7f1c1ae092cadf538d76b7c843c0255f26b1f108fc4f2311e140a9744f2b75e6174d65d54e4a6942b9936c1ee49d6b95251e77abc88668cfc16bee36b1eb7b52fccf14a3e23c2ea14842cdf260fef7695093a29a9e9b09ba261374acc994c3adc3db395c2a6ae13ebbdfe3cc2eca6023b875099b06b9bac1a1ac94fd369a0546351dd1cb2605e686d7e685e33c5abdded6cb39d822d98328b744ec87d083ddf5d40599d5136375b3000444af6497e44efbbac9dd6ab4e8801bc2330f589aec1d9f4eb939e1dddbe6780aec1b37cf4dd4d050843c6f3fdfac8c0dd6fded4f1c47378a75f519ad5f966fafa68afd7672f0749389c82619b69d66a4f7a2a7aeee5c0a8326944aff7b467c38ae61473d792388667d465a7d9912187b1303a044f9591617c7e78f6980e2ae836f8b7ae0907754e618d042ad37ccd9a41c9a75b38e6c5577ca3340daae99600be11789de2722995e1df60606dde8280f884a0c20edcceab33a5495b97484f5022146163d38308c6c2896f01781daf4441258d5adc5d4bbbb939fcabb904a7a7ab777a51a90b51b92c22f930391b6d942bf7eb4efae6d5aca33f5d4240046d0a33bbad18b5236ac70646f631f0de137ae19a42237b36e0478b530a52f6c280c8297737923ba442c5d6d253c25c0226ab4cde06d2f72fede569c7dc61ea41fe08c1ab1b38fb5dff06d8a3eab9f4cbfee522e8e1ab15418fcb1cae8c26690e001b435851406f9e132d7fac836c9142af1331a8191a0bfd1c31280ab5c4de67a3e654dec1d86819ec8aaf702cc804c4554d13314aab72eca3152dd0d84ebcb70f564aa4a0f881cead2bdb964ee61107c5c515423b37c75b332a7425858a4d43105099d3f4c681cf018bf03c406ceda3a5a6ffaedc428317a606b9e405a87d94d3d7a6dde56af01a35635bda125054d0add90449247b8e7475bb0e6457a2d1d5e1661dbb00ee924a510ac94718f3535f890315a3a28230c83b3feb1ac056df0451633eac58136660cad4aef8973b083982816adfcd2784e58ca4714fbc76c2b1e46bdb7649a5ae51796d58a972a22aec00ce1fd7791ee12ad8851ce79e81610ab9e03d8ba4d732029e3b80eeab4cda0052e9591cf9db5aaefa6ad39fa4f2633968b5243d2cb7821a18aa14b8242e47ba9d2e6e88723b26cc2ac3cdb07aa123b5308293685984028385fa584a398fad822ccdb8352a64c74c663ffaccff5e2b8250ca78c7789d243cb3c3d9d4e33cebc2bc3c53987e82d8f3e1a2c476a207eb8d3eb6b019e022b8bc75106b3028c6c1ef032271bd914600f968fc01f40a9c120c405cc079e035cbc646872ea0e232fbbe2397aba7b4666f3df0e6a0d6d481925bb9be600362a2720e5efdde3de7f2d989cac97af34e6fd745b87ccbe4fc40677fc319354769d11956432c744a7e8846eecac790e75c47c054566d2125f3216ea611f10d1cc34a021ea7e3399adca78c2f5b7a272190ea72a122b6095eff6596e0284072c3757ab6ec0ad20a48a66b449da44be98eab3bde7a73139ecd92f33870086a842108cefcf64439ac97003c64b31ad126fa86191067cf6f3033552960fbad617d0f708e38810e0eae3a421ab781041a31a08f1fbeee2df88fada05f3131bc');


--
-- Data for Name: terms; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.terms VALUES (1, 0, 'c1960b95-d705-488e-bd5a-6b29a0169c88');
INSERT INTO public.terms VALUES (2, 0, 'ef2b8596-7045-4550-9379-e1afcd707c67');
INSERT INTO public.terms VALUES (3, 0, '7bcef86f-9b01-4d09-a20d-a387269eace6');
INSERT INTO public.terms VALUES (4, 0, '13b34efa-dc84-47b0-bb54-f002e57f477a');


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.users VALUES ('admin', '2026-12-25 13:34:27.234194+00');
INSERT INTO public.users VALUES ('owner', '2026-12-25 13:34:30.39299+00');
INSERT INTO public.users VALUES ('pipeline', '2026-12-25 13:34:30.507007+00');


--
-- Data for Name: versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.versions VALUES (1, 'b4d69af6-3536-41ec-b220-1a7cbba450dc', 3, 1, 'host_directory.www', '\x686f73745f6469726563746f72792e777777', 'host_directory', 'default', '2026-12-25 13:34:27.932203+00', '0cccd106-a342-4d0e-95e9-0fa5fdf5c47b', '\x01d634cfa0543d0ee45e571599a10bd6d0378c3fca4e7b793411627c77a47a1760388ba322a2f8270c543ea4497304ef6f8aba0cc4df6e6cac066e71090c80d65495d3a44ef6af00eca0db5103ffb3c11241a568eade6774645ac4bcd84fc2c9ff4c2029f61171b39122c22f04dcabd38ff66048cbc678cf154f23adeac0b057d74b7a071fa297b2cb9013ba7dd081f3be8e2908367a77c26c0780de774ca6f4653a04fe89adf5005e97f1f2b9c03efe90c0f429de854fe9c555cd7ae8743ec0265c3a0fae817176c25bfec457ca6700f644e7e8bab0690bda411fce76d0622380911f0e362e09ae359b5426469353ea008bd869eb583f4fff35e618432a8d34d38e3f4ae7674b5c3b');
INSERT INTO public.versions VALUES (1, '68236af2-652c-4e5b-b38b-2af4380719fd', 3, 1, 'terraform_data.before', '\x7465727261666f726d5f646174612e6265666f7265', 'terraform_data', 'default', '2026-12-25 13:34:27.932203+00', 'a11eaad5-d7c8-4082-a5c9-3501f54de54b', '\x01a07bcf12d6e4fd4cce4a123c04e7dcd668232905bdf24e8b841f6e1ef990dd5429489403972fe3b01731b17b28a4ee737323ebc168f5778963881fed869eb5aa00b7dc5d5539be822e891eb063d5cbac2da64a7653aba2c8a11b19797767439672cc9d0031a8d85f33812cfc0e94d053bb440dc8412972ac8eda3004ada93c850d35beafccd344fc143670d298d7a87984f0554d2b1b52771aba939acfd0f55ae128535cfd94049ac9a1846c94a46a9db89bab62d476bdf3ee2719ce30adb6f9edf48c322fba68242fe683e104a92929b4d266e78ad1bddde6d88a0ddf75479247715796bc4a8bd61dbcf639cf12e8ffd1317453f7fc0a66d15b0fd37c574f260e470f47144c9b611ae3e4ae45a281a7c3879f2315ebba42be725bbe6f88b1dcc6b7f5040b8858e0de80c271a2bc2218fcd2012c473aec628d11a90c87f761c0e55d4149a9e7df8454302a96b115854ac86b9d4ccf83e23d10f6679a59e2471413fada6d56eca5957268c34f290ef1302896774da81fee49a3d32587377ddfd8b9145eb958881d75c218fd0cda6ff8e9793063ee0ed5b2df02');
INSERT INTO public.versions VALUES (1, '32480326-6516-4758-a8f8-df82f7750d0f', 3, 1, 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', '2026-12-25 13:34:27.932203+00', 'becc498d-991f-40f4-ba6b-f4bc2b203ac1', '\x012a8e62e842cba2b94b8f6beebda190097fbbefc45449413e4905d94a813bfeb28d0b141c32913f64d6ce62079157a7f5be129e20b54007ee271ae0ad06d9601bb0575bb4e397b674fa756606dbae5a2a9820c42c67c81ac6b6e7e550dd139c15e9c6fc70d221ad36c0e71f077ae6b77e7d14904cf5d868b86e2a7435648d8202096adf5f521649c89f35352b0318c577cc9ff6231915ba5aa56f28bcd5a1ebc1a9ebddaca46763938df25a0fc332b7e02256e2259ef3ab7f40e60714819d2063d3985341178cfaa6037e80ebf41869dd6903747474dd178571aab08fb98f8304ee09f6263096679773976203112d69012ac741855296c82dcc6fc61489b4ab43fb3d7af1a8a533df0abf191d28628eaf88');
INSERT INTO public.versions VALUES (1, '4d350c89-3489-4b90-b260-8eefc63bc034', 3, 1, 'terraform_data.kept', '\x7465727261666f726d5f646174612e6b657074', 'terraform_data', 'default', '2026-12-25 13:34:27.932203+00', 'e2587b1b-32cb-483c-845e-e0a7e8b4da49', '\x018842fd367ff8992b350d533bfe0cd657774a5c1c419f634688a2685ff22f7534de490f1cf5cd336cacfd31f56e7a02cf041cc5ffa5c7e21b5dfc05a168d2dedd4508eecf405245f8d6d38253dddc25b95d8f161c8beb4cc3bebe9b7d223428abbc7344435a9393c60d93d6f5edb9f50a0cd7f4c3087acea1f0d49a5915a171d3bd265aa2270fb1c6cc3e48af558fcb0750eb091fa8416c41f09ec791a974ea2bceb8347a26ea8787f305f71cb82b3971113d4a8a10980b269fcb128688457302eef83913f567cd24023ef2c52334912e394c0c54929c57ee52eaa0f95a9994dd6cff90ef4ee863067e581c097d8d1ddcf08b2b024735ce57ee82c3ee491aff43328aabf34b6addc6f46c77b52bd3137035');
INSERT INTO public.versions VALUES (1, '7ddaf82f-e121-44b3-9c09-c6d9e086069e', 4, 1, 'module.page["café"].host_file.this', '\x6d6f64756c652e706167655b0022636166c3a9225d2e686f73745f66696c652e74686973', 'host_file', 'default', '2026-12-25 13:34:28.021387+00', 'aea917a7-cf5b-441b-9ca7-3c9e1338b850', '\x01af8e3323818d523f70edb1849ff6bf5d1206a1ddb3640927a9abab1b657743350b546fd0daf905aed4ff9b7779a6cdaa8cfaf2a6f11bf266359ca39e4f4de70f515d005d50663074ff2a434f646e76c34a5e1979019654efa3bdc27853502ed92a5eff2098baf604f0db2c9befb48ba57716914e05663652f066c83f4c2e3009f9c8182566eef8491272867d19038938b621e33eaf550d8375937e3e7df8d0341e49ab735f3ed3931f84cfc64c4f44a1e471d8863cef1c856510f94d82fd78351bc57fcfbf4c536ced33d6811b61e97dc1693c1a9a3c6d3d8e1c7e59eaeecae8d31dee2434d53fd22dc6aed9d0811f8ce26a146931cfbf40043a6ba9c8639d08e89ed8341db1a300e5d66087215b6c5817f3c2034b48df7a7e2d75e32466b1f959c7d51928aa2b19fc0c9ef5cac93d779a804f17080a66737ca637b2712247c51e0cb1727eb19ebb886d560d5d23f67264763a2fd3216a27fd34db348e8985b10b876d7eb593e52d2b9af3a10061da9ff51bb0fa874b88d7c4f2e42e3c97418bbf0dee6b6384c609be120e397904a267e694e2d997dfe3327e12c43c3bec836ded86131a03f99a2fabc769aea516c03584b7f4d9aa9f9bccf56a84a50dc5c93aba8b190ca981ce0370bf8a65ab5ce1ee7c5482534f23824117dfe1fc52687af3ad7dd62fff9341060befbcaede13dfeaa979a5e4eb8b557c896d026c49efaf2f31be2e6a7a729f5c83fd9b94b7ade8a4d95a170160258a3ac028a209895db3924df3bdf816108628fb226a8a80ad1cfc8001429e99da5883fadb5ec9ffab1becb171607784ca5674bbc8399b5ba03bdfea364bceac5f4482a1f404392d1d72d0bcd7f06aba2cfa62ae9263b062b26babf34257317c4cc75b0a6d4fac5458e42e77ffd9eea3addd853c5a54466666bcac16301d3a4a6b6f9191a594557d43f6ac1565b6a5666293db7b5364eb6eeb241c278d36292e13648982df7d9e');
INSERT INTO public.versions VALUES (1, '6c36c85a-3bc5-47a8-8586-b4acfa8ca727', 4, 1, 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', '2026-12-25 13:34:28.021387+00', '44e3517f-caec-40cb-af81-ec210d0e03bd', '\x0178898584022ae801c6463e1cef9d98c708d3748ffaf2de2187255ae8c8b665234d19a19f5c70e9ee930586ac74af810506791071cfd4f5ce47a0190ab384b44a1146fe0fdab0075de182e3b33090fe7ab22713694544a6ffb1c5d8ec08937102ccd9d9744d8796bbf88bef58e25badb157cab8c93c3c055f1c0d9562fcb9c7059bce4125e3f813e12d85d9a809d42124d8cf651733d8eee7a921788d8ed8f2f2304a89db368d815808da7a34af4762afdd514ac66a16e8b88c4c00d009aef3ce2e57ee5609ae65e0cafd05d8ed3e16baaf77508ee3911043bdb552c76548f83fa8adc782da2f69d0e66683ad479af43c7958e1980eb564f8af3b4eb219c9a07a03f5fd6c58536a65b95371e08cfd62d366b6638afa264d226c632c62238883c7263fa69d8be00c4cfc1c46d55ebc8fd005102fedd32fdfe9b5bf342ac786c3e19589fcde08ad420361242a5ffc4ab841668f78ea96129a7edee14a27f965983a4cda1dbd842a72fcf61a4dd22beb8344b73f1e8e0bab5ad75016875b29cb04fb915a714c5aa0cb63f2585c00d8501cda14e5aaaa5e82483dc00ed631ed32922e1156d8278555547a979eadc5a6f5187c984294618a40c5bee27eda88fa77cde27e66222638fd13dcf6835bda188fa35c8c6eae84dd065c63a6873b4f5142fd448591bf7b0f4a88c1aaf4e220d55ca388fde09c8b27d1bc005549173fbd909716b3eeed5d5d713f8825e42f5fb24a4ab9178cbf0db5a8c4706d10e543388bf1663970b5c57e18cde5f985899cc30b22f50eb6ddf8c89ed91796c2e87e27fec12b7f8d33a4eaeb3272717ab0c4610ded9448b649c2a099212fd0752d638091d6c61a042c897ae9a7f347f961470d1583fbfe1f7fdc2ef2fec3aaa6d4c662c431d71efec1566c9575f33c819077ebbbce527782c9a6e2bcea2eee5f4c2323016206ac8cc559d1107edb44bd6634fbaec47db0b4e4bed6c47006af681dd157b3ca3db03f2acabe078fd35b754d318bc18e5c4efd623e6635f8446a3a723c153c4ea6489d75078538a6cf91a1b68a8a4b9b91fa8f26394d23f9c08a0ff58990119fe9715e029211c4b8b74d36dcfbf5de0f6754d6989d0a10f7f61d68f1811d6c848073c2fc63fa8e7886c85a3664f4049a00c21f0f29b64be44583ded246003364');
INSERT INTO public.versions VALUES (1, '4511ad75-efd5-4705-bb58-994755b99161', 4, 1, 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', '2026-12-25 13:34:28.021387+00', '93d7c77e-6d1a-459e-b658-9cca64f5f192', '\x0160b6248b61c3ebf2659dd0649ec8bfc296e765eeb4b06cdd8b78713be67a61de437aa4d459142edcfbaa8fc0b6fd451b12e78c01c5dffec1394b6cede7e5f800a57c67bc15b23c656a167239fbb04ae5803bad73cae2769fca77fa243ce665c077e469890fa472618230f0a16f008ff527f794da5a902071e6bf07c832af2395f3e999846073a5725acc2107261ca541b3929f923347b55ee80cb630d2c90101337b475f62cee511e769531aa64753cb115361b90d24a3a08eb13461d9241dd20908a8c3569a19e53804438a7dc0e37fd5f276fc033b5eaec387db5054b2f639713f4cd396a7f37eb2ef5c1ed1722988e948fc7a62ff6afac303f49e72bdd1b90a2d4587eb9a996f3f6f03098823945fa0052f40d923754d42b846c37e72af399b04b6eca3641ff5885d5557d73571728ab8fb4b1cb4236e018ad072ee948af71f72c5285bc0f89c4a86eb2bdd7f7769ea184a8eafcccc71d4dfe795f5a8003281af8c36aad25c2682b12f7c8ecb3a9d8882e8a2a197e7b5954b465cafd43c2802385b8619f8e062aa7d815cae1f1a7e158c0430079cfc73f27844e504362d52b68a611ee0c20fc0ed9c913809a13245a601526912a75264d771ef4243e611d7ff9b154367c4dbfa1d58d9d2433a0dc7185eec21846820f57b156f4029535c8e4ee758e002f0965fbd8b65c61511d7f09d338592c6782830403d8da49f856a191242c099b32a9e8d71309392392dce33b1f5295731c8e10fe4410557949829e7b8fc28e2ccc918e3bc9942b0cb09480ec4b6d07e80e9c7cbf570a6e0c99fd9cccd1fa8abfc6a871419a121cfe1811634c563ddfc3a4bd17acb79698e425b4ba13e21fdefcc92baf54833dadca367ecf7751114cc73e24dca104431ba2d537ea574ddfdfa0a75f229d31f24b78c78c6238bcf84c416889ecc70fcd90b9c1057ea93ecc18e4e9b91060313f3ce5e637133220559263d5852109c04daeb002da280149fb77793b7e58c54e9a57255e20088028f655646a569');
INSERT INTO public.versions VALUES (1, '150151c9-8eab-4967-a3e5-753a7b732177', 5, 1, 'host_exec.greet', '\x686f73745f657865632e6772656574', 'host_exec', 'default', '2026-12-25 13:34:28.134379+00', '70fe6d3c-85ca-4b7d-b12c-d6c4aebcbd1c', '\x013780d067e7f98650c7f0e460ae9c53c095e70efdef0bd134aefb5dca715d2c8bf883c859755ae7439c9c83084aa19538fa9e448b4d0e00c124f08e5f59281e52c8e3fdda91a96b44ff8299a7aa67e3dadb8aa9fdd31010fdac6d69c1b41927f57cd77da777080f1d17b1d7661597df2cf265e32da104bfd6852ba9831411790140901377417f4f96defb7dab033868379ad35c58c54920fd7ce332a00c953f9b400b3bbabc4b19c0f3c9388ded2635359b17da0bf50a2a020f8e7a45b45471dd902bf4585f7f3e4006e4f1879d8718a1e3ae2911d4af41fe13e4c55ac70ff7b7f10f1b781eda4f781265985b32493983da137eac2280310499e0841f66d097665be97fe3509e98a1832a19ff96a2533872d1ddf9fe1c3e0b0cbcd2987b43132b911e47180ca1e3292165f7b6292eb6bc142884db0fa74931b69512ad300aa984dd8d8fc86014e7f9ba009e77fd0b31f96983b22f7feb4567b10793f3e55efc169df81f1cfd95fee2980cd87c905593a28bd8d11f140c6756851041f834a0b92ae1bf938b24238108665c7d4983a390db3e7836406aa2ef6c7ee7c94d728b0e0e7bfc31f29ae092d42b36688db60b09482e58f1a0cb91d8140ac217ac535b3afe9e8518a2ab216981e197a65572c8deb06991c3382c0d07fda56bf98d3eeb173a733c3bf190c7ea01fb97e1c4c90abd330de5fc04');
INSERT INTO public.versions VALUES (1, 'a349ece8-bb99-41fd-baf6-24940a3b9cee', 6, 1, 'host_process.sleeper', '\x686f73745f70726f636573732e736c6565706572', 'host_process', 'default', '2026-12-25 13:34:28.180613+00', '1f398b32-289e-4746-8153-6771fa3e7c47', '\x01e37ac10b50d839378ca1b99dfbbb3c9660c89ee5b46865aee08f0e6f703fbf4bdd020ede397aa91a34a1cd8ed946f8ab5eefb81e7a699f93b9a8750ac4dc2aff81d56bb7c84001bc37652867e4b0c0acf3feb6979076913e1111b982370111f405c4acddb94253e3093a92f8891f2074006d08e218b1f1f004c0e512a0a91353f238de26c2189b3d809aaf5416e19372f68b9094e3463e362599421fa6c3e2332f2c06d99f4216506d20cecc239531fdc70acd3bb3ea47b77ab6e908c311b652b5e2073c23e7c04d5fd534d1168468f274067a44ce50f76db07165052a0450df614e925d362e4f2b313c7fc661275f34a5f47d0cb4247f02c8138e476a9291c60a742bbd3fc86efa8518d530d8b746db5c6498f5467ab8821338ebb34aff0f75f809fc0c6f10d300cd38b2d66bc6274dd4df9fba3c4384a1acaca920ced28f1cb1c4261453f9b46473aea30378e17492d080e2c005c31e2441dc269020ec6e60d96d607fef0206df9da2beb436ab95a3899dd630981654b2c2a8ed783a53b1afc3295f142ea4b7188035e04053bd39f7bbb672f1355027586d0237c7fb');
INSERT INTO public.versions VALUES (1, '163659ac-644b-482b-bced-8f9cb041757a', 8, 1, 'terraform_data.account["shop.db"]', '\x7465727261666f726d5f646174612e6163636f756e745b002273686f702e6462225d', 'terraform_data', 'default', '2026-12-25 13:34:28.388589+00', '79088d89-f5da-481d-8105-40bf84666314', '\x01a9b5e21d27ec6b2cee7250ddf18f2c0c795d13cc5ab53ff18e9cd060c87f3a625ec5b2ea4cd757377e6184530764256a0e181e717deba701bfda443108a5ecf8577a52a9e951a5784413f4740b0a053677c32ab2e6dd0a8fa144ea0e374760fad0c4a23e637251ae344228e5bb340649a0c5e6626f083c150afd4949a95953a049667d1f918221df8560f8696480b321376529b96497cfb06c44d8bf9a3690a7290fe5111f1230de1281fafe42b121401a470ee390a45159609d366673fe91e123ca569a53bc1977df11ae710f206285161a62a4c08643e53deb9e3f148430506497d10a71541e8252b7235ff62f76df9c4b0e78761424ee716b990bccfb948acb30a8d0ac2f472f8d18db5525d4d65ea25fc9e38b8353203462216c31553e93918f40def09e7629439a61ccc076d77ecc');
INSERT INTO public.versions VALUES (1, '68236af2-652c-4e5b-b38b-2af4380719fd', 9, 2, 'terraform_data.after', '\x7465727261666f726d5f646174612e6166746572', 'terraform_data', 'default', '2026-12-25 13:34:28.573346+00', '', '\x01bbf4229d6ee56c2764720181f6fd5ea49fba04acc12679cd95424f430f81ce4b02e8201588a5bed94846fc5771fe55b6060c867cdb01205e4d0caffd924c71a5937d9346cb46436beb3cfa2a68912217cc7fa7cff5a72c705c8cc6122661a912c8dedae34681c2a3f87985fa41adad2ea0f8c822bea2b7f1d0e3dee37db25e2f6626fc8b8210326461d5cbfd059d9b61251e374de6a3f7f1dbf3eb1382560fd417a9238639c09fea551775e9e584a1236d3395d17a3cffa8876f1cbfe6cf2e5c69c9d8ee531d12877cb87c35db0622692656967c4d4dabeba378211609df52ea0c3c2f8333c9575a057df2c89ed837935a0294b0ea7316c15a3e070dca630b883ffdcfd3fbc0d1798a35d7274dab676828423932f4c6357b3e4e0dd2267474f7d12a46c254a3b6bb2dcaa4d29f0ea31d6eed682dfa5ffe587cf2e73dc74f77893b8e999df4c90516db5665b468f45a51c2482f915c2bf14f28f4d5b13fe422e2f655f9823f27a43d83e1c196d560b785d7829386dda5a3da67e713b4b17dd6ef7a7b96d8490fa19cecdfe21822938247410dfb05f47db46b97');
INSERT INTO public.versions VALUES (1, '32480326-6516-4758-a8f8-df82f7750d0f', 10, 2, 'terraform_data.gone[0]', '\x7465727261666f726d5f646174612e676f6e655b01305d', 'terraform_data', 'default', '2026-12-25 13:34:28.615801+00', '3ed4cdd9-b0ea-49ff-a024-ee68ea52d4ac', NULL);
INSERT INTO public.versions VALUES (1, '6c36c85a-3bc5-47a8-8586-b4acfa8ca727', 10, 2, 'test_object.full', '\x746573745f6f626a6563742e66756c6c', 'test_object', 'default', '2026-12-25 13:34:28.615801+00', 'ab1858d6-29ba-49ec-bb08-3d995d17437e', '\x01386dc558041d2527f0871cb857a1dc2177fc2278fda362a14528cf7b85ceb4ee7a03e6be3b220be52abeee71682af4536fdc25b5655077984b1bc4c3ca5406f27d1bb3fab121b64a442f3d2428ff9add3031a8a2d943a1abd4d461805cbbeb176e6976606bca3824739ae925d15dee2b56ac28713eefe129317dacc3c15ea53d0e8087e471a0927b50cebcce0a701b52b7fe848e178df04ec2351adea235eccd59d99ab7a877ed90fef6e7059a340271c78563bd45ce20d0852fa51a2fa90b0e8533326987408a13e79e1f076b147104d6c1816f61dccc322a3ca01181369205f5a10ddeed3f31be9222bf8b0a4f14cb2fa85a281c6daf24c4e2c467e8ea33640f56c93ce7ae2460f09ee6d3b115d52a698aa8635790686b162798600facc0b745da4398d975aaa2366219fabb9905ea48ecb1089a4d625b62fa038895564d039ad08fe36b454575115e7f21f54d550c35912a80c3ba3c258e210b4769f7d025741c5939b4a75c334890237dfb7669792e38d973aa2fa2f01f1f43407da43356c415483e1a6081c259f660fa3644292516352a9434b55e885a8a1a25ffd50539c8342d4a23111a6a7f927097196242f06687d890befdc76f51246dd7a14368e198c984012fc96a8e21b0cd4daf9d7e61f19e863aac99f38ba0ca40be78f6a419c93cdafc2d22209fac82f084ac9cfd87606fd56232e519ee149c5f1b7c8ec9a721bb9c1c82481f7644d95d5f38a70bddd9fb4d7b8342a959e35a6e69fc8e65c72604b59030594c533b5557b166e2640786b2fe86c2d487f44fbab7128ba75d547e8e3b19d348df7c66208ef57f8f82fa2cc69d61edc37b7762db3e4b72ea4e5721156e87eac7a9868ffecefe934d2b2007529b5152487aab18dfd05ac4be52059bf50fb4b5704b918abba9f6d82907d60bdfab6e8b3fdd1e93accc497577e0229f0f28a32e6d261a227ae9cc834810df6a22f1f93c362e38bfa3c86ae04d608c968af0c819d021a058a5f09ae2f02f08411fecc9432d939a88160eafc6708591c9d07ea69293cf4e2b3aa61363af3813470045aa735891224c35a9127a6a071be4e838a490522196318d2a290cbb482aa77120bb3744f0de785e390d597267c372f139023ba323f5ede95ed683bdd655cdd83604de43f763936207cde0470d');
INSERT INTO public.versions VALUES (1, 'aa07b944-211d-4441-9d8f-63f9b744a06d', 18, 5, 'test_object.tainted', '\x746573745f6f626a6563742e7461696e746564', 'test_object', 'default', '2026-12-25 13:34:29.402382+00', '0771a32e-b3e7-4263-84f5-a21e81c6eafc', '\x01013c6db7c71d5082985055b20c7e50d2edb141f5a4c8630d7ce80ea76ea4668baa7a95d48accfda14dd2236f9b04f1f91cd90d6820e21a5dbcc97d5730e1ef9a7cb1d3f627caa9382a461a74376a434b1979229811e09745e74c48b18af8cf8259aa5404b3c2b492bf1c8ab4bd44cdaa560326a208e01dc0a77135f8fe79ec0f169ad4890c563ed4de1378e1e90e1f2ba1ada18df4752e08b1e9ab44e863ce1833326611d3b94de30207f07b257626bc882f894dd7037d10e01777ba3a22b6ef721ea394c40c259a700733cab0f3c8157838875d438b4bab7c5bebdfd74d067ec06f85732cbd8fe3c0d9db9eefa00cc13e914eacd76756c4e0dc225cae26616af6f3f71545bef0042e165047b69bc9b9cee43b039540d2786b2b0d9803baeca620fa636f7fcc785d6d3a0dbbfbb69e229f56fed5165338f0b69fb8d78cde9747264de3227b2c625f1d9fafd113e9d56ad3a4d606246e739b6bee89b1c3767776d8b691fb51a52b906fe6c90610da604b253ec87de99f6d63d28fe46849f505ba5b37706bc3e00f9ccc74731926583eb72fe37f8a8d35fce321e267d37f26c515a19098f9ef09232f77be6501e776bf298c893078d4f3468ce15bab778c6dcdcc5fe9ba1b75f1f83824307fe2df1f512bd455d6cae1175c200facbff606d62cab56f84aeaf25c984b70ab4c7212141a41070cefbc7be833ccc280e1fe23310c4099b7b6059eaa6f22d9184e6f5fa9636d6dd24d96e80a382f45294aa04a7d686438408dae62f001958adcad864a2b22d99d0a95a8be7de7c6afc710cb61d727611053be1be04ecf179922b3c36fd73891f607a0c58753a120ff04a095a99703c305998c0a10f45bfc0340fb5a10831cd4d302dea6fe6aa1717abd9a3615ebdd2977ffb5213676e6e49faa45741d72bc148f7bc6e0d17667259c1f7ad97c8a94c95ded37f74499c4f6e5acc3f77f889bf01bf56d49bc3c5ecbd296144a9e13771660d88da8c1ab7f6ba5062f3445d232a9f804367947713ef638702838924ad2');
INSERT INTO public.versions VALUES (1, '4511ad75-efd5-4705-bb58-994755b99161', 19, 5, 'test_object.server', '\x746573745f6f626a6563742e736572766572', 'test_object', 'default', '2026-12-25 13:34:29.421416+00', '64800384-15d6-49ae-839a-9acee51155ec', '\x010d04974d030a36939deae0c4e171bb91955407094d9e913f52d3dd44e4f145a4669a1d3bf20a0e44c13ceae13ee4824be5c3aaa913e1381eee9cf2b704c57d9933eae682ce98c73c7c94e0fe6d92d1cef52a27a3c3f9ceda80bde2c54c6468547551ea663ff8bb90d0435800e61ae6c95cb9bb0559c6ac0008ab5e317685b30b295ccf9d6e06095afeda7bae18cb639e98b38945b80f978c1cb0fb46b9a821a8aa6bb449d929830562cf75bcd908ce2c9b0e8ec9e117d7dab22f0678d59072dc250a1d2025cc81cfba5a5d64b15e693001eebe1478d354964373b1712b5f09025600c2d4ad136b18618eba8e56a77b7499b9c0c180047b3478f42fc8c7a8e16b8e5249d7086b30abd7b2abe84bd0d2f9b6f5a22fe55e86f1c0cff762da6e99226165bccdeecb130c32334506dde3fc300834d8a366a2c1e625cd9ffbdae63a05bc496d9aabe0b673729c5dd5687931390e30969530dc305c42ac5e084deff215f66434d48f835e3b4f0ef9ff1e08dc3654479ce8f1a861488aa80a811900e7ae2c5284d75006dab7fec4e766faf6a554e4c766d8d0f8fa6d6803a6cda9787eaf766edcda01d713220b714e5a120e7c0aa47ba740b903ac926cd15301b8636138d7f3beca9c447e56ac1ea39c9a7832211274264957033033e616813ccdcccb8af429031b48506d2c559715c00078b89df22c881dfffd25e53cbbf0d544fdaa45f06cec8abce005cb9fba0ac40b364c4f66d976cfa46be0782ac3d336e624d12442334ace56d4d7f88dd9c60e4026e509fdf530583efda213ee5cc6e1fbdaa0df09201da41cf427eb023b92cfe2de9cd3bffc2e29b14da09d8fb4e25629af6d25803cff102c1d2994f31a63a10c31cfe01db8a43d1744f04f44397d384e3713977a8dd31ee68c8118f6f62b91b1ed0ac5e1107d8184a622d8cbf28398f1dd331e5f5ada9e2edae814d794888d74ef2736908ba77fe872cb8ea5915df4c67d9b4f090503fc94fb6398f2e7a7ce279e3ba8a689ce44f0fa3e');
INSERT INTO public.versions VALUES (3, '9a3ef9d8-3ef7-423c-a627-090f9c38c66b', 1, 0, 'null_resource.adopted', '\x6e756c6c5f7265736f757263652e61646f70746564', 'null_resource', 'default', '2026-12-25 13:34:30.036529+00', '', '\x017f8f1bf08c953d5700f00caa76a82d2196cbefaafb39e5c0a3bfd6032e384fd8cec408f27a24b0bf92ab26ea1e481bef1d42683f36906a0d8e297056c7407506ec8d90f9e08f60693d506a46584f1ed5dc5142320572c22fc2cab9017226a7163b51f32e54cc2c211dcd43f1efdd8e1e65e979d3f9b25d5c8faa7dd09ef4448f61dc0475e51f528c506eb676364e02895e047c0f6d2b47a4b7c4e6f7e3033173d01d8487cf384e88d31f1a388219f9b6d562b36589e0fd017723edd9b7eed105d607a7b459add1459ea2caa5de4229a2df7c78356d20e8b53a59ef');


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

\unrestrict sMAwK3O4IQdjclxjy5wHt8M6crCLhWRdxjCZPdj9v8WGK4Fl4bkKQNra4H27OHV

