"""Reading what an earlier release stored."""

import json


def upgraded_case(body: str) -> str:
    """Release 0.1 kept what each step had done in `done` itself: a death, a redirect or an instance's id."""
    case = json.loads(body)
    if isinstance(case["done"], list):
        return body
    results = {step: result for step, result in case["done"].items() if result}
    case["done"] = list(case["done"])
    case["killed"] = [step for step, result in results.items() if result == "died"]
    case["redirected"] = [step.removesuffix("/see") for step in results if step.endswith("/see")]
    case["inflicted"] = {step: result for step, result in results.items() if result[0].isdigit()}
    return json.dumps(case)
