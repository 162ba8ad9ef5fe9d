"""Foundry's main scenes, which `tests/browser` plays against the bridge, played against the web worker."""

# ruff: noqa: F401

from tests.browser.test_foundry_attacks import test_pf2e_refuses_only_the_damage_that_was_dealt
from tests.browser.test_foundry_faults import (
    test_a_hidden_rolls_result_stays_hidden,
    test_a_preview_moves_to_the_newer_tab,
    test_a_preview_shows_the_dice_and_leaves_a_moment_to_spend_luck,
    test_a_roll_made_during_a_preview_starts_from_the_hp_that_it_leaves,
    test_a_table_can_be_rolled_by_hand_in_two_clicks,
    test_an_effect_ends_neither_early_nor_late_even_after_a_rewind,
    test_two_gms_two_tabs_and_a_player_apply_once,
    test_undo_gives_back_exactly_what_was_lost,
)
from tests.browser.test_foundry_language import test_rolls_end_conditions_and_each_fall_rolls_once
from tests.browser.test_foundry_play import (
    test_a_player_asks_only_for_their_own_token_and_the_gm_sees_it_first,
    test_correct_keeps_the_dice_and_changes_the_target_and_damage,
    test_one_click_makes_the_rolltables_and_a_draw_applies_its_row,
    test_plain_rolls_are_recognised_by_example_and_a_skill_check_beheads_nobody,
    test_questions_come_in_one_dialog_and_one_goblin_answers_for_all,
    test_the_panel_offers_figures_and_actions_and_deleting_an_icon_ends_it,
)
from tests.browser.test_foundry_sheets import test_dnd5e_resists_and_the_preview_the_card_and_undo_all_know
from tests.browser.test_foundry_timers import (
    test_next_round_passes_the_skipped_turns_and_a_free_order_undoes_none,
)
