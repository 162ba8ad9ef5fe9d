from tests.browser.test_console import (  # noqa: F401
    console,
    test_a_new_token_acts_and_its_name_stays_text,
    test_a_whole_fight_with_a_reload_and_a_restart,
    test_the_gm_screen_prints_on_one_page,
    test_the_odds_follow_the_form_and_match_the_command,
    test_tokens_move_by_mouse_and_keyboard_and_places_matter,
)
from tests.browser.test_console_play import (  # noqa: F401
    test_on_a_phone_it_fits_can_be_tapped_and_shows_the_result,
    test_three_fights_in_two_browsers_with_a_kill_of_the_bridge,
)
from tests.browser.test_restoring import (  # noqa: F401
    test_a_large_backup_is_downloaded_and_restored_and_every_tab_follows,
)
