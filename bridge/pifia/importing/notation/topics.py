"""What a title, a heading or a line is about, going by its words in Spanish and English."""

import re

from pifia.importing.notation.words import folded

_HARM = re.compile(
    r"\b(fumbles?|pifias?|crits?|criticals?|critic[oa]s?|injur(y|ies)|wounds?|herid[ao]s?|lesion(es)?|scars?"
    r"|cicatri(z|ces)|secuelas?|mishaps?|percances?|dismemberment|desmembramientos?|mutilacion(es)?)\b"
)
_TABLE = re.compile(r"\b(tables?|charts?|tablas?|random|aleatori[oa]s?)\b")
_CONTENTS = re.compile(r"\b(contents|index|toc|contenidos?|indice|sumario)\b")
_PROCEDURE = re.compile(
    r"\b(how|steps?|procedures?|sequence|order|phases?|instructions|install\w*|usage|setup|examples?|resolv\w+"
    r"|using|recovery|usar|recuperacion"
    r"|como|pasos?|procedimientos?|secuencia|orden|fases?|instrucciones|instala\w+|ejemplos?|resol[uv]\w+)\b"
)
_STEP_VERB = re.compile(
    r"(?:(?:the|el|la|each|cada) \w+ (?:then )?|you |se )?"
    r"(first|then|next|finally|primero|luego|despues|por ultimo"
    r"|(?:roll|add|subtract|find|read|choose|pick|determine|consult|check|compare|apply|look|declare|resolve"
    r"|calculate|record|note|confirm|select|click|repeat|describe|count|multiply)(?=s?\b)"
    r"|(?:tira|lanza|suma|resta|busca|lee|elige|elegi|escoge|determina|consulta|comprueba|compara|aplica|declara"
    r"|resuelve|calcula|anota|confirma|repite|cuenta|multiplica)(?=[rn]?\b))"
)
_MEASURE = re.compile(
    r"\b(levels?|lvl|tiers?|ranks?|steps?|phases?|dcs?|cr|xp|costs?|price|distance|feet|height|size|speed|score"
    r"|initiative|modifiers?|penalty|bonus|rounds?|turns?|days?|age|years?|pages?|chapters?|version"
    r"|nivel(es)?|pasos?|fases?|cd|px|coste|precio|distancia|metros|casillas|altura|tamano|velocidad|iniciativa"
    r"|modificador|penalizador|asaltos?|turnos?|dias?|edad|pagina|capitulo)\b"
)
_STATISTIC = re.compile(
    r"\b(hp|hd|ac|pg|pv|ca|damage|dano|attacks?|ataques?|bites?|claws?|mordisco|dentellada|garras?|colmillos)\b"
)
_CHARACTERS_SEARCHED = 200


def names_harm(text: str) -> bool:
    """Whether it speaks of criticals, fumbles or injuries."""
    return bool(_HARM.search(_words(text)))


def names_a_table(text: str) -> bool:
    return bool(_TABLE.search(_words(text))) and not names_contents(text)


def names_contents(text: str) -> bool:
    return bool(_CONTENTS.search(_words(text)))


def names_a_procedure(text: str) -> bool:
    return bool(_PROCEDURE.search(_words(text)))


def names_a_measure(heading: str) -> bool:
    """Whether a column with this heading is looked up, as a level or a distance is, and not rolled."""
    return bool(_MEASURE.search(_words(heading)))


def names_a_statistic(text: str) -> bool:
    """Whether it may be a line of a creature's figures, whose dice are its damage."""
    return bool(_STATISTIC.search(_words(text)))


def step_verb(text: str) -> str | None:
    """The word that opens it as a step to follow, such as `add` in "Add up the damage"."""
    found = _STEP_VERB.match(_words(text))
    return found[1] if found else None


def _words(text: str) -> str:
    return folded(text[:_CHARACTERS_SEARCHED]).replace("_", " ")
