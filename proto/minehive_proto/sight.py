"""Messages about what a bot sees."""

from pydantic import Field

from minehive_proto.consultations import Consultation


class DescribeView(Consultation):
    png: str = Field(description="In base64.")
    facts: str = Field(description="What the body knows of the view, such as the block in its middle.")
