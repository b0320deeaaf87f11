"""Which of the assignment's functions a name stands for, and what each parameter is to be given."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

Function = Callable[..., Any]
Task = Literal["cost", "gradient", "descent", "scale", "normal_equation"]

# Names are matched in lower case and without underscores, so computeCost is compute_cost.
_TASKS: dict[Task, str] = {
    "cost": "(compute|calc?|calculate|linearreg)?cost(function)?",
    "gradient": "(compute|calc?|calculate)?gradients?(function)?",
    "descent": "(batch)?gradientdescent",
    "scale": "scale|featurenormali[sz]e|(zscore)?normali[sz]efeatures",
    "normal_equation": "normal(equations?|eqn?)",
}
_ENDINGS = "(multi|matrix|loop|vectori[sz]ed|(linear)?reg|regulari[sz]ed|ridge)?"
_ROLES = {
    "X": "x(train)?",
    "y": "y(train)?",
    "theta": "(initial)?theta(in|init)?",
    "w": "w(in|init)?|theta1",
    "b": "b(in|init)?|theta0",
    "alpha": "alpha|lr|learningrate|eta",
    "iterations": "(num|n|max)?(iters?|iterations|steps|epochs)",
    "cost_function": "(compute)?cost(f.*)?",
    "gradient_function": "(compute)?grad(ient)?(f.*)?",
    "lambda": "l2?|λ|lam.*|lm?bd.*|lmda|penalty|ridge|reg(param|lambda|strength|ulari[sz]ation.*)?",
    "m": "m|(n|num)(samples|examples|rows)",
}
# The usual one comes first. Any of them may also have a lambda.
_FORMS: dict[Task, list[str]] = {
    "cost": ["X y theta", "X y w b", "X y theta m"],
    "gradient": ["X y theta", "X y w b", "X y theta m"],
    "descent": [
        "X y theta alpha iterations",
        "X y w b cost_function gradient_function alpha iterations",
        "X y w b alpha iterations",
    ],
    "scale": ["X"],
    "normal_equation": ["X y"],
}


@dataclass(frozen=True)
class Written:
    """A function of the student's."""

    name: str
    task: Task
    function: Function
    # The role of each parameter that is given a value. Empty if they fit no form.
    roles: dict[str, str]

    def takes(self, role: str) -> bool:
        return role in self.roles.values()


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def role_of(name: str) -> str | None:
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, _plain(name))), None)


def usual_forms(task: Task) -> str:
    return " or ".join(f"({', '.join(form.split())})" for form in _FORMS[task][:2])


def recognise(name: str, function: Function) -> Written | None:
    for task, names in _TASKS.items():
        if re.fullmatch(f"({names}){_ENDINGS}", _plain(name)):
            parameters = list(inspect.signature(function).parameters.values())
            fitting = (_roles(parameters, form.split()) for form in _FORMS[task])
            return Written(name, task, function, next(filter(None, fitting), {}))
    return None


def _roles(parameters: list[inspect.Parameter], form: list[str]) -> dict[str, str]:
    """A telling name settles a parameter's role, and the rest go by position."""
    named = {each.name: role_of(each.name) for each in parameters}
    roles = {name: role for name, role in named.items() if role and role in (*form, "lambda")}
    vacant = [role for role in form if role not in roles.values()]
    # Nothing but its name tells m from a lambda.
    if "m" in vacant:
        return {}
    for each in parameters:
        if each.name in roles or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            continue
        # Some books call the whole of theta w, and its start theta0. Others call a slope m.
        is_free = named[each.name] in (None, "w", "b", "m")
        if vacant and is_free:
            roles[each.name] = vacant.pop(0)
        elif each.default is each.empty or named[each.name] == "b":
            return {}
    return {} if vacant else roles
