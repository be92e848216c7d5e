"""The subjects on the bus, with their message types. Those of cooperation and tools stand beside their messages."""

from minehive_proto.agents import areas, messages, overview
from minehive_proto.agents.messages import Empty
from minehive_proto.basics import Outcome
from minehive_proto.brain import coding, memories, sight, thoughts, transcripts, usage
from minehive_proto.calls import MODEL_SECONDS, ORDER_SECONDS, Call, Signal
from minehive_proto.hive import goals
from minehive_proto.profiles import personas
from minehive_proto.skills import sites
from minehive_proto.world import blueprints

HEARTBEAT = Call("gateway.heartbeat", messages.Heartbeat, messages.Leases, "Report in, and learn whom to host.", 2)
PULSE = Call("gateway.pulse", messages.Pulse, messages.PulseAnswer, "Report in without news.", 2)
LOGIN = Call("gateway.login", messages.LoginRequest, messages.LoginTurn, "Check the lease and queue for a login.")
HAND_OVER = Call(
    "gateway.hand_over", messages.HandOverRequest, messages.Departure, "Queue for moving one agent elsewhere.", 2
)
ROSTER = Call("gateway.roster", messages.RosterQuery, messages.RosterChanges, "Tell how the agents have changed.")
IDENTIFY = Call("gateway.identify", messages.Speaker, messages.Caller, "Look up a player's role.")
ADMINS = Call("gateway.admins", Empty, messages.Names, "Name the players who have the admin role.")
SAVE_NOTES = Call("gateway.save_notes", messages.SavedNotes, Empty, "Store an agent's notes, if its lease holds.", 2)
SAVE_ACCOUNT = Call("gateway.save_account", messages.SavedAccount, Empty, "Store renewed tokens, if the lease holds.")
PERSONA = Call("gateway.persona", personas.Candidates, personas.Persona, "Give an agent's models and prompts.")
WHEREABOUTS = Call("gateway.whereabouts", Empty, messages.Whereabouts, "Tell where every online bot is.")
TASK_BLUEPRINT = Call("gateway.task_blueprint", messages.AgentRef, blueprints.Drawing, "Give an agent's own blueprint.")
LIST_AREAS = Call("gateway.list_areas", Empty, areas.Areas, "List the areas.")
ADD_AREA = Call("gateway.add_area", areas.NewArea, areas.AreaRef, "Add an area, in place of no other.", 10)
REMOVE_AREA = Call("gateway.remove_area", areas.AreaRef, Empty, "Remove an area.", 10)
LEASES_CHANGED = Signal("gateway.leases_changed", "The roster has changed; runtimes should send a heartbeat.")
MEASURE = Signal("gateway.measure", "Every process should answer with its metrics.")

REPORT = Call("runtime.{runtime}.report", Empty, messages.Heartbeat, "Tell the agents' state as of now.", 1.5)
VITALS = Call("runtime.{runtime}.vitals", messages.AgentRef, messages.Vitals, "Tell one agent's state as of now.")
PLAYERS = Call("runtime.{runtime}.players", Empty, messages.Names, "Tell who is on the game server.", 2)
REFRESH = Call("runtime.{runtime}.refresh", Empty, Empty, "Send a heartbeat, and answer once it has taken effect.", 3)
COMMAND = Call("runtime.{runtime}.command", messages.Said, Outcome, "Run a !command to its end.", ORDER_SECONDS + 30)
MESSAGE = Call("runtime.{runtime}.message", messages.Said, messages.Answer, "Take one turn.", ORDER_SECONDS + 30)
OBSERVE = Call("runtime.{runtime}.observe", messages.SurveyOrder, messages.Observation, "Look around, for a plan.", 15)
READ_SITE = Call("runtime.{runtime}.read_site", sites.SiteQuery, sites.SiteContents, "Tell what is on a site.", 20)
FIND_SITE = Call("runtime.{runtime}.find_site", sites.SiteSearch, sites.FreeSite, "Find free ground to build on.", 45)
VIEW = Call("runtime.{runtime}.view", sight.Glance, sight.Snapshot, "Draw what an agent sees.", 75)
LIST_COMMANDS = Call("runtime.{runtime}.list_commands", messages.AgentRef, thoughts.CommandList, "List its commands.")
LIST_MODES = Call("runtime.{runtime}.list_modes", messages.AgentRef, overview.ModeList, "List an agent's modes.")
CHART = Call("runtime.{runtime}.chart", overview.ChartQuery, overview.Chart, "Tell what is new on the map.", 3)
FIND_PLAYER = Call("runtime.{runtime}.find_player", areas.SoughtPlayer, areas.Whereabout, "Tell where a player is.")
HALT_BOTS = Call("runtime.{runtime}.halt", Empty, Empty, "End every agent's action, turns and own goal.")
START_STEP = Call("runtime.{runtime}.start_step", goals.StepOrder, Empty, "Begin a hive step, once per id.")
STOP_STEPS = Call("runtime.{runtime}.stop_steps", goals.StepIds, Empty, "Interrupt hive steps.", 2)

COOP_READY = Call("coop.ready", Empty, Empty, "Answer if the database and the solver are there.", 2)
ADD_GOAL = Call("coop.add_goal", goals.AskedGoal, goals.Goal, "Accept a goal.", 300)
PREVIEW = Call("coop.preview", goals.AskedGoal, goals.Preview, "Plan a goal without taking it on.", 300)
CRAFTING_PLAN = Call("coop.crafting_plan", goals.CraftingQuery, Outcome, "Tell how one bot could make an item.", 120)
GET_GOAL = Call("coop.get_goal", goals.GoalRef, goals.Goal, "Show a goal and its plan.")
LIST_GOALS = Call("coop.list_goals", goals.GoalQuery, goals.GoalList, "List the open goals, then those that ended.")
CANCEL_GOAL = Call("coop.cancel_goal", goals.GoalRef, goals.Goal, "End a goal as interrupted.", 10)
CANCEL_GOALS_OF = Call("coop.cancel_goals_of", goals.Withdrawal, Outcome, "Take an agent out of its goals.")
GOAL_OF = Call("coop.goal_of", messages.AgentRef, goals.CurrentGoal, "Show the goal that an agent works on.", 2)
GOAL_BLUEPRINT = Call("coop.goal_blueprint", messages.AgentRef, blueprints.Drawing, "Give what an agent's team builds.")
STEP_ENDED = Call("coop.step_ended", goals.StepEnded, Empty, "Store a step's outcome; repeats change nothing.")
GET_HIVE = Call("coop.get_hive", Empty, goals.Hive, "Tell whether hive mode is on.")
HIVE_HOLDS = Call("coop.hive_holds", messages.AgentRef, goals.Hive, "Tell whether hive mode is on for one agent.", 2)
SET_HIVE = Call("coop.set_hive", goals.Hive, goals.Hive, "Switch hive mode.", 30)
HALT_WORK = Call("coop.halt", Empty, Empty, "End every goal, job, deal and vote.", 10)
GOALS_CHANGED = Signal("coop.goals_changed", "Brokers should look at their goals now.")

ABANDONED = Signal("brain.abandoned", "Nobody waits any more for the call whose id is in the header.")
BRAIN_READY = Call("brain.ready", Empty, Empty, "Answer if the database is there.", 2)
THINK = Call("brain.think", thoughts.Think, thoughts.Thought, "Make one model call of a turn.", MODEL_SECONDS)
INTERPRET = Call(
    "brain.interpret", thoughts.Interpret, thoughts.Interpretation, "Turn words into items.", MODEL_SECONDS
)
HAS_MODEL = Call("brain.has_model", memories.MemoryOf, thoughts.HasModel, "Tell whether an agent has a model.")
NOTE = Call("brain.note", thoughts.Aside, Empty, "Add a line to a conversation, with no model call.", 2)
LEARN = Call("brain.learn", memories.Fact, Empty, "Keep a fact.")
FORGET = Call("brain.forget", messages.AgentRef, Empty, "Erase an agent's memory.")
GET_MEMORY = Call("brain.get_memory", memories.MemoryOf, memories.Memory, "Show what an agent remembers.")
SET_MEMORY = Call("brain.set_memory", memories.NewMemory, memories.Memory, "Replace what an agent remembers.", 15)
WRITE_CODE = Call("brain.write_code", coding.WriteCode, coding.Code, "Write code for a task.", MODEL_SECONDS)
KEEP_CODE = Call("brain.keep_code", coding.WorkingCode, Empty, "Add code that worked to the skill library.")
DESCRIBE_VIEW = Call("brain.describe_view", sight.DescribeView, thoughts.Thought, "Describe a picture.", MODEL_SECONDS)
LIST_MODEL_CALLS = Call("brain.list_calls", transcripts.ModelCallQuery, transcripts.ModelCalls, "List model calls.")
GET_MODEL_CALL = Call("brain.get_call", transcripts.ModelCallRef, transcripts.Transcript, "Show a model call whole.")
DESCRIBE_IMAGES = Call(
    "brain.describe_images", sight.DescribeImages, thoughts.Thought, "Describe a tool's pictures.", MODEL_SECONDS
)
USAGE = Call("brain.usage", usage.UsageQuery, usage.Usage, "Tell what the models have cost.", 15)
