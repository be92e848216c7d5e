"""A tool as a `!command`."""

from dataclasses import dataclass

from minehive_proto import subjects
from minehive_proto.agents.command_calls import Invocation
from minehive_proto.basics import MAX_TEXT_CHARACTERS, Outcome
from minehive_proto.brain.thoughts import FROM_TOOL
from minehive_proto.faults import Fault
from minehive_proto.tools.arguments import Unreadable, tool_arguments
from minehive_proto.tools.calls import CALL_TOOL, ToolRequest, ToolResult
from minehive_proto.tools.docs import ToolDoc
from minehive_runtime.order import Order, Refusal
from minehive_runtime.prompting.asking_the_model import consult, topic_in_hand
from minehive_service.tool_list_copy import SPARE_SECONDS

MAX_HELP_CHARACTERS = 1500
MAX_SIGHT_CHARACTERS = 1500


@dataclass(frozen=True)
class ToolCommand:
    """It never takes the limbs, so the bot goes on with what it is doing."""

    doc: ToolDoc

    @property
    def name(self) -> str:
        return self.doc.name

    @property
    def seconds(self) -> float:
        return self.doc.tool.seconds + SPARE_SECONDS

    def explain(self, order: Order) -> str:
        self._require_access(order)
        return f"{self.doc.line(MAX_HELP_CHARACTERS)} (from {self.doc.tool.provider})"

    async def run(self, order: Order, invocation: Invocation) -> Outcome:
        """Even a call that will be refused goes to the registry, whose log the owner reads."""
        try:
            arguments = tool_arguments(invocation, self.doc.shape)
        except Unreadable as error:
            self._require_access(order)
            raise Refusal(f"{error} Write {self.doc.form}") from None
        call = ToolRequest(tool=self.name, caller=order.caller, agent=order.agent.name, arguments=arguments)
        try:
            reply = await order.bus.call(CALL_TOOL, call, self.seconds)
        except Fault as fault:
            self._require_access(order)
            if fault.code != "invalid":
                raise
            reply = ToolResult(status="refused", text=f"{fault.detail} The form is {self.doc.form[1:]}")
        if reply.status == "refused":
            self._require_access(order)
        sight = await self._look_at(order, reply) if reply.images else ""
        text = f"{_cut(reply.text.strip(), MAX_TEXT_CHARACTERS - len(sight) - 1)} {sight}".strip()
        facts = {FROM_TOOL: self.name, "provider": self.doc.tool.provider, "images": len(reply.images)}
        return Outcome(status=reply.status, text=text or "It printed nothing.", data=facts)

    def _require_access(self, order: Order) -> None:
        """Words the registry's refusal as for a command, and keeps even the form from those who may not use it."""
        if order.profile.blocks(self.name):
            raise Refusal(f"!{self.name} is blocked for this bot (blocked_actions).")
        if not self.doc.tool.is_open_to(order.caller.role):
            if self.doc.tool.role == "admin":
                order.require_admin()
            order.require_operator()

    async def _look_at(self, order: Order, reply: ToolResult) -> str:
        """The call has had its effect, so whatever goes wrong here, its text is still told."""
        pictures = "1 picture" if len(reply.images) == 1 else f"{len(reply.images)} pictures"
        if not order.profile.allow_vision:
            return f"({pictures} not seen: vision is off for this bot. Set allow_vision to true in its profile.)"
        shown = {"tool": self.name, "text": reply.text[:MAX_SIGHT_CHARACTERS], "pngs": reply.images}
        try:
            seen = await consult(order, order.caller, subjects.DESCRIBE_IMAGES, topic=topic_in_hand.get(), **shown)
        except Fault as fault:
            if fault.code == "no_model":
                return f"({pictures} not seen: this bot has no vision model. Set vision_model in its profile.)"
            # A provider's own words are for the operator.
            cause = "" if order.caller.role == "guest" else f" {fault.detail[:MAX_SIGHT_CHARACTERS]}"
            return f"({pictures} not seen: the vision model failed.{cause})"
        return f"({pictures}: {seen.text[:MAX_SIGHT_CHARACTERS]})"


def _cut(text: str, characters: int) -> str:
    ending = f"... (cut from {len(text)} characters)"
    return text if len(text) <= characters else text[: characters - len(ending)] + ending
