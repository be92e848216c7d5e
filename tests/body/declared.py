"""Prints what bridge.js needs to send orders as the runtime does."""

import json

from pydantic_core import to_jsonable_python

from minehive_proto.skills.catalogue import declarations
from minehive_runtime.body_link.orders import Traits


def described(declaration):
    optional = {name: field for name, field in declaration.model_fields.items() if not field.is_required()}
    defaults = {name: field.get_default(call_default_factory=True) for name, field in optional.items()}
    return {
        "defaults": {name: to_jsonable_python(value) for name, value in defaults.items() if value is not None},
        "traits": {name: getattr(declaration, name, False) for name in Traits.model_fields},
    }


print(json.dumps({each.kind: described(each) for each in declarations()}))
