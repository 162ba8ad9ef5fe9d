"""A wrong step is worse than none."""

import pytest

from pifia.importing.suggesting import RowWords
from tests.suggesting.reading import gets, hurt, steps, suggest, weapon


@pytest.mark.parametrize(
    "text",
    [
        # Denied.
        "The target is not knocked prone.",
        "The target is immune to being stunned or frightened.",
        "The foe is no longer charmed.",
        "The foe stops bleeding.",
        "You almost disarm the target.",
        "You try to trip the target and knock it prone.",
        "You end the frightened condition on yourself.",
        "The foe ducks to avoid being blinded.",
        "El rival no queda aturdido ni cegado.",
        "El golpe casi lo derriba.",
        # On terms that a pack can't test, or later.
        "If the foe wears no helmet, it is stunned.",
        "The foe takes 2d6 damage and falls prone if it is Small.",
        "If already prone, the foe is stunned.",
        "A prone target takes an extra 1d6 damage.",
        "Deal double damage to undead.",
        "The foe has a 50% chance to be blinded.",
        "The foe dies in 1d4 rounds.",
        "Your next attack deals an extra 1d6 damage.",
        "Make another attack: on a hit, the foe falls prone.",
        "The foe limps until it is no longer poisoned.",
        "Melee: the foe is prone. Ranged: the foe is blinded.",
        "The foe makes a DC 10 Dex save after each sprint. If it fails, it falls prone.",
        "If the target fails a save against fear, it is stunned.",
        "The foe has a hard time against being charmed.",
        "The foe makes a DC 10 Dex save at the start of each of its turns or falls prone.",
        "Each round, the foe makes a DC 10 Dex save or falls prone.",
        "Si el rival lleva yelmo, queda aturdido.",
        "El rival caerá inconsciente en 1d6 turnos.",
        # A choice.
        "You may knock the target prone.",
        "The foe is blinded, deafened or stunned.",
        "Choose one. The foe is prone. The foe is blinded.",
        "Roll 1d4: 1 blinded, 2 deafened, 3 stunned, 4 prone.",
        "Puedes derribar al rival.",
        # Somebody or something else.
        "The crowd is stunned.",
        "The foe's arm is numb and paralyzed.",
        "Everyone next to the target is blinded.",
        "A nearby creature is splashed. That creature takes 1d6 damage.",
        "The bolt leaps to another enemy, dealing 1d6 damage.",
        "Make a DC 12 Strength check. On a success, the target falls prone.",
        "Los enemigos cercanos quedan asustados.",
        # Narrower than a step would be, or only a way of speaking.
        "The foe has disadvantage on attacks with that arm.",
        "The foe is blinded in one eye.",
        "The foe is blinded by rage.",
        "A stunning blow.",
        "The foe is surprised, and so are you.",
        "The foe takes -1 to AC and saves against poison.",
        "Roll the die.",
    ],
)
def test_nothing_is_proposed_and_all_is_unread(text):
    suggestion = suggest(text)
    assert suggestion.proposals == []
    assert [span.of(RowWords(text)) for span in suggestion.unread] == [text.removesuffix(".")]


def test_a_doubt_leaves_the_rest_of_the_row_alone():
    assert steps("The foe falls prone. If it is already prone, it is stunned.") == [gets("prone")]
    assert steps("El rival no queda aturdido, pero sufre 1d6 de daño.") == [hurt(amount="1d6")]
    assert steps("Your shield falls to the ground.", kind="fumble") == []
    assert steps("You try to parry, but you fall prone.", kind="fumble") == [gets("prone")]


def test_you_are_the_attacker_unless_the_table_speaks_to_the_victim():
    row = "You are stunned for a round."
    to_the_attacker = ["You deal double damage.", "The target falls prone."]
    to_the_victim = ["You fall prone.", "Your enemy has advantage on its next attack."]
    assert steps(row, *to_the_attacker) == [gets("stunned", turns=1, who="attacker")]
    assert steps(row, *to_the_victim) == [gets("stunned", turns=1)]
    assert steps(to_the_victim[1], row) == [gets("attack_advantage", until="attack", who="attacker")]
    assert steps(row, "You fall prone.", *to_the_attacker) == []


def test_a_fumble_may_be_told_in_the_third_person():
    assert steps("The character drops their weapon.", kind="fumble") == weapon("dropped")
    assert steps("The creature falls prone.", "You sneeze.", kind="fumble") == []


def test_a_name_counts_only_where_the_text_has_no_rules():
    assert steps(RowWords("Stars dance before their eyes.", "Stunned")) == [gets("stunned")]
    assert steps(RowWords("The foe takes 1d6 damage.", "Stunned")) == [hurt(amount="1d6")]
    assert steps(RowWords("What a sight.", "Blinded by the light")) == []


def test_a_proposal_shows_its_words_and_the_rest_is_unread():
    row = RowWords("¡Qué golpe! 🎲 El rival queda **aturdido** durante 2 asaltos y pierde un diente.")
    suggestion = suggest(row)
    (proposal,) = suggestion.proposals
    assert [span.of(row) for span in proposal.spans] == ["El rival queda **aturdido** durante 2 asaltos"]
    assert [span.of(row) for span in suggestion.unread] == ["Qué golpe", "y pierde un diente"]


@pytest.mark.parametrize("padding", ["So it goes. " * 200, "on and " * 100])
def test_too_long_a_row_or_sentence_is_left_unread(padding):
    assert steps(f"The foe falls prone. {padding}") == []
