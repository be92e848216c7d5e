-- What commit 46c125d stored in a short session, by pg_dump in the middle of a goal. answers.json is what its API said.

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

CREATE SCHEMA brain;

CREATE SCHEMA coop;

CREATE SCHEMA gateway;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE brain.alembic_version (
    version_num character varying(32) NOT NULL
);

CREATE TABLE brain.calls (
    number bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    agent text,
    model text NOT NULL,
    prompt_tokens integer NOT NULL,
    reply_tokens integer NOT NULL,
    trace text NOT NULL
);

CREATE SEQUENCE brain.calls_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE brain.calls_number_seq OWNED BY brain.calls.number;

CREATE TABLE brain.messages (
    number bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    agent text NOT NULL,
    caller text NOT NULL,
    role text NOT NULL,
    content text NOT NULL
);

CREATE SEQUENCE brain.messages_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE brain.messages_number_seq OWNED BY brain.messages.number;

CREATE TABLE coop.alembic_version (
    version_num character varying(32) NOT NULL
);

CREATE TABLE coop.goals (
    id text NOT NULL,
    text text,
    wanted json NOT NULL,
    team json NOT NULL,
    holder text,
    status text NOT NULL,
    reason text NOT NULL,
    revision integer NOT NULL,
    model_calls integer NOT NULL,
    tokens integer NOT NULL,
    trace text NOT NULL,
    accepted_at timestamp with time zone NOT NULL,
    deadline timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    executor text,
    leased_until timestamp with time zone
);

CREATE TABLE coop.hive (
    id bigint NOT NULL,
    enabled boolean NOT NULL
);

CREATE TABLE coop.outbox (
    number bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    event json NOT NULL,
    stream text
);

CREATE SEQUENCE coop.outbox_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE coop.outbox_number_seq OWNED BY coop.outbox.number;

CREATE TABLE coop.steps (
    id text NOT NULL,
    goal text NOT NULL,
    revision integer NOT NULL,
    number integer NOT NULL,
    step json NOT NULL,
    status text NOT NULL,
    reason text NOT NULL,
    data json NOT NULL,
    inventories json,
    deadline timestamp with time zone
);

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
    seen_at timestamp with time zone NOT NULL
);

ALTER TABLE ONLY brain.calls ALTER COLUMN number SET DEFAULT nextval('brain.calls_number_seq'::regclass);

ALTER TABLE ONLY brain.messages ALTER COLUMN number SET DEFAULT nextval('brain.messages_number_seq'::regclass);

ALTER TABLE ONLY coop.outbox ALTER COLUMN number SET DEFAULT nextval('coop.outbox_number_seq'::regclass);

ALTER TABLE ONLY gateway.outbox ALTER COLUMN number SET DEFAULT nextval('gateway.outbox_number_seq'::regclass);

COPY brain.alembic_version (version_num) FROM stdin;
0001
\.

COPY brain.calls (number, at, agent, model, prompt_tokens, reply_tokens, trace) FROM stdin;
1	2026-12-26 10:38:26.881743+00	Ada	openai/script	20	10	f3ae80b0d6b744e7
2	2026-12-26 10:38:26.95528+00	Ada	openai/script	20	10	5a2781d6110a40f0
3	2026-12-26 10:38:26.975147+00	Ada	openai/script	20	10	5a2781d6110a40f0
\.

COPY brain.messages (number, at, agent, caller, role, content) FROM stdin;
1	2026-12-26 10:38:26.885037+00	ada	the operator	user	the operator: the door code is 4711
2	2026-12-26 10:38:26.885037+00	ada	the operator	assistant	Noted: the code is 4711.
3	2026-12-26 10:38:26.956887+00	ada	the operator	user	the operator: what do you carry?
4	2026-12-26 10:38:26.956887+00	ada	the operator	assistant	Let me look. !inventory
5	2026-12-26 10:38:26.977982+00	ada	the operator	user	Result (done): Inventory: nothing. Of these it wears: none.
6	2026-12-26 10:38:26.977982+00	ada	the operator	assistant	Nothing yet.
\.

COPY coop.alembic_version (version_num) FROM stdin;
0001
\.

COPY coop.goals (id, text, wanted, team, holder, status, reason, revision, model_calls, tokens, trace, accepted_at, deadline, ended_at, executor, leased_until) FROM stdin;
17545d544e194959	4 torch	{"torch": 4}	["Ada", "Bob"]	Ada	done	Ada holds 4 torch.	1	0	0	972fb1cb3d524245	2026-12-26 10:38:27.552987+00	2026-12-26 10:53:27.552987+00	2026-12-26 10:38:35.904746+00	cb917f164680424f	2026-12-26 10:38:41.89867+00
e57bc2ee2ce14553	1 bedrock	{"bedrock": 1}	["Ada", "Bob"]	\N	refused	The hive needs 1 more bedrock: it has no recipe, and the hive cannot gather it.	0	0	0	5282d5df70364d84	2026-12-26 10:38:35.935095+00	2026-12-26 10:53:35.935095+00	2026-12-26 10:38:35.975332+00	517e75a4f4e642ed	2026-12-26 10:38:41.951856+00
96435899f3244e75	60 dirt	{"dirt": 60}	["Ada", "Bob"]	\N	interrupted	The goal was cancelled.	1	0	0	6a1b573176c4436e	2026-12-26 10:38:36.108493+00	2026-12-26 10:53:36.108493+00	2026-12-26 10:38:37.391243+00	b7f210b3040c4430	2026-12-26 10:38:43.135076+00
7294b1b073634d29	\N	{"dirt": 3}	["Bob"]	\N	running		1	0	0	f065c7c91f1243c3	2026-12-26 10:38:37.438947+00	2026-12-27 10:38:37.438947+00	\N	22ca9054444041d1	2026-12-26 10:38:43.46097+00
\.

COPY coop.hive (id, enabled) FROM stdin;
1	f
\.

COPY coop.outbox (number, at, event, stream) FROM stdin;
1	2026-12-26 10:38:27.552987+00	{"id": "04d1916f0a94413d", "type": "goal.accepted", "at": "2026-12-26T10:38:27.556883Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "items": {"torch": 4}, "agents": ["Ada", "Bob"]}}	658ee07f8ab84a0f
2	2026-12-26 10:38:27.887395+00	{"id": "0298a1062e3648f2", "type": "goal.planned", "at": "2026-12-26T10:38:27.892756Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "revision": 1, "steps": 5, "estimate_seconds": 12.43}}	658ee07f8ab84a0f
3	2026-12-26 10:38:27.897495+00	{"id": "0fd83dbab7f54932", "type": "step.started", "at": "2026-12-26T10:38:27.902650Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "808cb4e845604e5e", "agent": "Bob", "text": "gather 1 oak_log"}}	658ee07f8ab84a0f
4	2026-12-26 10:38:33.015941+00	{"id": "9700d03b1dc74724", "type": "step.ended", "at": "2026-12-26T10:38:33.019860Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "808cb4e845604e5e", "agent": "Bob", "text": "gather 1 oak_log", "status": "done", "reason": "Broke 1 block and gained 1 oak_log."}}	658ee07f8ab84a0f
5	2026-12-26 10:38:33.028001+00	{"id": "067c7f695cb94f3b", "type": "step.started", "at": "2026-12-26T10:38:33.030192Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "b52f686063684e47", "agent": "Bob", "text": "craft 4 oak_planks"}}	658ee07f8ab84a0f
6	2026-12-26 10:38:33.056501+00	{"id": "127e4fbed86343e4", "type": "step.ended", "at": "2026-12-26T10:38:33.058567Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "b52f686063684e47", "agent": "Bob", "text": "craft 4 oak_planks", "status": "done", "reason": "Crafted 4 oak_planks."}}	658ee07f8ab84a0f
7	2026-12-26 10:38:33.068728+00	{"id": "0cd1f8b701ae4298", "type": "step.started", "at": "2026-12-26T10:38:33.071502Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "15b88e6bab43459d", "agent": "Bob", "text": "craft 4 stick"}}	658ee07f8ab84a0f
8	2026-12-26 10:38:33.096551+00	{"id": "9bc83f0ede394344", "type": "step.ended", "at": "2026-12-26T10:38:33.100564Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "15b88e6bab43459d", "agent": "Bob", "text": "craft 4 stick", "status": "done", "reason": "Crafted 4 stick."}}	658ee07f8ab84a0f
9	2026-12-26 10:38:33.109112+00	{"id": "75699c65ac954561", "type": "step.started", "at": "2026-12-26T10:38:33.111182Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "1b34d731f5e44abd", "agent": "Bob", "text": "craft 4 torch"}}	658ee07f8ab84a0f
10	2026-12-26 10:38:33.130254+00	{"id": "2501ec4300ba4e7c", "type": "step.ended", "at": "2026-12-26T10:38:33.132607Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "1b34d731f5e44abd", "agent": "Bob", "text": "craft 4 torch", "status": "done", "reason": "Crafted 4 torch."}}	658ee07f8ab84a0f
11	2026-12-26 10:38:33.154705+00	{"id": "9cba638a0bb540ad", "type": "step.started", "at": "2026-12-26T10:38:33.158111Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "f69b777e3c194660", "agent": "Bob", "text": "give 4 torch to Ada"}}	658ee07f8ab84a0f
12	2026-12-26 10:38:35.87272+00	{"id": "fe231e24f6074ebd", "type": "step.ended", "at": "2026-12-26T10:38:35.876239Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "step": "f69b777e3c194660", "agent": "Bob", "text": "give 4 torch to Ada", "status": "done", "reason": "Received 4 torch from Bob."}}	658ee07f8ab84a0f
13	2026-12-26 10:38:35.904746+00	{"id": "73ce46e55c3b4657", "type": "goal.ended", "at": "2026-12-26T10:38:35.907704Z", "trace": "972fb1cb3d524245", "data": {"goal": "17545d544e194959", "status": "done", "reason": "Ada holds 4 torch."}}	658ee07f8ab84a0f
14	2026-12-26 10:38:35.935095+00	{"id": "6dd80619828342b9", "type": "goal.accepted", "at": "2026-12-26T10:38:35.938053Z", "trace": "5282d5df70364d84", "data": {"goal": "e57bc2ee2ce14553", "items": {"bedrock": 1}, "agents": ["Ada", "Bob"]}}	658ee07f8ab84a0f
15	2026-12-26 10:38:35.975332+00	{"id": "46dd1cf4c64e4727", "type": "goal.ended", "at": "2026-12-26T10:38:35.978534Z", "trace": "5282d5df70364d84", "data": {"goal": "e57bc2ee2ce14553", "status": "refused", "reason": "The hive needs 1 more bedrock: it has no recipe, and the hive cannot gather it."}}	658ee07f8ab84a0f
16	2026-12-26 10:38:36.108493+00	{"id": "105c15a66fa043a6", "type": "goal.accepted", "at": "2026-12-26T10:38:36.110575Z", "trace": "6a1b573176c4436e", "data": {"goal": "96435899f3244e75", "items": {"dirt": 60}, "agents": ["Ada", "Bob"]}}	658ee07f8ab84a0f
17	2026-12-26 10:38:36.292412+00	{"id": "a01862b28d4f49dc", "type": "goal.planned", "at": "2026-12-26T10:38:36.294847Z", "trace": "6a1b573176c4436e", "data": {"goal": "96435899f3244e75", "revision": 1, "steps": 3, "estimate_seconds": 61.21}}	658ee07f8ab84a0f
18	2026-12-26 10:38:36.300056+00	{"id": "864fb8f1bc574274", "type": "step.started", "at": "2026-12-26T10:38:36.301406Z", "trace": "6a1b573176c4436e", "data": {"goal": "96435899f3244e75", "step": "6de0d8d5141e474b", "agent": "Ada", "text": "gather 30 dirt"}}	658ee07f8ab84a0f
19	2026-12-26 10:38:36.308145+00	{"id": "177f9b390b9f47aa", "type": "step.started", "at": "2026-12-26T10:38:36.309895Z", "trace": "6a1b573176c4436e", "data": {"goal": "96435899f3244e75", "step": "428a110779d44939", "agent": "Bob", "text": "gather 30 dirt"}}	658ee07f8ab84a0f
20	2026-12-26 10:38:37.391243+00	{"id": "51acf0aa89994a83", "type": "goal.ended", "at": "2026-12-26T10:38:37.392903Z", "trace": "ef2310db68bb4563", "data": {"goal": "96435899f3244e75", "status": "interrupted", "reason": "The goal was cancelled."}}	658ee07f8ab84a0f
23	2026-12-26 10:38:37.438947+00	{"id": "c1d1430dd1e84b84", "type": "goal.accepted", "at": "2026-12-26T10:38:37.442528Z", "trace": "f065c7c91f1243c3", "data": {"goal": "7294b1b073634d29", "items": {"dirt": 3}, "agents": ["Bob"]}}	658ee07f8ab84a0f
21	2026-12-26 10:38:37.391243+00	{"id": "c653a5c496f44fbc", "type": "step.ended", "at": "2026-12-26T10:38:37.394868Z", "trace": "ef2310db68bb4563", "data": {"goal": "96435899f3244e75", "step": "6de0d8d5141e474b", "agent": "Ada", "text": "gather 30 dirt", "status": "interrupted", "reason": "The goal ended."}}	658ee07f8ab84a0f
22	2026-12-26 10:38:37.391243+00	{"id": "54139f6746c54187", "type": "step.ended", "at": "2026-12-26T10:38:37.395419Z", "trace": "ef2310db68bb4563", "data": {"goal": "96435899f3244e75", "step": "428a110779d44939", "agent": "Bob", "text": "gather 30 dirt", "status": "interrupted", "reason": "The goal ended."}}	658ee07f8ab84a0f
24	2026-12-26 10:38:37.50507+00	{"id": "93577f51288345c8", "type": "goal.planned", "at": "2026-12-26T10:38:37.510443Z", "trace": "f065c7c91f1243c3", "data": {"goal": "7294b1b073634d29", "revision": 1, "steps": 1, "estimate_seconds": 5.6}}	658ee07f8ab84a0f
25	2026-12-26 10:38:37.514432+00	{"id": "b068a87368a645dd", "type": "step.started", "at": "2026-12-26T10:38:37.516079Z", "trace": "f065c7c91f1243c3", "data": {"goal": "7294b1b073634d29", "step": "2e382d2884954223", "agent": "Bob", "text": "gather 3 dirt"}}	658ee07f8ab84a0f
\.

COPY coop.steps (id, goal, revision, number, step, status, reason, data, inventories, deadline) FROM stdin;
808cb4e845604e5e	17545d544e194959	1	1	{"number": 1, "bot": "Bob", "work": {"kind": "gather", "item": "oak_log", "count": 1, "blocks": ["oak_log"], "near": {"x": 6.0, "y": -60.0, "z": -4.0}}, "after": [], "estimate_seconds": 6.16}	done	Broke 1 block and gained 1 oak_log.	{"broken": 1, "gained": {"oak_log": 1}}	null	2026-12-26 10:39:42.537495+00
b52f686063684e47	17545d544e194959	1	2	{"number": 2, "bot": "Bob", "work": {"kind": "craft", "item": "oak_planks", "count": 4, "runs": 1, "grid": [["oak_log"]], "table": null, "table_from": null}, "after": [1], "estimate_seconds": 0.5}	done	Crafted 4 oak_planks.	{"gained": 4}	null	2026-12-26 10:39:25.028001+00
15b88e6bab43459d	17545d544e194959	1	3	{"number": 3, "bot": "Bob", "work": {"kind": "craft", "item": "stick", "count": 4, "runs": 1, "grid": [["oak_planks"], ["oak_planks"]], "table": null, "table_from": null}, "after": [2], "estimate_seconds": 0.5}	done	Crafted 4 stick.	{"gained": 4}	null	2026-12-26 10:39:25.068728+00
1b34d731f5e44abd	17545d544e194959	1	4	{"number": 4, "bot": "Bob", "work": {"kind": "craft", "item": "torch", "count": 4, "runs": 1, "grid": [["coal"], ["stick"]], "table": null, "table_from": null}, "after": [3], "estimate_seconds": 0.5}	done	Crafted 4 torch.	{"gained": 4}	null	2026-12-26 10:39:25.109112+00
f69b777e3c194660	17545d544e194959	1	5	{"number": 5, "bot": "Bob", "work": {"kind": "give", "to": "Ada", "items": {"torch": 4}}, "after": [4], "estimate_seconds": 4.78}	done	Received 4 torch from Bob.	{"gained": {"torch": 4}}	{"Bob": {"torch": 4, "stick": 3, "oak_planks": 2}, "Ada": {}}	2026-12-26 10:39:42.274705+00
6de0d8d5141e474b	96435899f3244e75	1	1	{"number": 1, "bot": "Ada", "work": {"kind": "gather", "item": "dirt", "count": 30, "blocks": ["grass_block"], "near": {"x": 0.0, "y": -61.0, "z": 0.0}}, "after": [], "estimate_seconds": 57.31}	interrupted	The goal ended.	{}	null	2026-12-26 10:43:15.540056+00
428a110779d44939	96435899f3244e75	1	2	{"number": 2, "bot": "Bob", "work": {"kind": "gather", "item": "dirt", "count": 30, "blocks": ["grass_block"], "near": {"x": 3.0, "y": -61.0, "z": -2.0}}, "after": [], "estimate_seconds": 57.31}	interrupted	The goal ended.	{}	null	2026-12-26 10:43:15.548145+00
2e382d2884954223	7294b1b073634d29	1	1	{"number": 1, "bot": "Bob", "work": {"kind": "gather", "item": "dirt", "count": 3, "blocks": ["dirt"], "near": {"x": 3.0, "y": -62.0, "z": -2.0}}, "after": [], "estimate_seconds": 5.6}	running		{}	null	2026-12-26 10:39:49.914432+00
\.

COPY gateway.accounts (key, caches) FROM stdin;
\.

COPY gateway.agents (key, number, name, profile, notes, task_blocked, runtime, epoch, state, reason) FROM stdin;
ada	1	Ada	{"model": {"model": "script", "url": "http://127.0.0.1:38615/v1"}, "personality": "You are terse."}	{"modes": {}, "places": {"home": {"x": 0.5, "y": -60.0, "z": 0.5}}, "goal": null}	[]	e384969a	3	online	
bob	4	Bob	{"modes": {"hunting": false}, "blocked_actions": ["!attack"]}	{"modes": {"item_collecting": false}, "places": {}, "goal": null}	[]	e384969a	6	online	
\.

COPY gateway.alembic_version (version_num) FROM stdin;
0001
\.

COPY gateway.areas (name, area) FROM stdin;
garden	{"kind": "keep_out", "low": {"x": 100.0, "y": -64.0, "z": 100.0}, "high": {"x": 110.0, "y": -50.0, "z": 110.0}}
\.

COPY gateway.login_queues (server, next_at, spacing_seconds) FROM stdin;
127.0.0.1:28732	2026-12-26 10:38:19.638813+00	0.15
\.

COPY gateway.outbox (number, at, event, stream) FROM stdin;
1	2026-12-26 10:38:17.175219+00	{"id": "9b412d1e6bd0452e", "type": "agent.added", "at": "2026-12-26T10:38:17.178182Z", "trace": "d8fbc55222a8436c", "data": {"agent": "Ada"}}	658ee07f8ab84a0f
2	2026-12-26 10:38:17.180731+00	{"id": "3588c981717149ad", "type": "agent.state", "at": "2026-12-26T10:38:17.188948Z", "trace": "d8fbc55222a8436c", "data": {"agent": "Ada", "state": "joining", "reason": "", "runtime": "e384969a"}}	658ee07f8ab84a0f
3	2026-12-26 10:38:19.205455+00	{"id": "12665411a1d3408d", "type": "agent.state", "at": "2026-12-26T10:38:19.208073Z", "trace": "cfbbeb0c4d47485c", "data": {"agent": "Ada", "state": "online", "reason": "", "runtime": "e384969a"}}	658ee07f8ab84a0f
4	2026-12-26 10:38:19.463354+00	{"id": "69bf6d1c4af14f28", "type": "agent.added", "at": "2026-12-26T10:38:19.464689Z", "trace": "2e181cb401c241d7", "data": {"agent": "Bob"}}	658ee07f8ab84a0f
5	2026-12-26 10:38:19.467782+00	{"id": "3fd6197d29b44e25", "type": "agent.state", "at": "2026-12-26T10:38:19.471238Z", "trace": "2e181cb401c241d7", "data": {"agent": "Bob", "state": "joining", "reason": "", "runtime": "e384969a"}}	658ee07f8ab84a0f
6	2026-12-26 10:38:19.878578+00	{"id": "2df7c65885774d20", "type": "agent.state", "at": "2026-12-26T10:38:19.882683Z", "trace": "4ae818a813574617", "data": {"agent": "Bob", "state": "online", "reason": "", "runtime": "e384969a"}}	658ee07f8ab84a0f
\.

COPY gateway.roles (key, name, role) FROM stdin;
steve	Steve	admin
alex	Alex	operator
\.

COPY gateway.runtimes (id, pid, capacity, version, leaving, reports, seen_at) FROM stdin;
e384969a	21002	100	1.21.4	f	[{"name": "Ada", "epoch": 3, "state": "online", "reason": "", "vitals": {"position": {"x": 0.5, "y": -60.0, "z": 0.5}, "health": 20.0, "food": 20.0, "inventory": {"torch": 4}, "action": "gather 30 dirt"}, "steps": ["6de0d8d5141e474b"]}, {"name": "Bob", "epoch": 6, "state": "online", "reason": "", "vitals": {"position": {"x": 3.5, "y": -60.0, "z": -1.5}, "health": 20.0, "food": 20.0, "inventory": {"stick": 3, "oak_planks": 2}, "action": "gather 30 dirt"}, "steps": ["428a110779d44939"]}]	2026-12-26 10:38:37.039079+00
\.

SELECT pg_catalog.setval('brain.calls_number_seq', 3, true);

SELECT pg_catalog.setval('brain.messages_number_seq', 6, true);

SELECT pg_catalog.setval('coop.outbox_number_seq', 25, true);

SELECT pg_catalog.setval('gateway.epochs', 6, true);

SELECT pg_catalog.setval('gateway.outbox_number_seq', 6, true);

ALTER TABLE ONLY brain.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY brain.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (number);

ALTER TABLE ONLY brain.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (number);

ALTER TABLE ONLY coop.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY coop.goals
    ADD CONSTRAINT goals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY coop.hive
    ADD CONSTRAINT hive_pkey PRIMARY KEY (id);

ALTER TABLE ONLY coop.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (number);

ALTER TABLE ONLY coop.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gateway.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (key);

ALTER TABLE ONLY gateway.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (key);

ALTER TABLE ONLY gateway.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY gateway.areas
    ADD CONSTRAINT areas_pkey PRIMARY KEY (name);

ALTER TABLE ONLY gateway.login_queues
    ADD CONSTRAINT login_queues_pkey PRIMARY KEY (server);

ALTER TABLE ONLY gateway.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (number);

ALTER TABLE ONLY gateway.roles
    ADD CONSTRAINT roles_pkey PRIMARY KEY (key);

ALTER TABLE ONLY gateway.runtimes
    ADD CONSTRAINT runtimes_pkey PRIMARY KEY (id);

CREATE INDEX ix_messages_conversation ON brain.messages USING btree (agent, caller, number);

CREATE INDEX ix_goals_status ON coop.goals USING btree (status);

CREATE INDEX ix_outbox_stream ON coop.outbox USING btree (stream);

CREATE INDEX ix_steps_goal ON coop.steps USING btree (goal);

CREATE INDEX ix_steps_status ON coop.steps USING btree (status);

CREATE INDEX ix_agents_runtime ON gateway.agents USING btree (runtime);

CREATE INDEX ix_outbox_stream ON gateway.outbox USING btree (stream);

ALTER TABLE ONLY coop.steps
    ADD CONSTRAINT steps_goal_fkey FOREIGN KEY (goal) REFERENCES coop.goals(id);

