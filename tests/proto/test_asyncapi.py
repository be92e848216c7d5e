import json
import re
from functools import reduce

import jsonschema
import pytest

from minehive_proto import subjects
from minehive_proto.asyncapi import document
from minehive_proto.calls import Call, Signal


def test_every_subject_is_described_and_every_reference_resolves():
    described = document()
    declared = {v.subject for v in vars(subjects).values() if isinstance(v, Call | Signal)}
    assert declared < {channel["address"] for channel in described["channels"].values()}
    references = re.findall(r'"\$ref": "#/([^"]+)"', json.dumps(described))
    assert references and all(reduce(dict.get, path.split("/"), described) for path in references)


def test_a_payload_schema_tells_good_messages_from_bad():
    described = document()
    schema = described["components"]["messages"]["AgentRef"]["payload"] | {"components": described["components"]}
    jsonschema.validate({"name": "Ada", "epoch": 1}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"name": "a b", "epoch": 1}, schema)
