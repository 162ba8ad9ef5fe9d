"""The console's main scenes, which `tests/browser` plays against the bridge, played against the worker."""

import pytest

from tests.browser import test_console as general
from tests.browser import test_console_editing as editing
from tests.browser import test_console_importing as importing
from tests.browser import test_console_play as play
from tests.browser import test_restoring as restoring


@pytest.fixture
def process(plain_site):
    return plain_site


class TestTheWholeConsole:
    console = staticmethod(general.console)

    test_a_whole_fight = staticmethod(general.test_a_whole_fight_with_a_reload_and_a_restart)
    test_the_board = staticmethod(general.test_tokens_move_by_mouse_and_keyboard_and_places_matter)
    test_a_new_token = staticmethod(general.test_a_new_token_acts_and_its_name_stays_text)
    test_the_odds = staticmethod(general.test_the_odds_follow_the_form_and_match_the_command)
    test_the_gm_screen = staticmethod(general.test_the_gm_screen_prints_on_one_page)
    test_restoring = staticmethod(
        restoring.test_a_large_backup_is_downloaded_and_restored_and_every_tab_follows
    )


class TestPlay:
    console = staticmethod(play.console)

    test_three_fights = staticmethod(play.test_three_fights_in_two_browsers_with_a_kill_of_the_bridge)
    test_a_phone = staticmethod(play.test_on_a_phone_it_fits_can_be_tapped_and_shows_the_result)


class TestTheEditor:
    console = staticmethod(editing.console)
    own = staticmethod(editing.own)

    test_a_table = staticmethod(
        editing.test_a_table_ticked_as_a_critical_hurts_the_target_and_leaves_a_button_behind
    )


class TestImporting:
    console = staticmethod(importing.console)

    @pytest.fixture
    def process(self, secure_site):
        """Only there can the scene fill the clipboard."""
        return secure_site

    test_a_pasted_table = staticmethod(importing.test_from_a_pasted_table_to_a_wound_that_bleeds_with_no_toml)
