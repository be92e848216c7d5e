"""What users set for a bot, and what a bot notes down for itself."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from minehive_proto.basics import Message, Place, Text
from minehive_proto.profiles.chat_patterns import checked_pattern
from minehive_proto.profiles.join_commands import MAX_JOIN_COMMANDS, JoinCommand
from minehive_proto.world.marks import LandMarks

MAX_PLACES = 200
MAX_OPEN_ORDERS = 20
UNBLOCKABLE = ("stop", "stats", "inventory", "goal")
_NEED_PLANNER = ("task", "hive", "cancelgoal")
# Blocking a command blocks its other name too.
_SAME_AS = {"gotoplace": "gotorememberedplace", "eat": "consume"}


def _one_an_entry(entries: object) -> object:
    """["Steve, Alex"] is two names. A blank entry stays, since an empty list may mean everyone."""
    if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
        return entries
    return [name for entry in entries for name in re.findall(r"[^,;\s](?:[^,;]*[^,;\s])?", entry) or [""]]


GameName = Annotated[Text, AfterValidator(lambda name: "_".join(name.lower().split()).removeprefix("minecraft:"))]
# One entry may list several, with commas, and Mindcraft's JSON array reads the same.
CommandNames = Annotated[list[Text], AfterValidator(lambda entries: re.findall(r"!?\w+", " ".join(entries)))]
PlayerNames = Annotated[list[Text], BeforeValidator(_one_an_entry)]
GameNames = Annotated[list[GameName], BeforeValidator(_one_an_entry)]
ChatPatterns = Annotated[
    list[Annotated[Text, AfterValidator(checked_pattern)]],
    Field(max_length=10),
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]
IN_ANY_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


def command_key(name: str) -> str:
    return name.strip().lstrip("!").lower().replace("_", "")


class Movement(Message):
    """The one policy for all of a bot's walking."""

    model_config = ConfigDict(extra="forbid")

    dig: bool = Field(True, description="May dig through natural ground to get somewhere.")
    sprint: bool = True
    never_break: GameNames = Field([], max_length=1500, description="Blocks that it never breaks.")
    avoid: GameNames = Field([], max_length=1500, description="Blocks that it never walks on or through.")
    liquid_cost: float = Field(3, ge=1, le=1000, description="How many blocks of walking one block of water is worth.")
    max_drop: int = Field(3, ge=1, le=22, description="The highest drop that it takes; over 3 hurts.")


class Skin(Message):
    """Needs the server mod Fabric Tailor."""

    model: Annotated[Literal["classic", "slim"], IN_ANY_CASE]
    path: Text = Field(pattern=r"^https?://[!-~]{1,200}$")


class Profile(Message):
    """The half of a profile that travels with the agent's lease. The other half is its Persona."""

    only_chat_with: PlayerNames = Field([], description="If not empty, only these players are heard.")
    chat_ingame: bool = Field(True, description="If false, the bot answers by whisper only.")
    everyday_words: bool = Field(True, description="If false, all that is no !command goes to its model.")
    chat_patterns: ChatPatterns = Field([], description='System messages that are chat, as in "<{name}> {message}".')
    whisper_patterns: ChatPatterns = Field([], description="System messages that are whispers to the bot.")
    modes: dict[GameName, bool] = Field({}, description="Switches; a mode that is left out keeps its default.")
    movement: Movement = Movement.model_validate({})
    blocked_actions: CommandNames = Field([], description="Commands that nobody may give this bot.")
    allow_insecure_coding: bool = Field(False, description="Lets an admin run raw JavaScript on the bot.")
    allow_vision: bool = Field(True, description="Lets it look at things with its vision model.")
    code_timeout_mins: float = Field(-1, ge=-1, description="The time for !newAction; -1 is our own limit.")
    max_commands: int = Field(-1, ge=-1, description="Model replies for one message; -1 is our own limit.")
    init_message: Text = Field("", description="What its model is told when it has joined.")
    show_command_syntax: Annotated[Literal["full", "shortened", "none"], IN_ANY_CASE] = "none"
    narrate_behavior: bool = Field(False, description="Its modes announce themselves in chat.")
    chat_bot_messages: bool = Field(False, description="What it tells other bots is shown in chat.")
    skin: Skin | None = None
    join_commands: list[JoinCommand] = Field(
        [], max_length=MAX_JOIN_COMMANDS, repr=False, description="Server commands that it sends at each login."
    )
    coop_level: int = Field(3, ge=1, le=5, description="The highest form of cooperation that it speaks.")
    use_planner: bool = Field(True, description="If false, it takes no part in the hive, and its model does it all.")

    def blocks(self, command: str) -> bool:
        key = command_key(command)
        if key in _NEED_PLANNER and not self.use_planner:
            return True
        blocked = (_SAME_AS.get(each, each) for each in map(command_key, self.blocked_actions))
        return key not in UNBLOCKABLE and _SAME_AS.get(key, key) in blocked


class Pursuit(Message):
    """A goal that the bot prompts itself with."""

    id: Text
    text: Text
    caller: Text
    role: Literal["operator", "admin"] = "operator"
    items: dict[Text, int] = Field(default={}, description="What the inventory must show.")


class OpenOrder(Message):
    """A player's line in chat whose ending the player has not been told yet."""

    id: Text
    player: Text
    text: Text
    whisper: bool
    is_command: bool
    at: float = Field(description="Seconds since 1970.")
    goal: Text | None = Field(default=None, description="The id of the goal that it waits for.")


class Kept(Message):
    """Somebody's items that a bot has picked up by accident. It does not count them as its own."""

    owner: Text | None = Field(description="None if the bot did not see who dropped them.")
    item: Text
    count: int
    mark: Text = Field(description="Tells a worn, named or enchanted item from others of its kind.")


class Notes(Message):
    """What a bot keeps across restarts and moves."""

    modes: dict[Text, bool] = Field({}, description="Switches set by command; they beat the profile's.")
    places: dict[Text, Place] = Field({}, max_length=MAX_PLACES)
    goal: Text | None = Field(None, description="The id of the bot's own goal.")
    pursuit: Pursuit | None = None
    orders: list[OpenOrder] = Field(default=[], max_length=MAX_OPEN_ORDERS)
    kept: list[Kept] = Field(default=[])
    way_home: Place | None = Field(default=None, description="The portal by which it is to leave the Nether.")
    marks: LandMarks = LandMarks()
