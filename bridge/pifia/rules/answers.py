"""An answer: the missing fact goes into its case, and the waiting steps run again."""

from pifia.rules import actions, endings, tables, turns
from pifia.rules.case import Case
from pifia.rules.draft import Draft
from pifia.rules.running.attempt import Attempt
from pifia.rules.running.facts import fact_key
from pifia_schemas.base import NUMBER_LIMIT
from pifia_schemas.effects import Question
from pifia_schemas.errors import ConflictError, InvalidError, NotFoundError
from pifia_schemas.events import Answer, AnswerEvent
from pifia_schemas.tokens import Token

RESUME = {
    "roll": tables.resume,
    "act": actions.resume,
    "turn": turns.resume,
    "rolled": endings.resume,
    "pass_time": endings.resume,
}


def answer(draft: Draft, event: AnswerEvent) -> None:
    case, key = _open_question(draft, event.question)
    question = case.questions.pop(key)
    draft.parent, draft.answered = case.id, question.id
    draft.visibility, draft.context, draft.pack = case.visibility, case.context, case.pack
    for newer in event.tokens or []:
        case.tokens[newer.id] = _overlay(case.tokens.get(newer.id), newer)
        if "hp" in newer.model_fields_set:
            case.progress.hp.pop(newer.id, None)
    if event.value is None:
        case.progress.skipped.add(key)
    else:
        _check(question, event.value)
        _learn(case, key, question.token, event.value)
    RESUME[case.kind](Attempt.at(case, draft))
    if event.skip:
        draft.note("skipped")


def _open_question(draft: Draft, question_id: str) -> tuple[Case, str]:
    case_id = draft.state.asked_by(question_id)
    if case_id is None:
        raise NotFoundError("errors.no_question", field="question", id=question_id)
    if case := draft.state.case(case_id):
        for key, question in case.questions.items():
            if question.id == question_id:
                return case, key
    raise ConflictError("errors.question_closed", field="question")


def _overlay(older: Token | None, newer: Token) -> Token:
    """What the newer snapshot leaves out stays as it was."""
    if older is None:
        return newer
    said = {name: getattr(newer, name) for name in newer.model_fields_set}
    return older.model_copy(update=said | {"attributes": older.attributes | newer.attributes})


def _check(question: Question, value: Answer) -> None:
    low = 0 if question.fact == "max_hp" else -NUMBER_LIMIT
    fits = {
        "boolean": isinstance(value, bool),
        "integer": type(value) is int and low <= value <= NUMBER_LIMIT,
        "token": value is False or value in (question.options or []),
        "choice": value in (question.options or []),
    }
    if not fits[question.type]:
        raise InvalidError(f"errors.answer_{question.type}", field="value", low=low, high=NUMBER_LIMIT)


def _learn(case: Case, key: str, token: str | None, value: Answer) -> None:
    if token is not None and key == fact_key("hp", token):
        case.progress.hp[token] = int(value)
    else:
        case.progress.facts[key] = value
