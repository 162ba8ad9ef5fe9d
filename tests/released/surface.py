"""Describes the Python names that a release promises to keep, in a form that JSON can hold."""

from inspect import Parameter, signature

_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def parameters(function):
    """A function's or a constructor's parameters. A model's fields count as its constructor's."""
    listed = _listed(function)
    return {
        "positional": [p.name for p in listed if p.kind != p.KEYWORD_ONLY],
        "named": [p.name for p in listed if p.kind != p.POSITIONAL_ONLY],
        "required": [p.name for p in listed if p.default is p.empty],
        "defaults": {p.name: p.default for p in listed if isinstance(p.default, int | float | str | None)},
    }


def _listed(function):
    # A model's own signature lacks its fields until the model is first used.
    if hasattr(function, "model_fields"):
        return [
            Parameter(name, Parameter.KEYWORD_ONLY, default=Parameter.empty if f.is_required() else f.default)
            for name, f in function.model_fields.items()
        ]
    return [p for p in signature(function).parameters.values() if p.kind not in _VARIADIC]


def broken_calls(released, today):
    """The ways in which a call that fitted the released parameters could fail, or mean something else."""
    found = [f"lost {name}" for name in released["named"] if name not in today["named"]]
    found += [f"requires {name}" for name in today["required"] if name not in released["required"]]
    found += [
        f"changed the default of {name}"
        for name, default in released["defaults"].items()
        if today["defaults"].get(name, ...) != default
    ]
    if today["positional"][: len(released["positional"])] != released["positional"]:
        found.append(f"takes {today['positional']} in place of {released['positional']}")
    return found
