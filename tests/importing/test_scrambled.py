"""Text that a PDF gave out of order is read rightly, or refused with advice."""

import pytest

from tests.importing.reading import read, refusal

ROWS = {"1": "You trip over your own feet.", "2-3": "You slip.", "4": "Out cold."}


def test_numbers_that_came_first_are_paired_with_one_sentence_each():
    reading = read("t.txt", "d4\n1\n2-3\n4\n\nMud\nYou trip over\nyour own feet.\nYou slip.\nOut cold.\n")
    assert reading.tables == [("Mud", "1d4", ROWS)]
    assert "They were paired in order" in reading.notices[0]


def test_columns_that_spaces_keep_apart_are_read_in_turn():
    left = ["d4   Mud", "1    You trip over", "     your own feet.", "2-3  You slip.", "4    Out cold."]
    right = ["d4   Ice", "1-3  You skid a", "     long way.", "4    You spin.", ""]
    text = "".join(f"{one:30}{other}\n" for one, other in zip(left, right, strict=True))
    ice = {"1-3": "You skid a long way.", "4": "You spin."}
    assert read("t.txt", text).tables == [("Mud", "1d4", ROWS), ("Ice", "1d4", ice)]


def test_a_column_of_figures_is_not_a_second_table():
    text = "".join(f"{n}    Bruise number {n:<20}{n} days\n" for n in range(1, 5))
    assert list(read("t.txt", f"d4   Injury\n{text}").rows) == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    "text",
    [
        "d4 Effect\n1\n2-3\n4\nYou trip.\nIt hurts.\nYou slip.\nOut cold.\n",
        "Mud\nYou trip.\nYou slip.\nOut cold.\n1\n2\n3\n",
        "d4 Effect\n1\n2\nYou trip.\nYou slip.\n3\n4\nYou drop it.\nOut cold.\n",
        "Barro\n1.\n2.\n3.\nTropiezas\nResbalas\nTe desmayas\n",
    ],
)
def test_numbers_that_cannot_be_paired_for_sure_are_refused(text):
    assert "Put each number at the start of its own text" in refusal("t.txt", text)


@pytest.mark.parametrize(
    "text",
    [
        "d4 Mud d4 Ice\n1 You trip over 1-3 You skid a\nyour feet. long way.\n2-4 You slip. 4 You spin.\n",
        "d4  Mud               d4  Ice\n1   You trip.         1   You skid.\n"
        "2   You slip and slide 2  You spin.\n3-4 Out cold.         3-4 You sit.\n",
        "Mud\n1 You trip. 4 Bow snaps.\n2 You slip. 5 Sand.\n3 You drop it. 6 Out cold.\n",
        "d6 Effect\n1 You trip\n4 Bow snaps\n2 You slip\n5 Sand\n3 You drop it\n6 Out cold\n",
    ],
)
def test_columns_that_ran_together_are_refused(text):
    assert "Copy one column at a time" in refusal("t.txt", text)


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_numbers_that_stood_halfway_down_their_texts_are_refused(gap):
    text = f"d4 Mud\nYou trip over\n1-2{gap}your own feet.\nYour blade slips\n3-4{gap}from your hand.\n"
    assert "Put each number at the start of its own text" in refusal("t.txt", text)


def test_a_refusal_of_a_page_quotes_it_since_it_has_no_lines_to_count():
    page = "".join(f"<p>{line}</p>" for line in ["d4 Mud", "1", "2-3", "4", "You trip.", "Out cold."])
    assert refusal("t.html", page).startswith("t.html, at “d4 Mud”: the table's numbers have come apart")


def test_a_second_column_with_shorter_rows_is_refused():
    text = (
        "Mud Ice\n1 You trip over 1-2 You skid\nyour feet 3 You spin\n2-3 You slip 4 You fall\n4 Out cold\n"
    )
    assert "two columns have run together" in refusal("t.txt", text)
