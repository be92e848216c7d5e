-- The gateway's tables as a release that encrypted nothing stored them. Every secret holds the word CANARY.
CREATE SCHEMA gateway;
CREATE TABLE gateway.accounts (
    key text NOT NULL,
    caches json NOT NULL
);
CREATE TABLE gateway.agents (
    key text NOT NULL,
    number bigint NOT NULL,
    name text NOT NULL,
    profile json NOT NULL,
    notes json DEFAULT '{}'::json NOT NULL,
    task_blocked json DEFAULT '[]'::json NOT NULL,
    runtime text,
    epoch bigint NOT NULL,
    state text NOT NULL,
    reason text NOT NULL
);
CREATE TABLE gateway.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE gateway.areas (
    name text NOT NULL,
    area json NOT NULL
);
CREATE TABLE gateway.changes (
    key text NOT NULL,
    revision bigint NOT NULL
);
CREATE SEQUENCE gateway.epochs
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE gateway.login_queues (
    server text NOT NULL,
    next_at timestamp with time zone NOT NULL,
    spacing_seconds double precision NOT NULL
);
CREATE TABLE gateway.outbox (
    number bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    event json NOT NULL,
    stream text
);
CREATE SEQUENCE gateway.outbox_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE gateway.outbox_number_seq OWNED BY gateway.outbox.number;
CREATE TABLE gateway.roles (
    key text NOT NULL,
    name text NOT NULL,
    role text NOT NULL
);
CREATE TABLE gateway.runtimes (
    id text NOT NULL,
    pid integer NOT NULL,
    capacity integer NOT NULL,
    version text,
    leaving boolean NOT NULL,
    reports json NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    arrived_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE gateway.task_blueprints (
    key text NOT NULL,
    blueprint json NOT NULL
);
ALTER TABLE ONLY gateway.outbox ALTER COLUMN number SET DEFAULT nextval('gateway.outbox_number_seq'::regclass);
COPY gateway.accounts (key, caches) FROM stdin;
real	{"live": {"token": {"refresh_token": "CANARYmicrosoft"}}}
\.
COPY gateway.agents (key, number, name, profile, notes, task_blocked, runtime, epoch, state, reason) FROM stdin;
andy	1	Andy	{}	{}	[]	64a9137f	4	online	
ada	7	Ada	{"model": {"api": "openai", "model": "gpt-4o", "url": "http://u:CANARYurl@127.0.0.1:9/v1", "params": {"api_key": "sk-CANARYsecond", "temperature": 0.5}}, "personality": "dry", "join_commands": ["/login CANARYjoin"]}	{}	[]	64a9137f	10	online	
\.
COPY gateway.alembic_version (version_num) FROM stdin;
0003
\.
COPY gateway.areas (name, area) FROM stdin;
\.
COPY gateway.changes (key, revision) FROM stdin;
andy	6
gone	19
ada	20
\.
COPY gateway.login_queues (server, next_at, spacing_seconds) FROM stdin;
127.0.0.1:18656	2026-12-31 16:22:32.896332+00	0.15
\.
COPY gateway.outbox (number, at, event, stream) FROM stdin;
1	2026-12-31 16:22:29.760454+00	{"id": "66daf0a7b59c41f8", "type": "agent.added", "at": "2026-12-31T16:22:29.767294Z", "trace": "a427bbf1dfdc498c", "data": {"agent": "Andy"}}	4276b0a1b8eb491d
2	2026-12-31 16:22:29.770415+00	{"id": "55ae8c6d464249d5", "type": "agent.state", "at": "2026-12-31T16:22:29.782387Z", "trace": "a427bbf1dfdc498c", "data": {"agent": "Andy", "state": "joining", "reason": "", "runtime": "64a9137f"}}	4276b0a1b8eb491d
3	2026-12-31 16:22:31.952413+00	{"id": "5d25ec73057343eb", "type": "agent.state", "at": "2026-12-31T16:22:31.957809Z", "trace": "cac23e7f0c1545fa", "data": {"agent": "Andy", "state": "online", "reason": "", "runtime": "64a9137f"}}	4276b0a1b8eb491d
4	2026-12-31 16:22:32.689379+00	{"id": "3dcb36e886eb4aa0", "type": "agent.added", "at": "2026-12-31T16:22:32.693597Z", "trace": "b8a3c5bec1244634", "data": {"agent": "Ada"}}	4276b0a1b8eb491d
5	2026-12-31 16:22:32.696082+00	{"id": "1adc64771c894511", "type": "agent.state", "at": "2026-12-31T16:22:32.706348Z", "trace": "b8a3c5bec1244634", "data": {"agent": "Ada", "state": "joining", "reason": "", "runtime": "64a9137f"}}	4276b0a1b8eb491d
6	2026-12-31 16:22:32.84381+00	{"id": "b87dc87bb5154f60", "type": "agent.added", "at": "2026-12-31T16:22:32.847097Z", "trace": "1d988519bdcf4d6e", "data": {"agent": "Gone"}}	4276b0a1b8eb491d
7	2026-12-31 16:22:32.852012+00	{"id": "108a82e1cc294db4", "type": "agent.state", "at": "2026-12-31T16:22:32.870192Z", "trace": "1d988519bdcf4d6e", "data": {"agent": "Gone", "state": "joining", "reason": "", "runtime": "64a9137f"}}	4276b0a1b8eb491d
8	2026-12-31 16:22:32.924358+00	{"id": "f82e8bc2acae480a", "type": "agent.removed", "at": "2026-12-31T16:22:32.930161Z", "trace": "3271eea7b7c64134", "data": {"agent": "Gone"}}	4276b0a1b8eb491d
9	2026-12-31 16:22:33.176116+00	{"id": "c40e4ca567304512", "type": "agent.state", "at": "2026-12-31T16:22:33.180092Z", "trace": "79688f3d1d6c43db", "data": {"agent": "Ada", "state": "online", "reason": "", "runtime": "64a9137f"}}	4276b0a1b8eb491d
\.
COPY gateway.roles (key, name, role) FROM stdin;
steve	Steve	admin
\.
COPY gateway.runtimes (id, pid, capacity, version, leaving, reports, seen_at, arrived_at) FROM stdin;
64a9137f	14297	100	1.21.4	f	[{"name": "Andy", "epoch": 4, "state": "online", "reason": "", "vitals": {"position": {"x": 7.5, "y": 72.0, "z": 4.5}, "health": 20.0, "food": 20.0, "inventory": {}, "action": null, "waiting": ""}, "steps": []}, {"name": "Ada", "epoch": 10, "state": "online", "reason": "", "vitals": {"position": {"x": 10.5, "y": 72.0, "z": -2.5}, "health": 20.0, "food": 20.0, "inventory": {}, "action": null, "waiting": ""}, "steps": []}]	2026-12-31 16:22:38.280548+00	2026-12-31 16:22:29.297146+00
\.
COPY gateway.task_blueprints (key, blueprint) FROM stdin;
\.
SELECT pg_catalog.setval('gateway.epochs', 20, true);
SELECT pg_catalog.setval('gateway.outbox_number_seq', 9, true);
ALTER TABLE ONLY gateway.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY gateway.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (key);
ALTER TABLE ONLY gateway.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY gateway.areas
    ADD CONSTRAINT areas_pkey PRIMARY KEY (name);
ALTER TABLE ONLY gateway.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (key);
ALTER TABLE ONLY gateway.login_queues
    ADD CONSTRAINT login_queues_pkey PRIMARY KEY (server);
ALTER TABLE ONLY gateway.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (number);
ALTER TABLE ONLY gateway.roles
    ADD CONSTRAINT roles_pkey PRIMARY KEY (key);
ALTER TABLE ONLY gateway.runtimes
    ADD CONSTRAINT runtimes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gateway.task_blueprints
    ADD CONSTRAINT task_blueprints_pkey PRIMARY KEY (key);
CREATE INDEX ix_agents_runtime ON gateway.agents USING btree (runtime);
CREATE INDEX ix_changes_revision ON gateway.changes USING btree (revision);
CREATE INDEX ix_outbox_stream ON gateway.outbox USING btree (stream);
ALTER TABLE ONLY gateway.task_blueprints
    ADD CONSTRAINT task_blueprints_key_fkey FOREIGN KEY (key) REFERENCES gateway.agents(key) ON DELETE CASCADE;
